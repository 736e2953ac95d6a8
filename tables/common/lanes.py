"""Each kind of request has threads and a queue of its own, so that none can hold up another.

A view names its lane with `@in_lane`. One that does not is a light page.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.urls import is_valid_path
from django.utils.translation import gettext_noop

View = TypeVar("View", bound=Callable[..., Any])


class Lane(NamedTuple):
    """A kind of request, and its limits in each worker."""

    name: str
    threads: int
    queue: int
    """How many may wait. In a heavy lane that is for each group, and a quarter for one person."""
    patience: int
    """The seconds that one may wait before it is refused."""
    refusal: str
    per_person: int = 0
    """How many of its threads one person may have. A light lane does not ask who anyone is."""
    per_group: int = 0
    """The same for all those who have one share: see `turns.py`."""

    @property
    def heavy(self) -> bool:
        """Whether people take turns in it, and it lets the moves in hand finish first."""
        return self.per_person > 0


MOVES = Lane(
    "moves",
    threads=4,
    queue=1000,
    patience=8,
    refusal=gettext_noop("The site is too busy with moves just now."),
)
PAGES = Lane(
    "pages",
    threads=3,
    queue=2000,
    patience=20,
    refusal=gettext_noop("The site is too busy with pages just now."),
)
"""For whatever names no lane: light pages, static files and the health check."""
ODDS = Lane(
    "odds",
    threads=1,  # Odds hold the interpreter's lock, so a second would only get in the way of moves.
    queue=200,
    patience=30,
    refusal=gettext_noop("The site is too busy with odds just now."),
    per_person=1,
    per_group=1,
)
"""For a view that works out odds, a strategy or indices, or anything else that is slow."""
DRILLS = Lane(
    "drills",
    threads=2,
    queue=1000,
    patience=20,
    refusal=gettext_noop("The site is too busy with drills just now."),
    per_person=1,
    per_group=2,
)
"""Answers are timed, so they do not wait behind charts, though marking one may take odds."""
PASSWORDS = Lane(
    "passwords",
    threads=2,
    queue=400,
    patience=45,
    refusal=gettext_noop("The site is too busy with passwords just now."),
    per_person=2,
    per_group=2,
)
"""For a view that hashes a password."""
DOWNLOADS = Lane(
    "downloads",
    threads=6,
    queue=40,
    patience=30,
    refusal=gettext_noop("The site is too busy with downloads just now."),
    per_person=3,
    per_group=4,
)
"""For a view whose answer is sent as it is made."""
LANES = [MOVES, PAGES, ODDS, DRILLS, PASSWORDS, DOWNLOADS]


def in_lane(lane: Lane, only: str = "") -> Callable[[View], View]:
    """Return a decorator that puts a view in `lane`: always, or `only` for one HTTP method."""

    def declare(view: View) -> View:
        view.lane = lane, only  # type: ignore[attr-defined]
        return view

    return declare


def lane_for(method: str, path: str) -> Lane:
    """Return the lane that the view at `path` has named for a request by `method`."""
    match = is_valid_path(path)
    lane, only = getattr(match and match.func, "lane", (PAGES, ""))
    return lane if only in ("", method) else PAGES
