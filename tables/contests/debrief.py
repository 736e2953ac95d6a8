"""For a teacher: how the room played a contest that is over. No face-down card is named."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import sqrt

from django.db.models import Count, Min, QuerySet

from gameplay import Action
from gameplay.cards import write_cards
from tables.coach.grading import review_of
from tables.coach.records import DamagedRound, verdicts_of
from tables.coach.verdicts import Verdict
from tables.common.spreadsheets import as_text, csv_chunks
from tables.contests.board import Board, EntrantLine
from tables.display import plots, wording
from tables.models import Contest, Result


@dataclass
class Decision:
    """One decision of a deal, and what the entrants who met it played."""

    verdict: Verdict
    """On any one of them: they share the hand, the chart's play and its reason."""
    played: Counter[Action] = field(default_factory=Counter)
    prices: dict[Action, float] = field(default_factory=dict)
    """What each of those plays cost one entrant."""

    @property
    def cards(self) -> str:
        """The hand."""
        return write_cards(self.verdict.hint.hand.cards)

    @property
    def cost(self) -> float:
        """What the room gave away here."""
        return sum(self.prices[action] * times for action, times in self.played.items())


@dataclass
class Deal:
    """One round of a Skill contest."""

    number: int
    upcard: str
    decisions: list[Decision]
    """From the first decision on."""

    @property
    def cost(self) -> float:
        """What the room gave away in it."""
        return sum(decision.cost for decision in self.decisions)


def deals(contest: Contest) -> list[Deal]:
    """Return each deal of the Skill `contest` that had a decision, the costliest first."""
    # Most entrants play a deal in one of a few ways, and each way is judged once.
    ways = (
        _results(contest).values("round__log", "number").annotate(one=Min("pk"), times=Count("pk"))
    )
    times = {way["one"]: way["times"] for way in ways}
    by_deal: dict[tuple[int, str], dict[object, Decision]] = defaultdict(dict)
    for result in _with_records(Result.objects.filter(pk__in=times)):
        so_far: tuple[Action, ...] = ()
        for verdict in _verdicts(result):
            assert verdict.action
            decision = by_deal[result.number, _upcard(result)].setdefault(so_far, Decision(verdict))
            decision.played[verdict.action] += times[result.pk]
            decision.prices[verdict.action] = verdict.cost
            so_far += (verdict.action,)
    found = [
        Deal(number, upcard, sorted(met.values(), key=lambda decision: decision.verdict.step))
        for (number, upcard), met in by_deal.items()
    ]
    return sorted(found, key=lambda deal: (-deal.cost, deal.number))


def luck(contest: Contest) -> plots.Plot:
    """Return each entrant's result beside what their bets and their play were expected to give."""
    entrants = contest.entrants.filter(removed=False, sitting__rounds__gt=0).order_by("rank", "pk")
    reviews = [
        review_of(e.sitting) for e in entrants.select_related("sitting__review") if e.sitting
    ]
    points = [
        (place, review.net, review.expected_basic - review.cost_basic, sqrt(review.variance))
        for place, review in enumerate(reviews, 1)
    ]
    return plots.Plot(
        "What each entrant won, against what was expected",
        plots.Axis("Entrants, from the winner down", whole=True),
        plots.Axis("Net", plots.dollars),
        [
            plots.Band("Luck, two times in three", [(x, m - s, m + s) for x, _, m, s in points]),
            plots.Line("Expected", [(x, mean) for x, _, mean, _ in points]),
            plots.Dots("Result", [(x, net) for x, net, *_ in points]),
        ],
        baseline=0,
    )


def results_csv(board: Board) -> Iterator[str]:
    """Yield the ranking on `board` as CSV."""
    figures = ("rounds", "net", "mistakes", "given_away", "seconds")
    rows = [(*_who(line), *(getattr(line, name) for name in figures)) for line in board.lines]
    return csv_chunks(("rank", "name", "guest", *figures), [rows])


def decisions_csv(board: Board) -> Iterator[str]:
    """Yield every decision of the entrants on `board` as CSV."""
    columns = "rank name guest round stake hand situation dealer played best forced given_away"
    batches = (
        [
            (
                *(*_who(line), result.number),
                *(verdict.hint.stake, write_cards(verdict.hint.hand.cards)),
                *(wording.holding(verdict.hint.row), _upcard(result), verdict.action),
                *(verdict.plays[0], int(verdict.forced), round(verdict.cost, 4)),
            )
            for verdict in _verdicts(result)
        ]
        for line in board.lines
        for result in _with_records(Result.objects.filter(sitting=line.sitting_id or 0))
    )
    return csv_chunks(columns.split(), batches)


def _who(line: EntrantLine) -> tuple[int | None, str, int]:
    return line.rank, as_text(line.name), int(line.is_guest)


def _results(contest: Contest) -> QuerySet[Result]:
    return Result.objects.filter(
        sitting__in=contest.entrants.filter(removed=False).values("sitting")
    )


def _with_records(results: QuerySet[Result]) -> list[Result]:
    found = results.select_related("round", "sitting__table").defer("sitting__table__state")
    return list(found.order_by("number"))


def _verdicts(result: Result) -> Sequence[Verdict]:
    with suppress(DamagedRound):
        return verdicts_of(result)
    return ()


def _upcard(result: Result) -> str:
    return result.round.dealer.split()[1 - result.sitting.table.rules.face_down]
