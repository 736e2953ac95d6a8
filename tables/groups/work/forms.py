"""Setting an exercise as work."""

from dataclasses import replace
from random import SystemRandom
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy, pgettext_lazy

from gameplay.counting import COUNTS, HI_LO
from gameplay.lab.ramps import parse_ramp
from tables.common.dates import DatedForm
from tables.common.fields import WholeNumberField, parsed
from tables.common.language import say
from tables.common.rules_form import RulesForm
from tables.joining.forms import NameField
from tables.learn import drills
from tables.learn.exercises import EXERCISES
from tables.learn.exercises.base import DrillSetup, Exercise
from tables.learn.exercises.counting import TableCount
from tables.learn.exercises.mistakes import Mistakes
from tables.learn.exercises.true_count import USUAL_RAMP, Bets
from tables.models import Player, Work
from tables.models.contests import MAX_TITLE
from tables.models.names import validate_guest_name

SETTABLE = {name: kind for name, kind in EXERCISES.items() if kind not in (Mistakes, TableCount)}
"""The other two ask about a learner's own play, so no class could be given the same."""
MAX_LENGTH = 100


class ExerciseForm(RulesForm, DatedForm):
    """One exercise's own choices, with a title, a length and a date."""

    title = NameField(
        label=gettext_lazy("Title"),
        required=False,
        max_length=MAX_TITLE,
        validators=[validate_guest_name],
    )
    length = WholeNumberField(min_value=1, max_value=MAX_LENGTH)
    count = forms.ChoiceField(
        label=pgettext_lazy("counting system", "Count"),
        required=False,
        choices=[(name, count.title) for name, count in COUNTS.items()],
        initial=HI_LO.name,
    )
    ramp = forms.CharField(
        required=False,
        initial=USUAL_RAMP,
        label=gettext_lazy("Bet ramp"),
        help_text=gettext_lazy(
            "+2:4 bets four units from a count of +2 up. Under the first step, bet one."
        ),
    )

    def __init__(self, kind: type[Exercise], *args: Any, **kwargs: Any) -> None:
        """Make the form for the exercise `kind`."""
        super().__init__(*args, **kwargs)
        self.kind, self.work = kind, Work(exercise=kind.name)
        """The work described, once the form is valid. It is not saved."""
        self.choices = {name: one for name, one in kind.choices.items() if name != "length"}
        for name, choice in self.choices.items():
            self.fields[name] = choice.field()
        length = kind.choices["length"]
        self.fields["length"].label, self.fields["length"].initial = length.label, length.default
        self.fields["length"].help_text = say("1 to {most}.", most=MAX_LENGTH)
        # An empty title is stored empty, and each reader gets the exercise's own in their language.
        self.fields["title"].widget.attrs["placeholder"] = kind.title
        if not kind.counts:
            del self.fields["count"]
        if kind is not Bets:
            del self.fields["ramp"]

    def clean_ramp(self) -> str:
        """Return the ramp as it is stored."""
        return str(parsed(parse_ramp, self.cleaned_data["ramp"] or USUAL_RAMP))

    def clean(self) -> None:
        """Draw the questions, and refuse settings that leave too few."""
        super().clean()
        if self.errors:
            return
        data, work = self.cleaned_data, self.work
        chosen = {name: data[name] or choice.default for name, choice in self.choices.items()}
        setup = DrillSetup(self.rules, data.get("count") or HI_LO.name, data.get("ramp", ""))
        setup = replace(setup, choices=chosen | {"length": str(data["length"])})
        exercise = self.kind(Player(), setup)  # For nobody, so that no one's memory picks them.
        work.questions = drills.choose(exercise, SystemRandom()) if exercise.applies else []
        work.setup, work.length = setup.write(), len(work.questions)
        work.title = data["title"]
        work.due_at, work.zone = data["closes"], data["zone"]
        if not work.questions:
            self.add_error(
                None, say("With these rules and choices, this exercise has nothing to ask.")
            )
        elif work.length < data["length"]:
            said = say("With these rules and choices, the most is {most}.", most=work.length)
            self.add_error("length", said)
