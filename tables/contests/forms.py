"""Setting a contest up."""

from django import forms

from tables.common.fields import WholeNumberField
from tables.common.rules_form import RulesForm
from tables.joining.forms import NameField
from tables.models import Betting, Contest, Format
from tables.models.contests import MAX_TITLE
from tables.models.names import validate_guest_name

ROUNDS = range(5, 201)
MAX_MINUTES = 24 * 60


class NewContestForm(RulesForm):
    """A title, rules, a format and a length."""

    title = NameField(
        required=False,
        max_length=MAX_TITLE,
        validators=[validate_guest_name],
        help_text="Entrants see it, and your files are named for it.",
    )
    format = forms.ChoiceField(choices=Format.choices, required=False, initial=Format.SKILL.value)
    rounds = WholeNumberField(
        required=False,
        initial=20,
        min_value=ROUNDS[0],
        max_value=ROUNDS[-1],
        help_text=f"{ROUNDS[0]} to {ROUNDS[-1]}.",
    )
    minutes = WholeNumberField(
        required=False,
        min_value=1,
        max_value=MAX_MINUTES,
        label="Time limit, in minutes",
        help_text="Leave it empty for none.",
    )
    race = forms.BooleanField(
        required=False,
        label="Make it a race",
        help_text="Of those who play equally well, the quickest wins. If not, they share a place.",
    )
    betting = forms.ChoiceField(
        choices=Betting.choices, required=False, initial=Betting.SEALED.value
    )
    turn_seconds = WholeNumberField(
        required=False, initial=20, min_value=10, max_value=120, label="Seconds for a turn"
    )

    def draft(self) -> Contest:
        """Return the contest that this valid form describes, unsaved."""
        names = ("format", "rounds", "minutes", "betting", "turn_seconds")
        contest = Contest(**{n: self.cleaned_data[n] or self.fields[n].initial for n in names})
        contest.title, contest.rules = self.cleaned_data["title"], self.rules
        contest.race = contest.skill and self.cleaned_data["race"]
        return contest
