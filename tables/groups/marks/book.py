"""Members' marks, read from their entries in contests and their attempts at exercises.

A grid has thousands of cells, so each is a plain tuple, and no query is made for one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from tables.display import times, wording
from tables.groups.work.agenda import kept_out, name_of
from tables.models import Attempt, Dropped, Entrant, Group, Member, Work, name_key

DONE, LATE, UNFINISHED, MISSING = TOTALS = ("done", "late", "unfinished", "missing")
"""The states that totals count. `DONE` is done on time."""
OPEN, EXCUSED = "open", "excused"
"""Not yet due, and never expected of this member."""

_READ = (
    *("group", "title", "exercise", "due_at", "zone", "length"),
    *("contest__token", "contest__title", "contest__format", "contest__is_final"),
    *("contest__rounds", "contest__closes_at", "contest__zone"),
    *("contest__started_at", "contest__ended_at", "contest__ranked_at"),
)


class Piece(NamedTuple):
    """One piece of work."""

    id: int
    contest_id: int | None
    name: str
    kind: str
    """`exercise`, `homework` or `live`."""
    skill: bool
    """Whether it takes all of its `size` to finish. At Chips, staying is enough."""
    final: bool
    size: int
    date: datetime
    """When it is due, or when it was played or closed."""
    zone: str
    over: bool
    """Whether its date has passed and, for a contest, its results are in."""
    url: str

    @classmethod
    def of(cls, work: Work, group: Group, now: datetime) -> "Piece":
        """Return `work`, which is of `group`, as it stands `now`."""
        contest = work.contest
        date = (contest and contest.ended_at) or work.due or now
        return cls(
            *(work.pk, work.contest_id, name_of(work), work.kind),
            *(not contest or contest.skill, bool(contest and contest.is_final), work.size),
            *(date, work.due_zone, bool(contest.ranked_at) if contest else date < now),
            contest.url + "?board" if contest else f"{group.url}work/{work.pk}/",
        )

    @property
    def day(self) -> str:
        """Its date, in short."""
        return times.day(self.date, self.zone)


class Mark(NamedTuple):
    """One member's result at one piece. A contest gives no grade until it is ranked."""

    state: str
    done: int | None = None
    """Rounds or questions."""
    right: int | None = None
    """At an exercise."""
    mistakes: int | None = None
    """With the rest, at a contest."""
    given_away: float | None = None
    rank: int | None = None
    points: int | None = None

    @property
    def score(self) -> str:
        """The share of an exercise's answers that were right, or else what was lost to mistakes."""
        if self.right is not None and self.done:
            return wording.percent(self.right, self.done)
        return "" if self.given_away is None else wording.money(self.given_away)


class Line(NamedTuple):
    """One member, with a mark for each piece."""

    id: int
    name: str
    marks: list[Mark]

    @property
    def totals(self) -> Counter[str]:
        """How many of the marks are in each state."""
        return Counter([mark.state for mark in self.marks])


@dataclass
class Book:
    """Some members by some pieces of work."""

    pieces: Sequence[Piece]
    lines: list[Line]
    """By name."""

    @classmethod
    def of(cls, members: QuerySet[Member], pieces: Sequence[Piece]) -> "Book":
        """Return the marks of `members` for `pieces`."""
        people = list(members.values_list("pk", "name", "joined_at", "left_at", "absences"))
        people.sort(key=lambda one: (name_key(one[1]), one[0]))
        made: dict[int, dict[int, Mark]] = {key: {} for key, *_ in people}
        for found in (_at_exercises, _at_contests, _shut_out):
            for member, piece, mark in found(list(made), pieces):
                made[member][piece] = mark
        lines = []
        for key, name, joined, left, absences in people:
            has = made[key].get
            marks = [has(one.id) or _without_a_try(one, joined) for one in pieces]
            for at, one in enumerate(pieces if left or absences else ()):
                out = (left and one.date >= left) or kept_out(absences, one.date)
                if out and _is_owed(one, marks[at]):
                    marks[at] = Mark(EXCUSED)
            lines.append(Line(key, name, marks))
        return cls(pieces, lines)

    def row(self, line: Line) -> Iterator[tuple[Piece, Mark]]:
        """Return each piece with the mark of `line` at it."""
        return zip(self.pieces, line.marks, strict=True)

    def columns(self) -> Iterator[tuple[Piece, int, int]]:
        """Yield each piece, with how many have finished it and how many were expected to."""
        for at, piece in enumerate(self.pieces):
            states = [line.marks[at].state for line in self.lines]
            finished = states.count(DONE) + states.count(LATE)
            yield piece, finished, len(states) - states.count(EXCUSED)


def pieces_of(group: Group) -> list[Piece]:
    """Return the work of `group` in order of date, but for contests that never started."""
    now, works = timezone.now(), group.works.select_related("contest").only(*_READ)
    begun = [work for work in works if not work.contest or work.contest.started_at]
    return sorted((Piece.of(work, group, now) for work in begun), key=lambda p: (p.date, p.id))


def _at_exercises(members: list[int], pieces: Sequence[Piece]) -> Iterator[tuple[int, int, Mark]]:
    by_key = {piece.id: piece for piece in pieces if not piece.contest_id}
    attempts = Attempt.objects.filter(member__in=members, work__in=by_key, answered__gt=0)
    for member, key, answered, right, late in attempts.values_list(
        "member", "work", "answered", "right", "late"
    ):
        piece = by_key[key]
        if answered == piece.size:
            state = LATE if late else DONE
        else:
            state = UNFINISHED if piece.over else OPEN
        yield member, key, Mark(state, answered, right)


def _at_contests(members: list[int], pieces: Sequence[Piece]) -> Iterator[tuple[int, int, Mark]]:
    by_contest = {piece.contest_id: piece for piece in pieces if piece.contest_id}
    entries = Entrant.objects.filter(member__in=members, contest__in=by_contest, removed=False)
    for member, contest, so_far, rounds, dropped, mistakes, cost, rank, points in (
        entries.values_list(
            *("member", "contest", "sitting__rounds", "rounds", "dropped"),
            *("mistakes", "given_away", "rank", "points"),
        )
    ):  # fmt: skip
        piece = by_contest[contest]
        if not piece.over:
            yield member, piece.id, Mark(DONE if so_far == piece.size else OPEN, so_far)
        elif not rounds:
            yield member, piece.id, Mark(MISSING, points=points)
        else:
            stayed = rounds == piece.size if piece.skill else dropped in ("", Dropped.BROKE)
            state = DONE if stayed else UNFINISHED
            yield member, piece.id, Mark(state, rounds, None, mistakes, cost, rank, points)


def _shut_out(members: list[int], pieces: Sequence[Piece]) -> Iterator[tuple[int, int, Mark]]:
    """Excuse members from contests that they were removed from, or had begun before a deletion."""
    by_contest = {piece.contest_id: piece for piece in pieces}
    barred = Entrant.objects.filter(career__player__memberships__in=members, removed=True)
    for member, contest in barred.values_list("career__player__memberships", "contest"):
        if piece := by_contest.get(contest):
            yield member, piece.id, Mark(EXCUSED)


def _is_owed(piece: Piece, mark: Mark) -> bool:
    """Return whether `mark` holds `piece` against its member. A live contest's place stands."""
    return mark.state not in (DONE, LATE) and not (piece.kind == "live" and mark.rank)


def _without_a_try(piece: Piece, joined: datetime) -> Mark:
    """Return the mark at `piece` of someone who has not begun it."""
    if piece.final or piece.date < joined:
        return Mark(EXCUSED)
    return Mark(MISSING if piece.over else OPEN)
