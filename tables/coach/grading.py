"""Grading finished rounds when a page first wants them, a slice at a time."""

import threading
import time
from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q

from gameplay import Rules
from gameplay.odds import basic_strategy, round_value
from tables.coach.verdicts import judge_result
from tables.models import Career, Game, Mistake, Result, Review, Slip
from tables.transactions import writing

SLICE_SECONDS = 0.1
BATCH = 50

# One thread at a time, so that a backlog leaves the others free to deal.
_grader = threading.Lock()


def chart_name(rules: Rules) -> str:
    """Return a name for everything in `rules` that shapes the strategy chart."""
    switches = [name for name in ("hit_soft_17", "split", "surrender") if getattr(rules, name)]
    return " ".join([rules.game, str(rules.decks), *switches])


def review_of(owner: Career | Game) -> Review:
    """Return the grades of `owner` so far."""
    return getattr(owner, "review", None) or Review()


def catch_up(*owners: Career | Game) -> int:
    """Grade the rounds of `owners` for one slice of time, and return how many are still to do."""
    behind = [owner for owner in owners if owner.rounds > review_of(owner).rounds]
    if behind and _grader.acquire(blocking=False):
        try:
            stop = time.monotonic() + SLICE_SECONDS
            for owner in behind:
                while (game := _next_game(owner)) and grade(game, stop) and time.monotonic() < stop:
                    pass
                owner.refresh_from_db(fields=["review"])
                if time.monotonic() >= stop:
                    break
        finally:
            _grader.release()
    return sum(max(owner.rounds - review_of(owner).rounds, 0) for owner in behind)


def grade(game: Game, stop: float) -> int:
    """Grade the next rounds of `game` until the time `stop`, and return how many."""
    start, graded, mistakes = review_of(game).rounds, Review(), []
    for result in _results_after(game, start):
        mistakes += _add(graded, result)
        if time.monotonic() > stop:
            break
    totals = {name: F(name) + getattr(graded, name) for name in Review.TOTALS}
    with writing():
        whole, _ = Review.objects.select_for_update().get_or_create(career_id=game.career_id)
        part, _ = Review.objects.get_or_create(game_id=game.pk)
        if part.rounds != start:
            return 0  # Another worker got there first.
        Review.objects.filter(pk__in=[whole.pk, part.pk]).update(**totals)
        Mistake.objects.bulk_create(mistakes)
        cells = Counter((m.row, m.upcard) for m in mistakes if m.cost_basic and not m.forced)
        for (row, upcard), times in cells.items():
            note_slip(game.career_id, game.table.rules, row, upcard, times, at_table=times)
    return graded.rounds


def note_slip(
    career_id: int, rules: Rules, row: str, upcard: int, to_drill: int, at_table: int = 0
) -> None:
    """Add `to_drill` and `at_table` to a career's misses at `row` against `upcard`."""
    slip, _ = Slip.objects.get_or_create(
        career_id=career_id, chart=chart_name(rules), row=row, upcard=upcard
    )
    Slip.objects.filter(pk=slip.pk, to_drill__gte=-to_drill).update(
        to_drill=F("to_drill") + to_drill, at_table=F("at_table") + at_table
    )


def _next_game(owner: Career | Game) -> Game | None:
    """Return the latest game of `owner` that has rounds to grade."""
    games = owner.games.all() if isinstance(owner, Career) else Game.objects.filter(pk=owner.pk)
    behind = games.filter(Q(review=None, rounds__gt=0) | Q(review__rounds__lt=F("rounds")))
    return behind.select_related("table", "review").order_by("pk").last()


def _results_after(game: Game, number: int) -> Iterator[Result]:
    for first in range(number + 1, game.rounds + 1, BATCH):
        batch = game.results.filter(number__range=(first, first + BATCH - 1))
        yield from batch.select_related("round").order_by("number")


def _add(review: Review, result: Result) -> list[Mistake]:
    """Add `result` to the totals in `review`, and return its mistakes."""
    table = result.game.table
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
                    game_id=result.game_id,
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
