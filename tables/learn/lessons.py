"""The two steps that are taken at a real table: the first hands, and a full table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext_lazy, pgettext_lazy

from gameplay import Rules, Shoe
from tables.coach import study
from tables.coach.methods import Method, method_of
from tables.coach.options import Coach, CoachOptions, Counting, Yardstick
from tables.learn.exercises.base import USUAL_INDICES, Choice, DrillSetup
from tables.learn.exercises.true_count import USUAL_RAMP
from tables.models import Player, Table
from tables.play import neighbours, services
from tables.play.occupants import Kit

FIRST_HANDS = "first-hands"

FULL_TABLE = {
    "neighbours": Choice(
        gettext_lazy("Computer neighbours"), {str(n): str(n) for n in range(1, 7)}, "3"
    ),
    "pace": Choice(
        pgettext_lazy("pace", "Dealing"),
        {
            "1200": pgettext_lazy("pace", "Slow"),
            "700": pgettext_lazy("pace", "Steady"),
            "400": pgettext_lazy("pace", "Brisk"),
            "200": pgettext_lazy("pace", "Fast"),
        },
        "700",
    ),
    "view": Choice(
        gettext_lazy("Totals and cards left"),
        {"shown": gettext_lazy("On show"), "hidden": pgettext_lazy("totals", "Hidden")},
        "shown",
    ),
    "graded": Choice(
        # Translators: It heads the choice of "Basic strategy" or "Indices and bets".
        gettext_lazy("Grade my"),
        {"plays": gettext_lazy("Basic strategy"), "counting": gettext_lazy("Indices and bets")},
        "counting",
    ),
    "door": Choice(
        gettext_lazy("Who may join"),
        {"shut": gettext_lazy("Nobody"), "open": gettext_lazy("Friends, with a turn clock")},
        "shut",
    ),
}


def open_first_hands(player: Player) -> Table:
    """Open the guided hands for `player`."""
    rules = Rules()
    return services.open_table(
        player,
        rules,
        stacked=Shoe(rules.decks),  # The croupier stacks each hand just before its deal.
        lesson=FIRST_HANDS,
        kit=Kit(CoachOptions(coach=Coach.FIRST), Method()),
    )


def countable(rules: Rules) -> Rules:
    """Return `rules`, or else the nearest under which a count lasts from round to round."""
    return Rules(decks=rules.decks) if rules.shuffle_each_deal else rules


def full_table(player: Player, setup: DrillSetup) -> Callable[[Player], Table]:
    """Work out the odds for counting among neighbours, and return what opens that table.

    Never call it under a lock.
    """
    chosen = {name: setup.choices.get(name, one.default) for name, one in FULL_TABLE.items()}
    rules, computers = countable(setup.rules), int(chosen["neighbours"])
    counting = chosen["graded"] == "counting"
    usual, method = method_of(player.pk), Method(setup.count)
    if counting:
        indices = (usual.indices if usual.count == setup.count else "") or USUAL_INDICES
        method = replace(method, indices=indices, ramp=setup.ramp or USUAL_RAMP, unit=usual.unit)
    options = CoachOptions(
        coach=Coach.AFTER,
        counting=Counting.QUIZ,
        yardstick=Yardstick.INDICES if counting else Yardstick.BASIC,
        bets=counting,
        pace=int(chosen["pace"]),
        realistic=chosen["view"] == "hidden",
    )
    neighbours.study(rules)
    study.prepare(rules, options, method)
    return partial(
        services.open_table,
        rules=rules,
        seats=computers + 1 if chosen["door"] == "open" else 1,
        neighbours=computers,
        kit=Kit(options, None if method == usual else method),
    )
