"""The forms at a table."""

from django import forms

from gameplay import Action
from tables.play.guests import Coach, Counting
from tables.play.services import Move

MOVES = ["deal", *Action, "join", "leave", "remove"]


class MoveForm(forms.Form):
    """A button pressed at a table. The bet stays text until the move is known to be fresh."""

    action = forms.Field()
    round = forms.IntegerField(required=False)
    step = forms.IntegerField(required=False)
    bet = forms.Field(required=False)
    target = forms.IntegerField(required=False)

    def move(self) -> Move | None:
        """Return the move, or `None` if no page of this site could have sent it."""
        if not self.is_valid() or self.cleaned_data["action"] not in MOVES:
            return None
        return Move(
            **{name: value for name, value in self.cleaned_data.items() if value is not None}
        )


class OptionsForm(forms.Form):
    """The help that a player gets at one table, and the host's listing of it."""

    coach = forms.ChoiceField(
        choices=[
            (Coach.OFF.value, "Off"),
            (Coach.AFTER.value, "Tell me afterwards"),
            (Coach.FIRST.value, "Show me first"),
        ]
    )
    counting = forms.ChoiceField(
        choices=[
            (Counting.OFF.value, "Hidden"),
            (Counting.SHOW.value, "Show the count"),
            (Counting.QUIZ.value, "Quiz me between rounds"),
        ]
    )
    perfect = forms.BooleanField(
        required=False,
        label="Grade me against perfect play for this shoe",
        help_text="Otherwise you are held to basic strategy.",
    )
    listed = forms.BooleanField(required=False, label="List this table in the lobby")
