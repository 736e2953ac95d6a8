"""A Chips contest in play, as the projector ranks it. Only finished rounds move it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from tables.contests.board import Board, EntrantLine
from tables.models import Table

ROWS = 14
"""The most in a column that can be read across a room."""
ONE_COLUMN = 8


class Row(NamedTuple):
    """One entrant in the ranking."""

    place: int | None
    """Equals share one. Whoever is out has none."""
    line: EntrantLine
    screen_url: str
    """Where their table is shown, once they have one."""


@dataclass
class Projection:
    """What the projector shows of `board`."""

    board: Board

    @property
    def columns(self) -> list[Sequence[Row | None]]:
        """The ranking in columns of one length, so the last may end in blanks."""
        places: dict[int, int] = {}
        rows: list[Row | None] = [
            Row(None if line.out else places.setdefault(line.net, at), line, _screen(line.table))
            for at, line in enumerate(self.board.lines, 1)
        ]
        count = 1 if len(rows) <= ONE_COLUMN else max(ceil(len(rows) / ROWS), 2)
        length = max(ceil(len(rows) / count), 1)
        rows += [None] * (-len(rows) % length)
        return [rows[start : start + length] for start in range(0, len(rows), length)]

    @property
    def most_chips(self) -> int:
        """The largest stack, which the others' bars are measured against."""
        return max([1, *(line.chips for line in self.board.lines)])

    @property
    def rounds(self) -> tuple[int, int]:
        """The rounds that the slowest and the quickest of the tables still in play have reached."""
        lines, last = self.board.lines, self.board.contest.rounds
        reached = [min(line.rounds + 1, last) for line in lines if line.playing]
        reached = reached or [max([1, *(line.rounds for line in lines)])]
        return min(reached), max(reached)

    @property
    def final_table(self) -> str:
        """Where to show a final that is being played at one table. Any other contest has none."""
        tables, contest = self.board.tables, self.board.contest
        alone = len(tables) == 1 and tables[0].lines == self.board.lines and tables[0].in_play
        on_show = alone and contest.is_final and not contest.ended_at
        return _screen(tables[0].lines[0].table) if on_show else ""


def projection_of(board: Board) -> Projection | None:
    """Return what a projector shows of `board`, if it is of a Chips contest in play."""
    in_play = not board.contest.skill and board.phase in ("playing", "counting")
    return Projection(board) if in_play else None


def _screen(token: str | None) -> str:
    return Table(token=token).screen_url if token else ""
