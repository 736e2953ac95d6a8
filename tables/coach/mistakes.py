"""A player's real mistakes, in a form that can be listed, and dealt again."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from gameplay import Rules, TableView
from tables.coach import counts
from tables.coach.records import contained, position_of
from tables.coach.verdicts import Hint, decisions, hint_at
from tables.display import wording
from tables.models import Career, Mistake, Sitting, Table

RECENT = 500
"""The mistakes that are marked on a chart."""


class Decision(NamedTuple):
    """A decision just as a player met it."""

    view: TableView
    seat: int
    hint: Hint
    clue: str
    """What they could know of the cards left, which matters beyond basic strategy."""


def priced(owner: Career | Sitting, yardstick: str) -> QuerySet[Any]:
    """Return the mistakes of `owner` by `yardstick`, off-ramp bets too, each with a `cost`."""
    wrong = owner.mistakes.filter(Q(**{f"cost_{yardstick}__gt": 0}) | Q(action=Mistake.BET))
    return wrong.annotate(cost=F(f"cost_{yardstick}") + F("cost_bet"))


def drillable(mistakes: QuerySet[Mistake]) -> QuerySet[Mistake]:
    """Return those of `mistakes` that can be drilled: plays, and the player's own."""
    return mistakes.filter(forced=False).exclude(action=Mistake.BET)


def to_practise(career_id: int, after: int = 0) -> QuerySet[Mistake]:
    """Return a career's own wrong plays, in the order stored, from the one `after` that key."""
    plays = drillable(Mistake.objects.filter(career_id=career_id, pk__gt=after))
    return plays.select_related("sitting__table").defer("sitting__table__state").order_by("pk")


def decision_of(mistake: Mistake) -> Decision:
    """Return the decision at which `mistake` was made, or raise `DamagedRound`."""
    result = mistake.result
    with contained(result):
        [before] = [at for step, _, at in decisions(position_of(result)) if step == mistake.step]
        system = before.method.system
        count = counts.reading(before.rules, before.sight, before.log, system)
        clue = f"{wording.count_name(system)}: {count.words}"
        return Decision(before.view, before.seat, hint_at(before), clue)


def errors_by_cell(
    career: Career, rules: Rules, yardstick: str = "basic"
) -> dict[tuple[str, int], int]:
    """Return how many of a career's recent mistakes were in each cell of the chart for `rules`.

    Leaving the chart for a play that their `yardstick` calls for is no mistake.
    """
    wrong = priced(career, yardstick).filter(cost_basic__gt=0, forced=False).order_by("-pk")
    recent = list(wrong.values_list("sitting__table_id", "row", "upcard")[:RECENT])
    tables = Table.objects.filter(pk__in={table for table, _, _ in recent}).defer("state")
    alike = {table.pk for table in tables if chart_name(table.rules) == chart_name(rules)}
    return Counter((row, upcard) for table, row, upcard in recent if table in alike)


def chart_name(rules: Rules) -> str:
    """Return a name for everything in `rules` that shapes the strategy chart."""
    switches = [name for name in ("hit_soft_17", "split", "surrender") if getattr(rules, name)]
    return " ".join([rules.game, str(rules.decks), *switches])


def chart_rules(name: str) -> Rules:
    """Return rules whose `chart_name` is `name`."""
    game, decks, *switches = name.split()
    return Rules.named(game, decks=int(decks), **dict.fromkeys(switches, True))


def cell_fact(row: str, upcard: int) -> str:
    """Return the name under which a cell of the chart is stored: `Hard 16 v 10`."""
    return f"{row} v {upcard}"


def read_cell(fact: str) -> tuple[str, int]:
    """Return the row and the upcard of the cell that `cell_fact` named."""
    row, upcard = fact.split(" v ")
    return row, int(upcard)
