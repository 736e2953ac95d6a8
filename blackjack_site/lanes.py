"""Each kind of request has threads and a queue of its own, so that none can hold up a move."""

import re
from typing import NamedTuple


class Lane(NamedTuple):
    """A kind of request, and its limits in each worker."""

    name: str
    pattern: str
    """Matches the start of `METHOD /path`."""
    threads: int
    queue: int
    """How many may wait for a thread. One more is refused at once."""
    patience: int
    """The seconds that one may wait before it is refused."""
    heavy: bool = True
    """Whether it lets the moves in hand finish before each step of its work."""


MOVES = Lane("moves", r"\w+ /tables/[0-9a-f]{32}/$", 4, queue=1000, patience=8, heavy=False)
DOWNLOADS = Lane("downloads", r"\w+ .*\.(csv|json)$", 6, queue=20, patience=30)
PASSWORDS = Lane(
    "passwords",
    r"POST /(accounts/(?!logout/)|admin/(login/|.*password|tables/player/add/))",
    threads=2,
    queue=400,
    patience=45,
)
# Odds hold the interpreter's lock, so a second thread would only get in the way of moves.
ODDS = Lane(
    "odds",
    r"\w+ /(rules/|lab/(?!.*events/$)|learn/(?!$|drills/|count/))"
    r"|GET /(tables/new/|contests/\w+/deals/)|POST /tables/\w+/options/",
    threads=1,
    queue=200,
    patience=30,
)
PAGES = Lane("pages", "", 3, queue=2000, patience=20, heavy=False)
LANES = [MOVES, DOWNLOADS, PASSWORDS, ODDS, PAGES]


def lane_for(method: str, path: str) -> Lane:
    """Return the first lane that takes a request for `path` by `method`."""
    return next(lane for lane in LANES if re.match(lane.pattern, f"{method} {path}"))
