"""Grading finished rounds when a page first wants them, a slice at a time."""

import threading
import time
from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q

from gameplay import Rules
from gameplay.odds import basic_strategy, round_value
from tables.coach.verdicts import judge_result
from tables.common.transactions import writing
from tables.models import Career, MissedCell, Mistake, Result, Review, Sitting

SLICE_SECONDS = 0.1
BATCH = 50

# One thread at a time, so that a backlog leaves the others free to deal.
_grader = threading.Lock()


def chart_name(rules: Rules) -> str:
    """Return a name for everything in `rules` that shapes the strategy chart."""
    switches = [name for name in ("hit_soft_17", "split", "surrender") if getattr(rules, name)]
    return " ".join([rules.game, str(rules.decks), *switches])


def review_of(owner: Career | Sitting) -> Review:
    """Return the grades of `owner` so far."""
    return getattr(owner, "review", None) or Review()


def catch_up(*owners: Career | Sitting) -> int:
    """Grade the rounds of `owners` for one slice of time, and return how many are still to do."""
    behind = [owner for owner in owners if owner.rounds > review_of(owner).rounds]
    if behind and _grader.acquire(blocking=False):
        try:
            stop = time.monotonic() + SLICE_SECONDS
            for owner in behind:
                while (
                    (sitting := _next_sitting(owner))
                    and grade(sitting, stop)
                    and time.monotonic() < stop
                ):
                    pass
                owner.refresh_from_db(fields=["review"])
                if time.monotonic() >= stop:
                    break
        finally:
            _grader.release()
    return sum(max(owner.rounds - review_of(owner).rounds, 0) for owner in behind)


def grade(sitting: Sitting, stop: float) -> int:
    """Grade the next rounds of `sitting` until the time `stop`, and return how many."""
    start, graded, mistakes = review_of(sitting).rounds, Review(), []
    for result in _results_after(sitting, start):
        mistakes += _add(graded, result)
        if time.monotonic() > stop:
            break
    totals = {name: F(name) + getattr(graded, name) for name in Review.TOTALS}
    with writing():
        whole, _ = Review.objects.select_for_update().get_or_create(career_id=sitting.career_id)
        part, _ = Review.objects.get_or_create(sitting_id=sitting.pk)
        if part.rounds != start:
            return 0  # Another worker got there first.
        Review.objects.filter(pk__in=[whole.pk, part.pk]).update(**totals)
        Mistake.objects.bulk_create(mistakes)
        cells = Counter((m.row, m.upcard) for m in mistakes if m.cost_basic and not m.forced)
        for (row, upcard), times in cells.items():
            note_miss(sitting.career_id, sitting.table.rules, row, upcard, times, at_table=times)
    return graded.rounds


def note_miss(
    career_id: int, rules: Rules, row: str, upcard: int, to_drill: int, at_table: int = 0
) -> None:
    """Add `to_drill` and `at_table` to a career's misses at `row` against `upcard`."""
    slip, _ = MissedCell.objects.get_or_create(
        career_id=career_id, chart=chart_name(rules), row=row, upcard=upcard
    )
    MissedCell.objects.filter(pk=slip.pk, to_drill__gte=-to_drill).update(
        to_drill=F("to_drill") + to_drill, at_table=F("at_table") + at_table
    )


def _next_sitting(owner: Career | Sitting) -> Sitting | None:
    """Return the latest sitting of `owner` that has rounds to grade."""
    sittings = (
        owner.sittings.all() if isinstance(owner, Career) else Sitting.objects.filter(pk=owner.pk)
    )
    behind = sittings.filter(Q(review=None, rounds__gt=0) | Q(review__rounds__lt=F("rounds")))
    return behind.select_related("table", "review").order_by("pk").last()


def _results_after(sitting: Sitting, number: int) -> Iterator[Result]:
    for first in range(number + 1, sitting.rounds + 1, BATCH):
        batch = sitting.results.filter(number__range=(first, first + BATCH - 1))
        yield from batch.select_related("round").order_by("number")


def _add(review: Review, result: Result) -> list[Mistake]:
    """Add `result` to the totals in `review`, and return its mistakes."""
    table = result.sitting.table
    strategy = basic_strategy(table.rules)
    review.rounds += 1
    review.net += result.net
    review.expected_basic += strategy.value * result.bet
    review.expected_perfect += round_value(table.rules) * result.bet
    review.variance += (strategy.deviation * result.bet) ** 2
    mistakes = []
    for count, verdict in enumerate(judge_result(result)):
        basic, perfect = verdict.cost(perfect=False), verdict.cost(perfect=True)
        review.decisions += 1
        review.cost_basic += basic
        review.cost_perfect += perfect
        review.mistakes_basic += basic > 0
        review.mistakes_perfect += perfect > 0
        if count < result.unaided and not (table.stacked or verdict.forced):
            review.unaided += 1
            review.unaided_right += basic == 0
        if perfect:
            mistakes.append(
                Mistake(
                    career_id=result.career_id,
                    sitting_id=result.sitting_id,
                    result=result,
                    step=verdict.step,
                    row=verdict.hint.row,
                    upcard=verdict.hint.upcard,
                    action=verdict.action.value,
                    cost_basic=basic,
                    cost_perfect=perfect,
                    forced=verdict.forced,
                    about=bool(verdict.hint.about(verdict.action, verdict.hint.advice.best)),
                )
            )
    return mistakes


def missed_cells(career: Career, rules: Rules) -> dict[tuple[str, int], MissedCell]:
    """Return the misses of `career` on the chart for `rules`, by row and upcard."""
    found = MissedCell.objects.filter(career=career, chart=chart_name(rules))
    return {(slip.row, slip.upcard): slip for slip in found}
