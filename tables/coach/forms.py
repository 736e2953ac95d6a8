"""The form in which a player chooses their help."""

from dataclasses import fields

from django import forms
from django.utils.translation import gettext_lazy, pgettext_lazy

from tables.coach.options import Coach, CoachOptions, Counting, Yardstick


class OptionsForm(forms.Form):
    """`CoachOptions`, as a player sets them."""

    coach = forms.ChoiceField(
        label=gettext_lazy("Coach"),
        choices=[
            (Coach.OFF.value, pgettext_lazy("the coach", "Off")),
            (Coach.AFTER.value, gettext_lazy("Tell me afterwards")),
            (Coach.FIRST.value, gettext_lazy("Show me first")),
        ],
    )
    yardstick = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Grade me against"),
        choices=[
            (Yardstick.BASIC.value, gettext_lazy("Basic strategy")),
            (Yardstick.INDICES.value, gettext_lazy("My indices")),
            (Yardstick.PERFECT.value, gettext_lazy("Perfect play")),
        ],
    )
    counting = forms.ChoiceField(
        label=gettext_lazy("Card counting"),
        choices=[
            (Counting.OFF.value, pgettext_lazy("the count", "Hidden")),
            (Counting.SHOW.value, gettext_lazy("Show the count")),
            (Counting.QUIZ.value, gettext_lazy("Quiz me now and then")),
        ],
    )
    bets = forms.BooleanField(
        required=False,
        label=gettext_lazy("Tell me about my bets too"),
        help_text=gettext_lazy("With “Tell me afterwards”, says when a bet was off your ramp."),
    )
    pace = forms.TypedChoiceField(
        required=False,
        label=gettext_lazy("Dealing speed"),
        coerce=int,
        choices=[
            (1200, pgettext_lazy("dealing speed", "Slow")),
            (700, pgettext_lazy("dealing speed", "Steady")),
            (400, pgettext_lazy("dealing speed", "Brisk")),
            (200, pgettext_lazy("dealing speed", "Fast")),
        ],
    )
    realistic = forms.BooleanField(
        required=False,
        label=gettext_lazy("Realistic table"),
        help_text=gettext_lazy("Hides the hands' totals and the number of cards left."),
    )

    @property
    def options(self) -> CoachOptions:
        """What a valid form has chosen. An empty field takes its default."""
        chosen = {field.name: self.cleaned_data[field.name] for field in fields(CoachOptions)}
        return CoachOptions(**{name: value for name, value in chosen.items() if value})
