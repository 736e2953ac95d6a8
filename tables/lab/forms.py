"""The lab's settings, which live in the page's address."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy

from gameplay import BlackjackError, IllegalBet
from gameplay.bets import parse_bet
from gameplay.counting import COUNTS, CountingSystem, parse_count
from gameplay.lab.betting import parse_bankroll
from gameplay.lab.index_sets import ALL_INDICES, NO_INDICES, IndexSet, parse_indices
from gameplay.lab.ramps import MAX_UNITS, Ramp, parse_ramp
from gameplay.lab.setup import Setup
from gameplay.lab.trips import MAX_HOURS, MAX_PACE
from gameplay.numbers import read_whole
from gameplay.rules import MAX_SEATS
from tables.common.fields import (
    COUNT_CHOICES,
    OWN_TAGS,
    TAGS_HELP,
    PercentField,
    WholeNumberField,
    parsed,
)
from tables.common.language import ENGLISH, decimal_mark, say
from tables.common.refusals import sentence
from tables.common.rules_form import RulesForm, menu
from tables.display.wording import money
from tables.lab import typed
from tables.languages import regions
from tables.models import Plan

FIRST_RULES = {"game": "house", "decks": "6", "split": "on", "surrender": "on", "cut_card": "75"}
"""For an address that names no game: rules at which counting pays."""
DEFAULTS = {
    "decks": "4",
    "others": "0",
    "count": "hi-lo",
    "ramp": "+1:2 +2:4 +3:8 +4:10",
    "unit": "$10",
    "bankroll": "$20,000",
    "pace": "100",
    "risk": "5%",
    "top": "18",
    "hours": "20",
}
INDICES = {
    "": pgettext_lazy("indices", "None"),
    "top": pgettext_lazy("indices", "The most valuable"),
    "on": pgettext_lazy("indices", "All"),
    "list": gettext_lazy("My own list"),
}
"""In an address, `on` means all of them."""
MOST_LISTED, LONGEST_LIST = 100, 3500
"""A list has to fit in an address."""

_DIGITS = {"inputmode": "numeric"}
_CODE = {"autocapitalize": "off", "spellcheck": "false"}


class LabForm(RulesForm):
    """A table, a way to count and bet, and the money behind it."""

    others = forms.TypedChoiceField(
        label=gettext_lazy("Other players"),
        coerce=int,
        choices=[(n, n or pgettext_lazy("other players", "None")) for n in range(MAX_SEATS)],
    )
    count = forms.CharField(
        label=pgettext_lazy("counting system", "Count"), widget=forms.Select(choices=COUNT_CHOICES)
    )
    tags = forms.CharField(
        required=False,
        label=pgettext_lazy("of a count", "Tags"),
        help_text=TAGS_HELP,
        widget=forms.TextInput(_CODE),
    )
    indices = forms.CharField(
        required=False,
        label=gettext_lazy("Indices: plays that change with the count"),
        widget=menu(INDICES),
    )
    top = forms.CharField(
        required=False,
        label=pgettext_lazy("indices", "How many"),
        help_text=gettext_lazy("Those that are worth most under your ramp."),
        widget=forms.TextInput(_DIGITS),
    )
    index_list = forms.CharField(
        required=False,
        label=gettext_lazy("Your list"),
        help_text=gettext_lazy(
            "One on a line, such as 16 v 10: 0, or 14 v 10: +3 surrender. "
            "The Illustrious 18 and the Fab 4 can be pasted as they are published."
        ),
        widget=forms.Textarea(_CODE | {"rows": 6}),
    )
    ramp = forms.CharField(
        required=False,
        label=gettext_lazy("Bet ramp"),
        help_text=gettext_lazy(
            "+2:4 bets 4 units from a count of +2 up. Below every step, 1 unit. "
            "<+1:0 sits out below +1."
        ),
        widget=forms.TextInput(_CODE),
    )
    unit = forms.CharField(
        label=gettext_lazy("Unit"),
        help_text=gettext_lazy("The smallest bet."),
        widget=forms.TextInput(_DIGITS),
    )
    bankroll = forms.CharField(
        label=gettext_lazy("Bankroll"),
        help_text=gettext_lazy("All that you can lose."),
        widget=forms.TextInput(_DIGITS),
    )
    pace = WholeNumberField(
        label=gettext_lazy("Rounds an hour"),
        min_value=1,
        max_value=MAX_PACE,
        widget=forms.TextInput(_DIGITS),
    )
    hours = WholeNumberField(
        label=gettext_lazy("Hours in a trip"),
        min_value=1,
        max_value=MAX_HOURS,
        widget=forms.TextInput(_DIGITS),
    )
    spread = WholeNumberField(
        required=False,
        label=gettext_lazy("Largest spread"),
        help_text=gettext_lazy("The top bet in units, if you want a limit."),
        min_value=1,
        max_value=MAX_UNITS,
        widget=forms.TextInput(_DIGITS),
    )
    risk = PercentField(
        label=gettext_lazy("Risk you accept"),
        min_value=0.01,
        max_value=99,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )

    setup: Setup
    """What to simulate, once the form is valid."""

    @classmethod
    def from_address(cls, query: Mapping[str, Any]) -> "LabForm":
        """Return the form for an address's `query`, validated, with defaults filled in."""
        source = query.get(typed.TYPED_IN, ENGLISH)
        source, reader = source if regions.is_spoken(source) else ENGLISH, get_language()
        usual = DEFAULTS | ({} if "game" in query else FIRST_RULES)
        data = typed.retyped(usual, ENGLISH, reader) | typed.retyped(query, source, reader)
        if data.get("indices", "") not in INDICES:
            data["indices"] = "" if data["indices"].lower() in ("false", "none", "0") else "on"
        # An address may give a count as the command line does, and the menu must show that one.
        if data["count"] != OWN_TAGS:
            try:
                named = COUNTS[parse_count(str(data["count"])).name].name
            except (BlackjackError, KeyError):
                named, data["tags"] = OWN_TAGS, data["count"]
            data["count"] = named
        form = cls(data)
        form.is_valid()
        return form

    @classmethod
    def of(cls, plan: Plan) -> "LabForm":
        """Return the form for a stored `plan`, validated. One from version 2.0 may be at fault."""
        return cls.from_address(settings_of(plan))

    @property
    def plan(self) -> Plan:
        """The valid settings as a plan, which has no name and is not saved."""
        data, setup = self.cleaned_data, self.setup
        plan = Plan(
            count=setup.count.name,
            indices=str(setup.indices) if setup.indices else "",
            ramp=str(setup.ramp),
            **{name: data[name] for name in ("others", "unit", "bankroll", "pace", "risk")},
        )
        plan.rules = setup.rules
        return plan

    @property
    def settings(self) -> dict[str, Any]:
        """What is typed in the fields, for another address, which is the same in any language."""
        fields = {name: value for name, value in self.data.items() if name in self.fields}
        return typed.retyped(fields, get_language(), ENGLISH)

    @property
    def own_count(self) -> CountingSystem | None:
        """The count whose tags were typed, to be shown back under their ranks."""
        data = self.cleaned_data
        return data.get("tags") if data.get("count") == OWN_TAGS else None

    @property
    def left_out(self) -> list[str]:
        """The listed indices whose play the rules do not have, as the reader would type them."""
        return [typed.own_words("index_list", str(one)) for one in self.setup.played.left_out]

    def clean_tags(self) -> CountingSystem | None:
        """Return the count chosen, whether by name or by its tags."""
        chosen, tags = self.cleaned_data.get("count"), self.cleaned_data["tags"]
        if chosen == OWN_TAGS and not tags:
            raise forms.ValidationError(say("Give your ten tags, such as -1 1 1 1 1 1 0 0 0 -1."))
        return parsed(parse_count, tags) if chosen == OWN_TAGS else COUNTS.get(str(chosen))

    def clean_top(self) -> IndexSet | None:
        if self.cleaned_data.get("indices") != "top":
            return None
        read = partial(read_whole, point=decimal_mark())
        return parsed(lambda text: IndexSet("top", read(text)), self.cleaned_data["top"])

    def clean_index_list(self) -> IndexSet | None:
        if self.cleaned_data.get("indices") != "list":
            return None
        text = self.cleaned_data["index_list"]
        typed.refuse_letters(text)
        if (
            len(typed.in_english("index_list", text)) > LONGEST_LIST
            or len((chosen := typed.read("index_list", parse_indices, text)).listed) > MOST_LISTED
        ):
            raise forms.ValidationError(
                say(
                    "A list here has {most} indices and {longest:,} characters at most.",
                    most=MOST_LISTED,
                    longest=LONGEST_LIST,
                )
            )
        if not chosen.listed:
            raise forms.ValidationError(say("Give each index a line, such as 16 v 10: 0."))
        return chosen

    def clean_ramp(self) -> Ramp:
        return typed.read("ramp", parse_ramp, self.cleaned_data["ramp"])

    def clean_unit(self) -> int:
        return parsed(partial(parse_bet, point=decimal_mark()), self.cleaned_data["unit"])

    def clean_bankroll(self) -> int:
        data = self.cleaned_data
        parse = partial(parse_bankroll, unit=data.get("unit", 1), point=decimal_mark())
        return typed.read("bankroll", parse, data["bankroll"])

    def clean(self) -> None:
        """Check that the bets suit the table and the bankroll, and make the setup."""
        super().clean()
        if self.errors:
            return
        data, rules = self.cleaned_data, self.rules
        unit, ramp = data["unit"], data["ramp"]
        try:
            # The figures hold for any whole unit, though the site's own tables take bets in steps.
            replace(rules, bet_step=1).check_bet(unit, chips=unit)
        except IllegalBet as error:
            self.add_error("unit", sentence(error))
            return
        top = ramp.top * unit
        if rules.max_bet and top > rules.max_bet:
            fault = say(
                "The ramp's top bet, {units} × {unit}, is over the table's maximum of {most}. "
                "Lower the ramp or the unit, or raise the maximum bet, which only House allows.",
                units=ramp.top,
                unit=money(unit),
                most=money(rules.max_bet),
            )
            self.add_error("ramp", fault)
        elif top > data["bankroll"]:
            fault = say("The bankroll does not cover the top bet, {bet}.", bet=money(top))
            self.add_error("bankroll", fault)
        try:
            play: Any = "indices" if data["indices"] else "basic"
            every = ALL_INDICES if data["indices"] else NO_INDICES
            chosen = data["top"] or data["index_list"] or every
            self.setup = Setup(rules, data["tags"], play, data["others"], ramp, chosen)
        except BlackjackError as error:
            self.add_error("others", sentence(error))


def settings_of(plan: Plan) -> dict[str, str]:
    """Return what an address of the lab says for `plan`, whatever the reader's language."""
    chosen = parse_indices(plan.indices)
    indices = {
        "none": {},
        "all": {"indices": "on"},
        "top": {"indices": "top", "top": str(chosen.top)},
        "list": {"indices": "list", "index_list": str(chosen)},
    }
    rules = {name: value for name, value in plan.rules.options.items() if value}
    return {
        **{name: "on" if value is True else str(value) for name, value in rules.items()},
        **indices[chosen.kind],
        "others": str(plan.others),
        "count": plan.count,
        "ramp": plan.ramp,
        "unit": f"${plan.unit:,}",
        "bankroll": f"${plan.bankroll:,}",
        "pace": str(plan.pace),
        "risk": f"{plan.risk:g}%",
    }
