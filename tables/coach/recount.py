"""Grading a career again from its records, to check the grades that are stored."""

from collections import Counter
from collections.abc import Iterator
from math import isclose

from tables.coach import standings
from tables.coach.grading import ROUNDS, review_of
from tables.coach.marking import mark
from tables.models import Career, Grades, Mistake, Review, Standing

_MISTAKE = ("career_id", "result_id", "step", "row", "upcard", "action", "forced", "about")
_COSTS = ("cost_basic", "cost_indices", "cost_perfect", "cost_bet")


def faults(career: Career) -> Iterator[str]:
    """Yield a line for each stored grade of `career` that its records do not give."""
    whole, days = Review(), Review()
    for sitting in career.sittings.select_related("table", "review").defer("table__state"):
        stored, part, mistakes = review_of(sitting), Review(), []
        for start in range(0, stored.rounds, ROUNDS):
            marks = mark(sitting, start, min(start + ROUNDS, stored.rounds))
            part.add(*marks.days.values())
            part.add_cells(marks.cells)
            if not stored.sealed:
                mistakes += marks.mistakes
                whole.add(*marks.days.values())
        yield from _compare(f"the review of game {sitting.pk}", stored, part)
        discarded = sitting.table.contest_id and not part.cells  # Its group may have deleted it.
        if part.cells != stored.cells and not discarded:
            yield f"the review of game {sitting.pk} does not count the cells in its records."
        if Counter(map(_facts, sitting.mistakes.all())) != Counter(map(_facts, mistakes)):
            yield f"the mistakes of game {sitting.pk} are not those in its records."
    yield from _compare("its review", review_of(career), whole)
    # Only their sum, since a host may have changed the time zone that divides the days.
    days.add(*career.days.values(*Grades.TOTALS))
    yield from _compare("its play by day", days, whole)
    lines = Standing.objects.filter(career=career).order_by("weekly")
    if list(map(_line, lines)) != list(map(_line, standings.lines_of(career.pk))):
        yield "its standing does not follow from its days of play."


def _compare(name: str, stored: Grades, right: Grades) -> Iterator[str]:
    for field in Grades.TOTALS:
        has, should = getattr(stored, field), getattr(right, field)
        if not isclose(has, should, abs_tol=1e-6):
            yield f"{name} has {field} {has}, but its records give {should}."


def _facts(mistake: Mistake) -> tuple[object, ...]:
    costs = [round(getattr(mistake, name), 6) for name in _COSTS]
    return (*(getattr(mistake, name) for name in _MISTAKE), *costs)


def _line(line: Standing) -> list[object]:
    return [getattr(line, name) for name in standings.FIELDS]
