"""Reading the records. No query here grows with the number of rounds."""

from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from gameplay.rules import STARTING_CHIPS
from tables.models import Career, Player, Result, Sitting

PAGE_SIZE = 25
CHART_POINTS = 120
RANKED_FROM = 50
"""The ranked rounds that put a player in the standings."""


def career_of(player: Player) -> Career:
    """Return the career of `player`: an empty one, with no rows, if they have never sat down."""
    found = Career.objects.filter(player=player).select_related("review").first()
    return found or Career(pk=0, player=player)


class Scope(NamedTuple):
    """The rounds that a page is about: a whole career's, or one sitting's."""

    career: Career
    sitting: Sitting | None

    @classmethod
    def of(cls, player: Player, sitting_id: int | None = None) -> "Scope":
        """Return all the rounds of `player`, or those of their sitting `sitting_id`."""
        career = career_of(player)
        if sitting_id is None:
            return cls(career, None)
        sittings = Sitting.objects.select_related("table", "review").defer("table__state")
        return cls(career, get_object_or_404(sittings, pk=sitting_id, career=career))

    @property
    def tally(self) -> Career | Sitting:
        """What holds these rounds, and the totals over them."""
        return self.sitting or self.career

    @property
    def query(self) -> str:
        """What an address needs to keep this scope."""
        return f"sitting={self.sitting.pk}" if self.sitting else ""

    def results(self, **place: Any) -> QuerySet[Result]:
        """Return the rounds in order, with their places (from 1) narrowed as `range=` or `in=`."""
        field = "number" if self.sitting else "serial"
        lookups = {f"{field}__{lookup}": value for lookup, value in place.items()}
        return self.tally.results.filter(**lookups).order_by(field)

    def page(self, number: str | None) -> tuple[Page[int], list[Result]]:
        """Return page `number`, and its rounds with the latest first."""
        # Rounds are numbered without gaps, so any page is a range rather than an offset.
        page = Paginator(range(self.tally.rounds, 0, -1), PAGE_SIZE).get_page(number)
        places = (page[-1], page[0]) if page else (0, 0)
        results = self.results(range=places).select_related("round")
        return page, list(results.reverse())

    def chips_over_time(self) -> list[tuple[int, int]]:
        """Return evenly spaced rounds, each with the chips or the career's gain after it."""
        rounds = self.tally.rounds
        places = {rounds * n // CHART_POINTS for n in range(CHART_POINTS + 1)}
        fields = ("number", "chips") if self.sitting else ("serial", "career_net")
        start = (0, STARTING_CHIPS if self.sitting else 0)
        return [start, *self.results(**{"in": places}).values_list(*fields)]


def ranked_careers() -> QuerySet[Career]:
    """Return the standings, from the top."""
    ranked = Career.objects.filter(in_standings=True, barred=False, ranked_rounds__gte=RANKED_FROM)
    return ranked.order_by("-ranked_net", "id")


def rank_of(career: Career) -> int | None:
    """Return the place of `career` in the standings, if it has one. Equal scores share a place."""
    if not career.in_standings or career.ranked_rounds < RANKED_FROM:
        return None
    return ranked_careers().filter(ranked_net__gt=career.ranked_net).count() + 1
