"""Opening a table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy, pgettext_lazy

from gameplay import InvalidRules
from gameplay.rules import MAX_SEATS
from tables.common.fields import WholeNumberField
from tables.common.language import say
from tables.common.refusals import sentence
from tables.common.rules_form import RulesForm, menu


class NewTableForm(RulesForm):
    """Rules, and who may sit down."""

    seats = WholeNumberField(
        required=False, initial=1, label=gettext_lazy("Seats"), widget=forms.Select
    )
    neighbours = WholeNumberField(
        required=False,
        initial=0,
        min_value=0,
        max_value=MAX_SEATS - 1,
        label=gettext_lazy("Computer neighbours"),
        help_text=gettext_lazy("They play basic strategy, and give up a seat to a friend."),
        widget=menu(
            {0: pgettext_lazy("computer players", "None")} | {n: n for n in range(1, MAX_SEATS)}
        ),
    )
    turn_seconds = WholeNumberField(
        required=False,
        initial=30,
        min_value=10,
        max_value=120,
        label=gettext_lazy("Seconds for a turn"),
    )
    listed = forms.BooleanField(required=False, label=gettext_lazy("List this table in the lobby"))
    screen = forms.BooleanField(
        required=False, label=gettext_lazy("Show it on this screen, and take no seat")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Make the form, in the language being spoken."""
        super().__init__(*args, **kwargs)
        shared = [(n, say("{n}, with friends", n=n)) for n in range(2, MAX_SEATS + 1)]
        self.fields["seats"].widget.choices = [(1, say("Just me")), *shared]

    @property
    def table_options(self) -> dict[str, Any]:
        """What a valid form says besides the rules, as arguments of `open_table`."""
        names = ("seats", "neighbours", "turn_seconds", "listed", "screen")
        return {name: self.cleaned_data[name] for name in names}

    def clean(self) -> None:
        """Check that the seats suit the rules."""
        super().clean()
        data = self.cleaned_data
        for name in ("seats", "neighbours", "turn_seconds"):
            if data.get(name) is None:
                data[name] = self.fields[name].initial
        if data["seats"] == 1:
            self.errors.pop("turn_seconds", None)
        for name, seats in (("seats", data["seats"]), ("neighbours", data["neighbours"] + 1)):
            try:
                self.rules.check_seats(seats)
            except InvalidRules as error:
                self.add_error(name, sentence(error))
