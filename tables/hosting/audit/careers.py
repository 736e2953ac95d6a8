"""Each career's totals, from its results."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Sum

from tables.models import Career, Result, Tally


def faults(keys: list[int]) -> Iterator[str]:
    """Yield each mismatch in the careers with `keys`."""
    recounts: dict[int, Career] = defaultdict(Career)
    broken: dict[int, int] = {}
    results = Result.objects.filter(career__in=keys).order_by("career_id", "serial")
    rows = results.values_list("career_id", "serial", "net", "blackjack", "career_net")
    for key, serial, net, blackjack, running in rows.iterator():
        recount = recounts[key]
        recount.count(net, blackjack)
        if serial != recount.rounds or running != recount.net:
            broken.setdefault(key, recount.rounds)

    sums = {f"summed_{name}": Sum(f"sittings__{name}", default=0) for name in Tally.RANKING}
    for career in Career.objects.filter(pk__in=keys).select_related("player").annotate(**sums):
        if career.pk in broken:
            yield f"Career {career.pk}: its running total breaks at round {broken[career.pk]}."
        for fault in (*totals(career, recounts[career.pk]), *_standing(career)):
            yield f"Career {career.pk}: it {fault}"


def totals(stored: Tally, recount: Tally) -> Iterator[str]:
    """Yield each way in which `stored` differs from `recount`."""
    for name in Tally.COUNTS:
        if (right := getattr(recount, name)) != getattr(stored, name):
            yield differs(name, getattr(stored, name), right)


def differs(name: str, stored: object, right: object) -> str:
    """Say that a value is wrong. Only numbers are quoted, since text may hold cards."""
    if isinstance(stored, int | float) and isinstance(right, int | float):
        return f"has {name} {stored:.12g}, but its records give {right:.12g}."
    return f"has {name} other than its records give."


def _standing(career: Career) -> Iterator[str]:
    if any(getattr(career, name) != getattr(career, f"summed_{name}") for name in Tally.RANKING):
        yield "has a standing that is not the sum of its games'."
    if career.player is None and not career.barred:
        yield "has lost its player."
