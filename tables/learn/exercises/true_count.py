"""From a running count to a true count, and from that to a bet."""

from math import ceil, floor
from random import Random
from typing import Any

from django.utils.translation import gettext_lazy, gettext_noop

from gameplay.cards import DECK
from gameplay.lab.ramps import COUNT_RANGE, Ramp, parse_ramp
from tables.coach.counts import write_count
from tables.common.language import plural, say
from tables.learn.exercises.base import Exercise, Mark, Question, number
from tables.models import Memory

USUAL_RAMP = "+2:2 +3:4 +4:6 +5:8"
SLACK = 1 / 3
"""How many decks off a judgement may be. Near the middle, either half deck is right."""
STRONGEST = 7
"""The true counts asked go this far from zero."""


def in_decks(number: float) -> str:
    """Return `number` of decks in words: `2½ decks`, `¾ of a deck`."""
    whole, part = int(number), {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}[number % 1]
    if not whole:
        # Translators: The part is ¼, ½ or ¾.
        return say("{part} of a deck", part=part)
    decks = f"{whole}{part}"
    return plural(number, "1 deck", "{decks} decks", decks=decks)


class DecksLeft(Exercise):
    """How many decks are still to come, judging by the hopper?"""

    name = "decks"
    title = gettext_lazy("Decks left")
    blurb = gettext_lazy("Judge them from a glance at the hopper.")
    how_far = gettext_noop("{known} of {size} depths known")
    counts = False

    @property
    def decks(self) -> int:
        """The decks in the picture. One deck has too few half decks to judge."""
        return max(self.rules.decks, 2)

    @property
    def topic(self) -> str:
        return f"decks {self.decks}"

    def facts(self) -> list[str]:
        return [f"{halves / 2:g}" for halves in range(1, 2 * self.decks)]

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question:
        return {"left": round((float(fact) + rng.uniform(-0.2, 0.2)) * len(DECK))}

    def mark(self, question: Question, answer: str) -> Mark:
        left = question["left"] / len(DECK)
        nearest = round(2 * left) / 2
        played = in_decks(self.decks - nearest)
        return Mark(
            abs(number(answer) - left) <= SLACK,
            # Translators: The decks come with their noun, as in "2½ decks" or "½ of a deck".
            say(
                "About {decks} left: {cards} cards.",
                decks=in_decks(nearest),
                cards=question["left"],
            ),
            say("The hopper holds about {decks} of the {all}.", decks=played, all=self.decks),
        )

    def show(self, question: Question) -> dict[str, Any]:
        cards = self.decks * len(DECK)
        return {"decks": self.decks, "cards": cards, "hopper": cards - question["left"]}


class _Dividing(Exercise):
    """An exercise that gives a running count and the decks left."""

    def depths(self) -> list[float]:
        """Return the numbers of decks left that a counter would use at this table."""
        step = 0.25 if self.rules.decks <= 2 else 0.5
        return [step * n for n in range(1, round(self.rules.decks / step))]

    @property
    def step(self) -> float:
        """The least by which the running count moves."""
        return 0.5 if any(tag % 1 for tag in self.setup.system.tags) else 1

    def working(self, question: Question) -> tuple[int, str]:
        """Return the count to act on in `question`, and the sum that gives it."""
        running, left = question["running"], question["left"]
        if left is None:
            return floor(running), ""
        exact, true = running / left, floor(running / left)
        terms = {
            "running": write_count(running),
            "left": left,
            "exact": write_count(round(exact, 2)),
        }
        if exact == true:
            return true, say("{running} ÷ {left:g} is {exact}.", **terms)
        terms["true"] = write_count(true)
        return true, say("{running} ÷ {left:g} is {exact}, rounded down to {true}.", **terms)

    def show(self, question: Question) -> dict[str, Any]:
        left = question["left"]
        return {"running": write_count(question["running"]), "left": left and in_decks(left)}


class TrueCount(_Dividing):
    """What is the true count?"""

    name = "true-count"
    title = gettext_lazy("True count")
    blurb = gettext_lazy("Divide the running count by the decks left.")
    how_far = gettext_noop("{known} of {size} sums known")

    @property
    def topic(self) -> str:
        return self.name

    @property
    def applies(self) -> bool:
        return self.setup.system.balanced

    def facts(self) -> list[str]:
        return [f"{sign}{left:g}" for left in self.depths() for sign in "+-"]

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question:
        left = abs(float(fact))
        most = int(max(STRONGEST * left, 2) / self.step)
        counts = [self.step * n for n in range(-most, most + 1) if n * float(fact) > 0]
        return {"running": rng.choice(counts), "left": left}

    def mark(self, question: Question, answer: str) -> Mark:
        true, working = self.working(question)
        lesson = say("Down means toward the lower number, so −{tenth} is −1.", tenth=0.1)
        return Mark(number(answer) == true, working, lesson if true < 0 else "")


class Bets(_Dividing):
    """How many units does your ramp bet here?"""

    name = "bets"
    title = gettext_lazy("Bets")
    blurb = gettext_lazy("Turn the count into the bet that your ramp calls for.")
    how_far = gettext_noop("{known} of {size} counts known")

    @property
    def ramp(self) -> str:
        """The learner's ramp, as it is typed."""
        return self.setup.ramp or USUAL_RAMP

    @property
    def steps(self) -> Ramp:
        """That ramp, read."""
        return parse_ramp(self.ramp)

    def facts(self) -> list[str]:
        ramp = self.steps
        # Two counts on each side of every step, so that no one answer goes far.
        steps = [count for count in COUNT_RANGE if ramp.units(count) != ramp.units(count - 1)]
        counts = sorted({step + away for step in steps or [0] for away in (-2, -1, 0, 1)})
        return [f"{count} bets {ramp.units(count):g}" for count in counts]

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question:
        true = int(fact.split()[0])
        if not self.setup.system.balanced:
            return {"running": true, "left": None}
        ways = [
            {"running": self.step * n, "left": left}
            for left in {*self.depths(), 1}
            for n in range(ceil(true * left / self.step), ceil((true + 1) * left / self.step))
        ]
        return rng.choice(ways)

    def mark(self, question: Question, answer: str) -> Mark:
        true, working = self.working(question)
        units, at = self.steps.units(true), write_count(true)
        if units:
            words = plural(
                units,
                "At {at} your ramp bets 1 unit.",
                "At {at} your ramp bets {n:g} units.",
                at=at,
            )
        else:
            words = say("At {at} your ramp sits out.", at=at)
        return Mark(number(answer) == units, words, working)
