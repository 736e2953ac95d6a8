"""Opening a table."""

from django import forms
from django.conf import settings

from gameplay import InvalidRules, Shoe
from gameplay.rules import MAX_SEATS
from tables.common.decks import read_shoe
from tables.common.rules_form import RulesForm, menu


class NewTableForm(RulesForm):
    """Rules, and who may sit down."""

    seats = forms.IntegerField(
        required=False,
        initial=1,
        widget=menu({1: "Just me"} | {n: f"{n}, with friends" for n in range(2, MAX_SEATS + 1)}),
    )
    turn_seconds = forms.IntegerField(
        required=False, initial=30, min_value=10, max_value=120, label="Seconds for a turn"
    )
    listed = forms.BooleanField(required=False, label="List this table in the lobby")

    def clean(self) -> None:
        """Check that the seats suit the rules."""
        super().clean()
        data = self.cleaned_data
        data["seats"] = 1 if data.get("seats") is None else data["seats"]
        data["turn_seconds"] = data.get("turn_seconds") or self.fields["turn_seconds"].initial
        if data["seats"] == 1:
            self.errors.pop("turn_seconds", None)
        try:
            self.rules.check_seats(data["seats"])
        except InvalidRules as error:
            self.add_error("seats", str(error))

    def stacked_shoe(self) -> Shoe | None:
        """Return a shoe from the host's deck file, if they set one. Raises `InvalidCards`."""
        return read_shoe(settings.STACKED_DECK, self.rules.decks) if settings.STACKED_DECK else None
