"""The forms at a table."""

from django import forms
from django.http import QueryDict

from gameplay import Action
from tables.play.guests import Coach, Counting
from tables.play.services import Move
from tables.web import number_in

MOVES = ["deal", *Action, "join", "leave", "remove"]


def read_move(form: QueryDict) -> Move | None:
    """Return the move in a posted `form`, or `None` if no button of this site could have sent it.

    The bet stays text until the move is known to be fresh, so there is nothing here to validate.
    """
    if (action := form.get("action")) not in MOVES:
        return None
    round, step, target = (number_in(form, name) for name in ("round", "step", "target"))
    return Move(str(action), round, step, form.get("bet", ""), target)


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
