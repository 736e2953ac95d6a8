"""Reading the records. No query here grows with the number of rounds."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, cast

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from tables.coach import mistakes, totals
from tables.coach.grading import review_of
from tables.coach.options import CoachOptions, Yardstick
from tables.coach.records import sealed_sittings
from tables.models import Career, Player, Result, Review, Sitting

PAGE_SIZE = 25
CHART_POINTS = 120


class Cost(NamedTuple):
    """The mistakes of one round, added up."""

    mistakes: int = 0
    amount: float = 0
    about: bool = False
    """Whether any of the amount is an estimate."""


def career_of(player: Player) -> Career:
    """Return the career of `player`, up to their last move. It is empty if they never sat down."""
    behind = Exists(totals.unposted().filter(career=OuterRef("pk")))
    careers = Career.objects.filter(player=player).select_related("review")
    found = careers.annotate(behind=behind).first()
    if found and found.behind:
        totals.post([found.pk])
        return careers.get()
    return found or Career(pk=0, player=player)


def yardstick_of(career: Career, asked: str | None = None) -> Yardstick:
    """Return the yardstick that was `asked` for by name, or else that of `career`."""
    return Yardstick(
        asked if asked in set(Yardstick) else CoachOptions.read(career.coach_options).yardstick
    )


@dataclass(frozen=True)
class Scope:
    """The rounds that a page is about: a whole career's, or one sitting's.

    It leaves out the rounds and grades of a Skill contest that is still on.
    """

    career: Career
    sitting: Sitting | None
    yardstick: Yardstick

    @classmethod
    def of(
        cls, player: Player, sitting_id: int | None = None, against: str | None = None
    ) -> "Scope":
        """Return the rounds of `player`, or of their `sitting_id`, by the yardstick `against`."""
        career, sitting = career_of(player), None
        if sitting_id is not None:
            sittings = Sitting.objects.select_related("table", "review").defer("table__state")
            sitting = get_object_or_404(sittings, pk=sitting_id, career=career)
        return cls(career, sitting, yardstick_of(career, against))

    @property
    def tally(self) -> Career | Sitting:
        """What holds these rounds, and the totals over them."""
        return self.sitting or self.career

    @property
    def against(self) -> dict[str, str]:
        """What an address needs to keep this yardstick."""
        return {} if self.yardstick == yardstick_of(self.career) else {"against": self.yardstick}

    @property
    def query(self) -> dict[str, str]:
        """What an address needs to keep this scope."""
        return ({"sitting": str(self.sitting.pk)} if self.sitting else {}) | self.against

    @property
    def other_yardsticks(self) -> list[Yardstick]:
        """Those that the same rounds can be compared by. Indices need to have been played by."""
        review = review_of(self.career)
        counted = review.cost_indices != review.cost_basic
        counted |= yardstick_of(self.career) == Yardstick.INDICES
        others = [other for other in Yardstick if other != self.yardstick]
        return [other for other in others if counted or other != Yardstick.INDICES]

    @cached_property
    def sealed(self) -> dict[int, int]:
        """The number of rounds held back, for each sitting in a Skill contest that is still on."""
        sittings = sealed_sittings(self.career.pk)
        if self.sitting:
            sittings = sittings.filter(pk=self.sitting.pk)
        return dict(sittings.values_list("pk", "rounds"))

    @property
    def held_back(self) -> int:
        """The number of rounds that wait for a contest to end."""
        return sum(self.sealed.values())

    @property
    def review(self) -> Review:
        """The grades so far."""
        review = review_of(self.tally)
        return Review() if review.sealed else review

    @property
    def backlog(self) -> int:
        """The number of rounds that the coach has yet to grade."""
        return max(self.tally.rounds - self.held_back - self.review.rounds, 0)

    def results(self, **place: Any) -> QuerySet[Result]:
        """Return the rounds in order, with their places (from 1) narrowed as `range=` or `in=`."""
        field = "number" if self.sitting else "serial"
        lookups = {f"{field}__{lookup}": value for lookup, value in place.items()}
        results = self.tally.results.filter(**lookups)
        # A round that ends as the page is drawn has no place in the career yet. Places in the
        # career leave it out already, and with this too SQLite would read the whole career.
        if self.sitting:
            results = results.filter(serial__isnull=False)
        return results.exclude(sitting__in=self.sealed).order_by(field)

    def page(self, number: str | None) -> tuple[Page[int], list[Result]]:
        """Return page `number`, and its rounds with the latest first."""
        # Rounds are numbered without gaps, so any page is a range rather than an offset.
        page = Paginator(range(self.tally.rounds, 0, -1), PAGE_SIZE).get_page(number)
        places = (page[-1], page[0]) if page else (0, 0)
        results = self.results(range=places).select_related("round")
        return page, list(results.reverse())

    def costs(self, result_ids: Iterable[int]) -> dict[int, Cost]:
        """Return what mistakes cost in each of the results with these keys, by key."""
        found = mistakes.priced(self.career, self.yardstick).filter(result__in=result_ids)
        costs = defaultdict[int, Cost](Cost)
        for key, amount, about in found.values_list("result_id", "cost", "about"):
            so_far = costs[key]
            costs[key] = Cost(so_far.mistakes + 1, so_far.amount + amount, so_far.about or about)
        return costs

    def chips_over_time(self) -> list[tuple[int, int]]:
        """Return some rounds, each with the sitting's chips or the career's gain after it.

        They are evenly spaced, but for the highest and the lowest, which are always among them.
        """
        tally = self.tally
        places = {tally.rounds * n // CHART_POINTS for n in range(CHART_POINTS + 1)}
        results = self.results(**{"in": places | {tally.peak_at, tally.trough_at}})
        if self.sitting:
            return [(0, self.sitting.table.starting_chips), *results.values_list("number", "chips")]
        posted = cast(Iterable[tuple[int, int]], results.values_list("serial", "career_net"))
        return [(0, 0), *posted]
