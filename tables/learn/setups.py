"""Which rules, count and choices a learner means."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.forms.renderers import Jinja2
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy

from gameplay import Rules
from gameplay.counting import COUNTS, parse_count
from gameplay.lab.ramps import parse_ramp
from tables.coach.methods import Method, current_plan
from tables.coach.options import Yardstick
from tables.common.fields import parsed
from tables.common.rules_form import RulesForm
from tables.display.wording import count_name
from tables.learn.exercises.base import Choice, DrillSetup
from tables.models import Player, Sitting
from tables.models.learning import OWN_CHOICE


def own_setup(player: Player) -> DrillSetup:
    """Return the setup in the current plan of `player`, or else what they last had."""
    if plan := current_plan(player.pk):
        return DrillSetup(plan.rules, plan.count, plan.ramp, indices=Method.of(plan).indices)
    sittings = Sitting.objects.filter(career__player=player, table__lesson="", table__contest=None)
    sitting = sittings.select_related("table").defer("table__state").order_by("pk").last()
    chosen = player.drills.filter(OWN_CHOICE)  # A group's work has its host's settings.
    drill = chosen.only("player", "setup", "started_at").order_by("pk").last()
    last = DrillSetup.read(drill.setup) if drill else DrillSetup(Rules())
    played_since = sitting and not (drill and drill.started_at >= sitting.table.active_at)
    rules = sitting.table.rules if sitting and played_since else last.rules
    return DrillSetup(rules, last.count, last.ramp)


def asked_for(request: HttpRequest) -> tuple[RulesForm, DrillSetup]:
    """Return the rules' form and the setup: the visitor's own, but for what the address names.

    Nothing is saved, so another count or table can be tried freely.
    """
    query = request.GET
    own = own_setup(request.user) if isinstance(request.user, Player) else DrillSetup(Rules())
    usual = {option: value for option, value in own.rules.options.items() if value}
    named = query.keys() & RulesForm.base_fields.keys()
    form = RulesForm.from_query(query if named else QueryDict(urlencode(usual)))
    if (count := query.get("count", "")) in COUNTS and count != own.count:
        own = DrillSetup(own.rules, count)  # A ramp and indices hold for one count only.
    against = {"against": query["against"]} if query.get("against") in set(Yardstick) else {}
    return form, replace(own, rules=form.rules, choices=against)


def counts_on_offer(setup: DrillSetup) -> dict[str, str]:
    """Return the named counts and the one in `setup`, with their titles."""
    return {name: count_name(parse_count(name)) for name in (*COUNTS, setup.count)}


class ChoicesForm(forms.Form):
    """What a learner picks before starting. Whatever is left out has its default."""

    default_renderer = Jinja2()

    ramp = forms.CharField(
        required=False,
        label=gettext_lazy("Bet ramp"),
        help_text=gettext_lazy(
            "+2:4 bets four units from a count of +2 up. Under the first step, bet one. "
            "It is for this practice only."
        ),
    )
    sitting = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
    against = forms.ChoiceField(required=False, choices=[(one, one) for one in Yardstick])

    def __init__(self, choices: Mapping[str, Choice], *args: Any, **kwargs: Any) -> None:
        """Make the form, with a field for each of the `choices`."""
        super().__init__(*args, **kwargs)
        self.choices = choices
        for name, choice in choices.items():
            self.fields[name] = choice.field()

    def clean_ramp(self) -> str:
        """Return the ramp as it is stored."""
        return str(parsed(parse_ramp, self.cleaned_data["ramp"]))

    def applied_to(self, setup: DrillSetup) -> DrillSetup:
        """Return `setup` with what the valid form has chosen."""
        chosen = {name: str(value) for name, value in self.cleaned_data.items() if value}
        return replace(setup, ramp=chosen.pop("ramp", setup.ramp), choices=chosen)
