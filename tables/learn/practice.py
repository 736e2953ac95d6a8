"""The practice table, which runs a plan with its own bankroll and counts for no standing."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext_lazy, pgettext_lazy

from gameplay.lab.ramps import COUNT_RANGE
from tables.coach import study
from tables.coach.bets import nearest_bet
from tables.coach.methods import Method
from tables.coach.options import Coach, CoachOptions, Counting, Yardstick
from tables.learn.exercises.base import Choice
from tables.learn.lessons import FULL_TABLE
from tables.models import Plan, Player, Table
from tables.play import neighbours, services
from tables.play.occupants import Kit

CHOICES = {
    "coach": Choice(
        gettext_lazy("Coach"),
        {
            Coach.AFTER: pgettext_lazy("when the coach speaks", "Afterwards"),
            Coach.FIRST: pgettext_lazy("when the coach speaks", "First"),
            Coach.OFF: pgettext_lazy("when the coach speaks", "Off"),
        },
        Coach.AFTER,
    ),
    "counting": Choice(
        gettext_lazy("The count"),
        {
            Counting.OFF: pgettext_lazy("the count", "Hidden"),
            Counting.QUIZ: gettext_lazy("Quiz me"),
            Counting.SHOW: gettext_lazy("On show"),
        },
        Counting.OFF,
    ),
    "view": FULL_TABLE["view"],
    "pace": FULL_TABLE["pace"],
}


def computers(plan: Plan) -> int:
    """Return the neighbours that `plan` gets. A round that it sits out needs someone to play it."""
    return max(plan.others, int(Method.of(plan).steps.sits_out))


def obstacles(plan: Plan) -> list[str]:
    """Return a sentence for each bet of `plan` that its table cannot take as planned."""
    nearest = partial(nearest_bet, plan.rules, bankroll=plan.bankroll, may_watch=True)
    ramp = Method.of(plan).steps
    bets = sorted({ramp.units(count) * plan.unit for count in COUNT_RANGE})
    return [why for bet in bets if (why := nearest(bet)[1])]


def yardstick_for(plan: Plan, usual: CoachOptions) -> Yardstick:
    """Return what plays are held to at the table. The chart would find fault with the indices."""
    indexed = Method.of(plan).indices and usual.yardstick == Yardstick.BASIC
    return Yardstick.INDICES if indexed else Yardstick(usual.yardstick)


def table_for(
    plan: Plan, usual: CoachOptions, choices: Mapping[str, str]
) -> Callable[[Player], Table]:
    """Work out the odds for `plan`, and return what opens its table. Never call it under a lock."""
    chosen = {name: choices.get(name) or one.default for name, one in CHOICES.items()}
    method = Method.of(plan)
    options = replace(
        usual,
        coach=chosen["coach"],
        counting=chosen["counting"],
        yardstick=yardstick_for(plan, usual),
        bets=bool(method.ramp),
        pace=int(chosen["pace"]),
        realistic=chosen["view"] == "hidden",
    )
    neighbours.study(plan.rules)
    study.prepare(plan.rules, options, method)
    return partial(
        services.open_table,
        rules=plan.rules,
        neighbours=computers(plan),
        kit=Kit(options, method),
        practice=True,
        chips=plan.bankroll,
    )
