"""What an exercise has to say for itself. Asking, timing, scoring and scheduling are shared."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from django import forms
from django.utils.translation import gettext_lazy

from gameplay import Action, Rules
from gameplay.counting import HI_LO, CountingSystem, parse_count
from gameplay.errors import InvalidNumber
from gameplay.lab.index_sets import Resolved
from gameplay.numbers import read_number
from tables.coach import study
from tables.coach.counts import read_count
from tables.coach.methods import Method
from tables.coach.verdicts import Verdict
from tables.common.language import say
from tables.common.refusals import Refused
from tables.learn.schedule import Mastery
from tables.models import Memory, Player

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Question: TypeAlias = dict[str, Any]
"""All that it takes to show a question and mark it, as JSON."""
GOAL = 18
"""This many indices hold most of what there is to gain."""
USUAL_INDICES = f"top {GOAL}"
"""Those that are taught to someone who has chosen none."""


class Unreadable(Refused):
    """An answer that is neither right nor wrong. The message says how to answer."""


class Choice(NamedTuple):
    """Something that the learner picks before a drill."""

    label: "StrOrPromise"
    options: Mapping[str, "StrOrPromise"]
    default: str

    def field(self) -> forms.ChoiceField:
        """Return the field of a form that offers it."""
        choices = list(self.options.items())
        return forms.ChoiceField(
            label=self.label, choices=choices, initial=self.default, required=False
        )


class Mark(NamedTuple):
    """The verdict on an answer."""

    right: bool
    words: str
    """One sentence, which gives the right answer."""
    lesson: str = ""
    """How to get there, for someone who did not."""
    cost: float = 0
    """The stakes given away."""
    verdict: Verdict | None = None
    """The coach's, for a play."""


@dataclass(frozen=True)
class DrillSetup:
    """What a drill is about."""

    rules: Rules
    count: str = HI_LO.name
    ramp: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    indices: str = ""
    """Those of the learner's plan, if it has any."""

    @cached_property
    def system(self) -> CountingSystem:
        """The counting system."""
        return parse_count(self.count)

    @property
    def played(self) -> Resolved:
        """The indices to learn: the plan's, or else those that are worth most under the ramp."""
        method = Method(self.count, self.indices or USUAL_INDICES, self.ramp)
        return study.indices_of(self.rules, method)

    def write(self) -> dict[str, Any]:
        """Return the setup as JSON, for `read`."""
        rules, choices = self.rules.options, dict(self.choices)
        method = {"count": self.count, "ramp": self.ramp, "indices": self.indices}
        return {"rules": rules, "choices": choices} | method

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "DrillSetup":
        """Return the setup that `write` stored."""
        fields: dict[str, Any] = stored | {"rules": Rules.named(**stored["rules"])}
        return cls(**fields)


def lengths(*numbers: int, label: "StrOrPromise") -> Choice:
    """Return the choice of a drill's length among `numbers`, with the second as the default."""
    return Choice(label, {str(n): str(n) for n in numbers}, str(numbers[1]))


class Exercise(ABC):
    """A set of facts, and a way to ask and mark each of them."""

    name: ClassVar[str]
    """Its address under `/learn/`, and its template in `learn/questions/`."""
    title: ClassVar["StrOrPromise"]
    blurb: ClassVar["StrOrPromise"]
    how_far: ClassVar[str]
    """How much of it is known, with places for the `known` facts and the `size` of all."""
    choices: ClassVar[dict[str, Choice]] = {
        "length": lengths(10, 20, 50, label=gettext_lazy("Questions"))
    }
    counts: ClassVar[bool] = True
    """Whether it depends on the counting system."""
    priced: ClassVar[bool] = False
    """Whether a wrong answer has a cost."""
    ranked: ClassVar[bool] = False
    """Whether unseen facts come in the order of `facts`, rather than at random."""
    repeats: ClassVar[bool] = True
    """Whether a drill asks a fact again, to make up its length."""
    waits: ClassVar[bool] = False
    """Whether every question waits for a press before its clock starts."""
    patience: ClassVar[int] = 30
    """The most seconds that an answer counts for, so that a break spoils no average."""

    def __init__(self, player: Player, setup: DrillSetup) -> None:
        """Make the exercise for `player`, about `setup`."""
        self.player, self.setup, self.rules = player, setup, setup.rules

    def chosen(self, name: str) -> str:
        """Return the option taken in the choice `name`."""
        return self.setup.choices.get(name) or self.choices[name].default

    @property
    def topic(self) -> str:
        """The name under which its facts are remembered."""
        return f"{self.name} {self.setup.system.name}"

    @property
    def applies(self) -> bool:
        """Whether it makes sense with these rules and this count."""
        return True

    @abstractmethod
    def facts(self) -> list[str]:
        """Return all that there is to know."""

    def wanted(self) -> list[str]:
        """Return the facts that the learner's choices let through."""
        return self.facts()

    def progress(self, memories: Mapping[str, Memory]) -> tuple[list[Memory], int]:
        """Return those of the topic's `memories` that count, and how many would be all."""
        facts = self.facts()
        return [memories[fact] for fact in facts if fact in memories], len(facts)

    def known(self, mastery: Mastery) -> str:
        """Return how much of it is known, in words."""
        return say(self.how_far, known=mastery.known, size=mastery.size)

    @abstractmethod
    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question | None:
        """Return a question on `fact`, of which the learner has this `memory`, if there is one."""

    @abstractmethod
    def mark(self, question: Question, answer: str) -> Mark:
        """Return the mark for `answer`, as it is stored, to `question`. Raises `Unreadable`."""

    def show(self, question: Question) -> dict[str, Any]:
        """Return what the template needs to draw `question`."""
        return question


def as_stored(typed: str) -> str:
    """Return the move or the number `typed` in a form that is the same in every language.

    Anything else comes to nothing, which each exercise refuses in its own words.
    """
    if typed in set(Action):
        return typed
    count = read_count(typed)
    return "" if count is None else f"{count:g}"


def number(answer: str) -> float:
    """Return the number that the stored `answer` gives. Raises `Unreadable`."""
    try:
        return float(read_number(answer))
    except InvalidNumber:
        text = say("Answer with a number, such as 3, -2 or {fraction}.", fraction=1.5)
        raise Unreadable(text) from None
