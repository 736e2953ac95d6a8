"""Keeping the running count."""

from random import Random
from typing import Any

from django.utils.translation import gettext_lazy, gettext_noop

from gameplay import Card
from gameplay.cards import DECK, read_cards, write_cards
from tables.coach.counts import Reading, write_count
from tables.common.language import say
from tables.display import wording
from tables.learn.exercises.base import (
    Choice,
    Exercise,
    Mark,
    Question,
    number,
)
from tables.models import Memory

MOST_HELD_BACK = 6
"""A whole deck always comes to the same count, so a few of its cards are not shown."""


class Tags(Exercise):
    """What does this card count?"""

    name = "tags"
    title = gettext_lazy("Card values")
    blurb = gettext_lazy("What each card adds to the count.")
    how_far = gettext_noop("{known} of {size} values known")

    def facts(self) -> list[str]:
        return [str(points) for points in range(1, 11)]

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question:
        return {"card": rng.choice([card for card in DECK if card.points == int(fact)]).code}

    def mark(self, question: Question, answer: str) -> Mark:
        card = Card.parse(question["card"])
        tag = self.setup.system.tags[card.points - 1]
        # Translators: The card is named as in "queen of diamonds".
        words = say("The {card} counts {tag}.", card=wording.card_name(card), tag=write_count(tag))
        return Mark(number(answer) == tag, words)

    def show(self, question: Question) -> dict[str, Any]:
        return {"card": Card.parse(question["card"]), "tags": sorted(set(self.setup.system.tags))}


class Countdown(Exercise):
    """What is the count after these cards?"""

    name = "countdown"
    title = gettext_lazy("Count down a deck")
    blurb = gettext_lazy("Against the clock, singly and then in pairs.")
    # Translators: The two ways of counting down a deck, singly and in pairs.
    how_far = gettext_noop("{known} of {size} ways known")
    waits, patience = True, 300
    choices = {
        "group": Choice(
            gettext_lazy("Cards come"),
            {"1": gettext_lazy("Singly"), "2": gettext_lazy("In pairs")},
            "1",
        ),
        "speed": Choice(
            gettext_lazy("Seconds for a deck"),
            # Translators: The learner turns each card. It shares a narrow row with six numbers.
            {"0": gettext_lazy("I tap"), **{str(n): str(n) for n in (90, 60, 45, 30, 20, 15)}},
            "60",
        ),
        "length": Choice(gettext_lazy("Decks to count"), {"1": "1", "3": "3", "5": "5"}, "1"),
    }

    def facts(self) -> list[str]:
        return list(self.choices["group"].options)

    def wanted(self) -> list[str]:
        return [self.setup.choices["group"]] if self.setup.choices.get("group") else self.facts()

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question:
        group = int(fact)
        shown = len(DECK) - rng.randrange(group, MOST_HELD_BACK + 1, group)
        return {"cards": write_cards(rng.sample(DECK, shown)), "group": group}

    def mark(self, question: Question, answer: str) -> Mark:
        return _mark_count(answer, self.show(question)["flashes"][-1][1])

    def show(self, question: Question) -> dict[str, Any]:
        cards, group, system = read_cards(question["cards"]), question["group"], self.setup.system
        flashes, count = [], system.start(1)
        for first in range(0, len(cards), group):
            flash = cards[first : first + group]
            count += sum(system.tags[card.points - 1] for card in flash)
            flashes.append((flash, count))
        pause = 1000 * int(self.chosen("speed")) * group // len(DECK)
        return {"flashes": flashes, "start": system.start(1), "pause_ms": pause}


class TableCount(Exercise):
    """What is the running count at this table? The coach's panel asks, between rounds."""

    name = "table"
    title = gettext_lazy("A full table")
    blurb = gettext_lazy("Play, count and bet, with up to six neighbours.")
    patience = 60
    how_far = gettext_noop("{known} of {size} parts of the shoe known")
    DEPTHS = {"early": 0, "midway": 0.2, "late": 0.4}
    """The share of the shoe from which each begins. The earliest cut card comes at a half."""

    def facts(self) -> list[str]:
        return list(self.DEPTHS)

    def about(self, truth: Reading) -> Question:
        """Return the question that `truth` answers."""
        seen = 1 - truth.unseen / self.rules.cards
        *_, depth = (name for name, share in self.DEPTHS.items() if seen >= share)
        return {"fact": depth, "running": truth.running}

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> None:
        """Return nothing, since only a table has these questions."""

    def mark(self, question: Question, answer: str) -> Mark:
        return _mark_count(answer, question["running"])


def _mark_count(answer: str, count: float) -> Mark:
    return Mark(number(answer) == count, say("The count was {count}.", count=write_count(count)))
