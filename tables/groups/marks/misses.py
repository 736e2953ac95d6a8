"""How often members meet and miss each cell of the strategy chart.

It counts their strategy drills, and the group's contests once those are ranked. Homework that is
still open is left out even for hosts, who may be entrants, or may show the page to the room.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from django.db.models import QuerySet

from gameplay import Rules
from gameplay.saving import read_rules
from tables.coach.mistakes import chart_name, chart_rules, read_cell
from tables.common.priority import give_way
from tables.learn.exercises.strategy import Strategy
from tables.models import Entrant, Member, Memory

SHADES = (0.1, 0.25, 0.5)
"""The shares of misses at which a cell takes its next colour."""
TO_TEACH = 5
AT_A_TIME = 10
"""The members who are read together. A full group's year would take hundreds of megabytes."""

Counts = tuple[int, str, dict[str, tuple[int, int]]]
"""A member's key, the name of a chart, and how often they met and missed some of its cells."""


@dataclass
class Cell:
    """One hand against one card of the dealer's."""

    met: int = 0
    missed: int = 0
    members: set[int] = field(default_factory=set)
    """The keys of those who missed it."""

    @property
    def share(self) -> float:
        """The part of the times that it was met in which it was missed."""
        return self.missed / self.met

    @property
    def shade(self) -> int:
        """From 0, for a cell that was never missed, to 4."""
        return bool(self.missed) + sum(self.share >= step for step in SHADES)


@dataclass
class Misses:
    """The cells that were met in one chart, by row and upcard."""

    name: str
    cells: dict[tuple[str, int], Cell] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        """Rules that have this chart."""
        return chart_rules(self.name)

    @property
    def met(self) -> int:
        """The decisions in all."""
        return sum(cell.met for cell in self.cells.values())

    @property
    def missed(self) -> int:
        """The mistakes in all."""
        return sum(cell.missed for cell in self.cells.values())

    @property
    def worst(self) -> list[tuple[tuple[str, int], Cell]]:
        """The few cells that the most members missed, and among equals, the most often."""
        wrong = [(at, cell) for at, cell in sorted(self.cells.items()) if cell.missed]
        wrong.sort(key=lambda one: (-len(one[1].members), -one[1].missed, -one[1].share))
        return wrong[:TO_TEACH]


def misses_of(members: QuerySet[Member]) -> list[Misses]:
    """Return the misses of `members` in each chart that they have met, the most played first."""
    charts: dict[str, dict[str, Cell]] = defaultdict(lambda: defaultdict(Cell))
    people = list(members.values_list("player", "pk"))
    for start in range(0, len(people), AT_A_TIME):
        give_way()
        some = people[start : start + AT_A_TIME]
        keys = [key for _, key in some]
        for member, chart, counts in chain(_in_drills(dict(some)), _in_contests(keys)):
            cells = charts[chart]
            for fact, (met, missed) in counts.items():
                cell = cells[fact]
                cell.met += met
                if missed:
                    cell.missed += missed
                    cell.members.add(member)
    found = [
        Misses(name, {read_cell(fact): cell for fact, cell in cells.items()})
        for name, cells in charts.items()
    ]
    return sorted(found, key=lambda misses: (-misses.met, misses.name))


def _in_drills(keys: dict[int, int]) -> Iterator[Counts]:
    """Yield what each player in `keys` has met in drills, under their key as a member."""
    prefix = f"{Strategy.name} "
    asked = Memory.objects.filter(player__in=keys, topic__startswith=prefix, asked__gt=0)
    for player, topic, fact, met, missed in asked.values_list(
        "player", "topic", "fact", "asked", "misses"
    ):
        yield keys[player], topic.removeprefix(prefix), {fact: (met, missed)}


def _in_contests(members: list[int]) -> Iterator[Counts]:
    ranked = Entrant.objects.filter(member__in=members, rank__isnull=False)
    for member, rules, cells in ranked.values_list(
        "member", "contest__stored_rules", "sitting__review__cells"
    ):
        if cells:
            yield member, chart_name(read_rules(rules)), cells
