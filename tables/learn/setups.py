"""Which rules, count and choices a learner means."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.forms.renderers import Jinja2
from django.http import HttpRequest, QueryDict

from gameplay import Rules
from gameplay.counting import COUNTS, parse_count
from gameplay.lab.ramps import parse_ramp
from tables.coach.options import CoachOptions, options_of, remember
from tables.common.fields import parsed
from tables.common.rules_form import RulesForm
from tables.learn.exercises.base import Choice, DrillSetup
from tables.models import Player, Sitting


def own_rules(player: Player) -> Rules:
    """Return the rules that `player` last played or practised under."""
    sittings = Sitting.objects.filter(career__player=player, table__lesson="", table__contest=None)
    sitting = sittings.select_related("table").defer("table__state").order_by("pk").last()
    drill = player.drills.only("player", "setup", "started_at").order_by("pk").last()
    if drill and not (sitting and sitting.table.active_at > drill.started_at):
        return DrillSetup.read(drill.setup).rules
    return sitting.table.rules if sitting else Rules()


def rules_form(request: HttpRequest) -> RulesForm:
    """Return the form of the rules that the address names, or else of the visitor's own."""
    if not isinstance(request.user, Player) or request.GET.keys() & RulesForm.base_fields.keys():
        return RulesForm.from_query(request.GET)
    own = {option: value for option, value in own_rules(request.user).options.items() if value}
    return RulesForm.from_query(QueryDict(urlencode(own)))


def setup_for(request: HttpRequest, rules: Rules) -> DrillSetup:
    """Return the setup with `rules`, and the count that the address names or else the visitor's."""
    options = options_of(request.user) if isinstance(request.user, Player) else CoachOptions()
    asked = request.GET.get("count", "")
    return DrillSetup(rules, asked if asked in COUNTS else options.count, options.ramp)


def counts_on_offer(setup: DrillSetup) -> dict[str, str]:
    """Return the named counts and the one in `setup`, with their titles."""
    return {name: parse_count(name).title for name in (*COUNTS, setup.count)}


def adopt(player: Player, setup: DrillSetup) -> None:
    """Make the count and ramp of `setup` the ones that `player` has everywhere."""
    options = options_of(player)
    if (options.count, options.ramp) != (setup.count, setup.ramp):
        remember(player, replace(options, count=setup.count, ramp=setup.ramp))


class ChoicesForm(forms.Form):
    """What a learner picks before starting. Whatever is left out has its default."""

    default_renderer = Jinja2()

    ramp = forms.CharField(
        required=False,
        label="Your bet ramp",
        help_text="+2:4 bets four units from a count of +2 up. Under the first step, bet one.",
    )
    sitting = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)

    def __init__(self, choices: Mapping[str, Choice], *args: Any, **kwargs: Any) -> None:
        """Make the form, with a field for each of the `choices`."""
        super().__init__(*args, **kwargs)
        self.choices = choices
        for name, choice in choices.items():
            self.fields[name] = forms.ChoiceField(
                label=choice.label,
                choices=list(choice.options.items()),
                initial=choice.default,
                required=False,
            )

    def clean_ramp(self) -> str:
        """Return the ramp as it is stored."""
        return str(parsed(parse_ramp, self.cleaned_data["ramp"]))

    def applied_to(self, setup: DrillSetup) -> DrillSetup:
        """Return `setup` with what the valid form has chosen."""
        chosen = {name: str(value) for name, value in self.cleaned_data.items() if value}
        return replace(setup, ramp=chosen.pop("ramp", setup.ramp), choices=chosen)
