"""What some rounds of one sitting add to the grades. Nothing here writes."""

import logging
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Q
from django.utils.timezone import localdate

from gameplay.odds import basic_strategy, round_value
from tables.coach.mistakes import cell_fact
from tables.coach.options import Yardstick
from tables.coach.records import DamagedRound, all_verdicts, bet_verdict_of, contained, verdicts_of
from tables.models import Mistake, Result, Sitting

logger = logging.getLogger(__name__)
Totals = defaultdict[str, float]
"""Amounts to add to the `Grades` fields of those names."""


def _totals() -> Totals:
    return defaultdict(int)


@dataclass
class Marks:
    """The grades of a run of rounds, from the one after `start`."""

    sitting: Sitting
    start: int
    days: defaultdict[date, Totals] = field(default_factory=lambda: defaultdict(_totals))
    mistakes: list[Mistake] = field(default_factory=list)
    cells: list[tuple[str, bool]] = field(default_factory=list)
    """In a group's contest: the cell of each of the player's own decisions, and if it was wrong."""


def read(runs: Mapping[Sitting, range]) -> dict[Sitting, list[Result]]:
    """Return the results of each sitting in `runs` that have those numbers, in one query."""
    sittings, wanted = {sitting.pk: sitting for sitting in runs}, Q(pk__in=[])
    for sitting, run in runs.items():
        wanted |= Q(sitting=sitting.pk, number__range=(run.start, run.stop - 1))
    found: dict[Sitting, list[Result]] = {sitting: [] for sitting in runs}
    for result in Result.objects.filter(wanted).select_related("round"):
        result.sitting = sittings[result.sitting_id]
        found[result.sitting].append(result)
    return found


def mark(
    sitting: Sitting,
    start: int,
    end: int,
    stop: float = float("inf"),
    results: Sequence[Result] | None = None,
) -> Marks:
    """Mark the rounds of `sitting` after `start` up to `end`, or as many as fit before `stop`.

    Their `results` are read, unless they have been already.
    """
    marks, contest = Marks(sitting, start), sitting.table.contest
    if results is None:
        results = read({sitting: range(start + 1, end + 1)})[sitting]
    by_number = {result.number: result for result in results}
    for number in range(start + 1, end + 1):
        if result := by_number.get(number):
            totals = marks.days[localdate(result.round.finished_at)]
            totals["net"] += result.net
            _rank(totals, result)
            damaged = True
            with suppress(DamagedRound):
                marks.mistakes += _grade(totals, result)
                if contest and contest.group_id:
                    marks.cells += _cells(result)
                damaged = False
        else:
            logger.error("Round %s of game %s is missing. Run audit.", number, sitting.pk)
            totals, damaged = marks.days[localdate(sitting.started_at)], True
        totals["rounds"] += 1
        totals["damaged"] += damaged
        if time.thread_time() >= stop:
            break
    return marks


def _cells(result: Result) -> list[tuple[str, bool]]:
    chosen = [verdict for verdict in verdicts_of(result) if not verdict.forced]
    return [(cell_fact(one.hint.row, one.hint.upcard), not one.right) for one in chosen]


def _rank(totals: Totals, result: Result) -> None:
    """Add to `totals` what `result` did to its player's standing in chips."""
    sitting = result.sitting
    if result.number <= sitting.ranked_rounds:
        totals["ranked_rounds"] += 1
        totals["ranked_net"] += result.net
    elif result.number == sitting.ranked_rounds + 1:
        # If a hint unranked the game in this very round, the stake then in play counted as lost.
        before = result.chips - result.net - sitting.table.starting_chips
        totals["ranked_net"] += sitting.ranked_net - before


def _grade(totals: Totals, result: Result) -> list[Mistake]:
    """Add the grades of `result` to `totals` and return its mistakes, or change nothing."""
    table = result.sitting.table
    verdicts, bet = all_verdicts(result), bet_verdict_of(result)
    with contained(result):
        chart, best_value = basic_strategy(table.rules), round_value(table.rules)
    totals["wagered"] += result.bet
    # A ramp bets most on the best shoes, and what it gains by that is no luck.
    richness = bet.edge - chart.value if bet and bet.edge is not None else 0
    totals["expected_basic"] += (chart.value + richness) * result.bet
    totals["expected_perfect"] += (best_value + richness) * result.bet
    totals["variance"] += (chart.deviation * result.bet) ** 2

    owners = {"career_id": result.career_id, "sitting_id": result.sitting_id, "result": result}
    mistakes = []
    if bet:
        totals["bets"] += 1
        if not bet.right:
            totals["bet_errors"] += 1
            totals["cost_bet"] += bet.cost
            mistakes.append(Mistake(**owners, action=Mistake.BET, cost_bet=bet.cost, about=True))
    for count, verdict in enumerate(verdicts[Yardstick.BASIC]):
        costs = {name: theirs[count].cost for name, theirs in verdicts.items()}
        totals["decisions"] += 1
        for name, cost in costs.items():
            totals[f"cost_{name}"] += cost
            totals[f"mistakes_{name}"] += cost > 0
        if count < result.unaided and table.in_standings and not verdict.forced:
            totals["unaided"] += 1
            totals["unaided_right"] += verdict.right
            totals["unaided_cost"] += verdict.cost / result.bet
        if any(costs.values()):
            hint, action = verdict.hint, verdict.action
            assert action
            mistakes.append(
                Mistake(
                    **owners,
                    **{f"cost_{name}": cost for name, cost in costs.items()},
                    step=verdict.step,
                    row=hint.row,
                    upcard=hint.upcard,
                    action=action.value,
                    forced=verdict.forced,
                    about=bool(hint.about(action, hint.advice.best)),
                )
            )
    return mistakes
