"""The coach's totals: that they add up or, slowly, that grading every round again gives them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import isclose
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from tables.coach import recount, standings
from tables.hosting.audit.careers import differs
from tables.models import Career, Day, Grades, Mistake, Result, Review, Sitting, Standing

YARDSTICKS = ("basic", "indices", "perfect")
FROM_RESULTS = {"rounds": Count("pk"), "net": Sum("net"), "wagered": Sum("bet")}
FROM_MISTAKES = {
    **{f"mistakes_{name}": Count("pk", filter=Q(**{f"cost_{name}__gt": 0})) for name in YARDSTICKS},
    **{f"cost_{name}": Sum(f"cost_{name}") for name in (*YARDSTICKS, "bet")},
    "bet_errors": Count("pk", filter=Q(action=Mistake.BET)),
}

Totals = Mapping[str, float]


def regraded(keys: list[int]) -> Iterator[str]:
    """Yield each stored grade that grading the careers with `keys` again does not give."""
    for career in Career.objects.filter(pk__in=keys).select_related("review"):
        yield from (f"Career {career.pk}: {fault}" for fault in recount.faults(career))


def faults(keys: list[int]) -> Iterator[str]:
    """Yield each total that does not add up, among the grades of the careers with `keys`."""
    parts: dict[int, list[Totals]] = defaultdict(list)
    yield from _sittings(keys, parts)
    wholes = {row["career"]: row for row in _totals(Review.objects.filter(career__in=keys))}
    days, lines = defaultdict(list), defaultdict(list)
    for day in Day.objects.filter(career__in=keys).order_by("-date").values_list(named=True):
        days[day.career_id].append(day)
    for line in Standing.objects.filter(career__in=keys).order_by("weekly"):
        lines[line.career_id].append(line)
    for key in keys:
        right = _sum(parts[key])
        for what, stored in (
            ("its review", wholes.get(key, {})),
            ("the sum of its days", _sum([day._asdict() for day in days[key]])),
        ):
            yield from (f"Career {key}: {what} {fault}" for fault in _compare(stored, right))
        if _lines(lines[key]) != _lines(standings.lines_from(key, days[key])):
            yield f"Career {key}: its skill standing does not follow from its days of play."


def _sittings(careers: list[int], parts: dict[int, list[Totals]]) -> Iterator[str]:
    """Check the review of each sitting of `careers`, and put those that count in `parts`."""
    stored = Review.objects.filter(sitting__career__in=careers)
    reviews = {row["sitting"]: row for row in _totals(stored)}
    graded = Result.objects.filter(sitting__career__in=careers, number__lte=F("sitting__graded"))
    results = _by_sitting(graded, FROM_RESULTS)
    own = Mistake.objects.filter(sitting__career__in=careers, career=F("sitting__career"))
    mistakes = _by_sitting(own, FROM_MISTAKES)
    sittings = Sitting.objects.filter(career__in=careers)
    for key, career, cursor in sittings.values_list("pk", "career", "graded"):
        review = reviews.get(key, {})
        right = results.get(key, dict.fromkeys(FROM_RESULTS, 0))
        found = list(_compare({"graded": cursor}, {"graded": right["rounds"]}))
        if not review.get("sealed"):
            right |= mistakes.get(key, dict.fromkeys(FROM_MISTAKES, 0))
            parts[career].append(review)
        for fault in (*found, *_compare(review, right)):
            yield f"Career {career}: the review of game {key} {fault}"


def _totals(reviews: QuerySet[Review]) -> list[dict[str, Any]]:
    return list(reviews.values("sitting", "career", "sealed", *Grades.TOTALS))


def _by_sitting(rows: QuerySet[Any], sums: Mapping[str, Any]) -> dict[int, dict[str, float]]:
    # A sum cannot take the name of the column that it adds up.
    grouped = rows.values_list("sitting").annotate(**{f"all_{k}": v for k, v in sums.items()})
    return {key: dict(zip(sums, values, strict=True)) for key, *values in grouped}


def _sum(rows: list[Totals]) -> Totals:
    return {name: sum([row.get(name, 0) for row in rows]) for name in Grades.TOTALS}


def _compare(stored: Totals, right: Totals) -> Iterator[str]:
    for name, value in right.items():
        if not isclose(stored.get(name, 0), value, abs_tol=1e-6):
            yield differs(name, stored.get(name, 0), value)


def _lines(lines: list[Standing]) -> list[list[object]]:
    return [[getattr(line, name) for name in ("weekly", *standings.FIELDS)] for line in lines]
