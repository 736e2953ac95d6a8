"""Setting a contest up."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from tables.common.dates import DatedForm, MomentField
from tables.common.fields import WholeNumberField
from tables.common.language import say
from tables.common.rules_form import RulesForm
from tables.joining.forms import NameField
from tables.models import Betting, Contest, Format, Group
from tables.models.contests import MAX_TITLE
from tables.models.names import validate_guest_name

ROUNDS = range(5, 201)
MAX_MINUTES = 24 * 60


class NewContestForm(RulesForm, DatedForm):
    """A title, rules, a format and a length."""

    title = NameField(
        required=False,
        max_length=MAX_TITLE,
        validators=[validate_guest_name],
        label=gettext_lazy("Title"),
        help_text=gettext_lazy("Entrants see it, and your files are named for it."),
    )
    format = forms.ChoiceField(choices=Format.choices, required=False, initial=Format.SKILL.value)
    rounds = WholeNumberField(
        required=False,
        initial=20,
        min_value=ROUNDS[0],
        max_value=ROUNDS[-1],
        label=gettext_lazy("Rounds"),
    )
    minutes = WholeNumberField(
        required=False,
        min_value=1,
        max_value=MAX_MINUTES,
        label=gettext_lazy("Time limit, in minutes"),
        help_text=gettext_lazy("Leave it empty for none."),
    )
    race = forms.BooleanField(
        required=False,
        label=gettext_lazy("Make it a race"),
        help_text=gettext_lazy(
            "Of those who play equally well, the quickest wins. If not, they share a place."
        ),
    )
    betting = forms.ChoiceField(
        choices=Betting.choices, required=False, initial=Betting.SEALED.value
    )
    turn_seconds = WholeNumberField(
        required=False,
        initial=20,
        min_value=10,
        max_value=120,
        label=gettext_lazy("Seconds for a turn"),
    )

    closes = MomentField(
        required=False,
        label=gettext_lazy("Homework: open until"),
        help_text=gettext_lazy(
            "With a date it opens at once, and people play when they like. "
            "Leave it empty to play live."
        ),
        widget=DatedForm.base_fields["closes"].widget,
    )

    homework = forms.BooleanField(required=False, widget=forms.HiddenInput)
    """Whether the form is for homework alone, and so needs its date."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Make the form."""
        super().__init__(*args, **kwargs)
        self.fields["rounds"].help_text = say(
            "{least} to {most}.", least=ROUNDS[0], most=ROUNDS[-1]
        )
        if self["homework"].value():
            closes = self.fields["closes"]
            closes.required, closes.label, closes.help_text = True, say("Open until"), ""

    def clean(self) -> None:
        """Make the rules, and refuse what homework cannot have."""
        super().clean()
        data = self.cleaned_data
        if not data.get("closes"):
            return
        if data.get("format") == Format.CHIPS:
            self.add_error(
                "closes", say("Homework is a Skill contest. Choose Skill, or clear the date.")
            )
            return
        if data.get("minutes"):
            self.add_error("minutes", say("Homework has no time limit. Clear this or the date."))
        if data.get("race"):
            self.add_error(
                "race", say("Homework can be left and taken up, so it cannot be a race.")
            )

    def draft(self, group: Group | None = None) -> Contest:
        """Return the contest that this valid form describes, unsaved, for `group` if given."""
        names = ("format", "rounds", "minutes", "betting", "turn_seconds")
        contest = Contest(**{n: self.cleaned_data[n] or self.fields[n].initial for n in names})
        contest.title, contest.rules = self.cleaned_data["title"], self.rules
        contest.group = group
        contest.race = contest.skill and self.cleaned_data["race"]
        if closes := self.cleaned_data["closes"]:
            contest.closes_at, contest.zone = closes, self.cleaned_data["zone"]
        return contest
