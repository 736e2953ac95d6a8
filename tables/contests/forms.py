"""Setting a contest up."""

from django import forms

from tables.common.rules_form import RulesForm
from tables.models import Contest, Format

ROUNDS = range(5, 201)
MAX_MINUTES = 24 * 60


class NewContestForm(RulesForm):
    """Rules, a format and a length."""

    format = forms.ChoiceField(choices=Format.choices, required=False, initial=Format.SKILL.value)
    rounds = forms.IntegerField(
        required=False,
        initial=20,
        min_value=ROUNDS[0],
        max_value=ROUNDS[-1],
        help_text=f"{ROUNDS[0]} to {ROUNDS[-1]}.",
    )
    minutes = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_MINUTES,
        label="Time limit, in minutes",
        help_text="Leave it empty for none.",
    )
    turn_seconds = forms.IntegerField(
        required=False, initial=20, min_value=10, max_value=120, label="Seconds for a turn"
    )

    def draft(self) -> Contest:
        """Return the contest that this valid form describes, unsaved."""
        names = ("format", "rounds", "minutes", "turn_seconds")
        contest = Contest(**{n: self.cleaned_data[n] or self.fields[n].initial for n in names})
        contest.rules = self.rules
        return contest
