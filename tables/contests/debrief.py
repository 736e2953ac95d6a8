"""For a teacher: how the room played a contest that is over. No face-down card is named."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Count, Min, QuerySet
from django.utils.text import slugify
from django.utils.timezone import localtime
from django.utils.translation import override

from gameplay import Action
from gameplay.cards import write_cards
from tables.coach.records import DamagedRound, verdicts_of
from tables.coach.verdicts import Verdict
from tables.common.language import ENGLISH
from tables.common.spreadsheets import as_text, csv_chunks
from tables.contests.board import Board, EntrantLine
from tables.display import wording
from tables.models import Contest, Result, Review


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
    alike = _results(contest).values("round__log", "number", "cut_short")
    ways = alike.annotate(one=Min("pk"), times=Count("pk"))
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


class Fortune(NamedTuple):
    """What an entrant won, split into the house edge, their mistakes and luck."""

    line: EntrantLine
    edge: float
    """What their bets were expected to gain, with no mistake."""

    @property
    def luck(self) -> float:
        """The part of their net that neither the edge nor their mistakes explain."""
        return self.line.net - self.edge + self.line.given_away


def fortunes(board: Board) -> list[Fortune]:
    """Return a fortune for each entrant on the decided `board` who played, from the winner down."""
    played = [line for line in board.lines if line.rounds]
    reviews = Review.objects.filter(sitting__in=[line.sitting_id for line in played])
    edges = dict(reviews.values_list("sitting", "expected_basic"))
    return [Fortune(line, edges.get(line.sitting_id or 0, 0.0)) for line in played]


def file_name(contest: Contest, name: str) -> str:
    """Return what the file `name` of `contest` is saved as: after its title and its start."""
    started = localtime(contest.started_at or contest.created_at)
    with override(ENGLISH):  # As the file itself is.
        stem = f"{contest.name} {started:%Y-%m-%d-%H%M}"
    return f"{slugify(stem, allow_unicode=True)}-{name}"


def results_csv(board: Board) -> Iterator[str]:
    """Yield the ranking on `board` as CSV."""
    figures = ("rounds", "net", "mistakes", "given_away", "seconds", "dropped")
    rows = [
        (*_who(board, line), *(getattr(line, name) for name in figures)) for line in board.lines
    ]
    return csv_chunks(("rank", "name", "guest", *figures), [rows])


def decisions_csv(board: Board) -> Iterator[str]:
    """Yield every decision of the entrants on `board` as CSV."""
    columns = "rank name guest round stake hand situation dealer played best forced given_away"
    batches = (
        [
            (
                *(*_who(board, line), result.number),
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


def _who(board: Board, line: EntrantLine) -> tuple[int | None, str, int]:
    return line.rank if board.played else None, as_text(line.name), int(line.is_guest)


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
