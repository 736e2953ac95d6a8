"""Flash cards for the counts at which a play changes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy

from gameplay import Action
from gameplay.cards import read_cards, write_cards
from gameplay.lab.index_sets import Resolved, parse_indices
from gameplay.odds import Index
from gameplay.odds.strategy import cell_of
from tables.coach.counts import write_count
from tables.coach.mistakes import cell_fact, chart_name
from tables.common.language import say
from tables.display import wording
from tables.display.names import VERBS
from tables.learn import hands, schedule
from tables.learn.exercises.base import (
    GOAL,
    Choice,
    Exercise,
    Mark,
    Question,
    Unreadable,
    lengths,
    number,
)
from tables.learn.exercises.strategy import felt
from tables.models import Memory

TOP = Choice(
    gettext_lazy("The most valuable"),
    {"6": "6", "18": "18", "40": "40", "all": pgettext_lazy("indices", "All")},
    str(GOAL),
)
AT, UNDER, NUMBER = SIDES = ("at", "under", "number")
"""An index is three facts: the play from it up, the play under it, and the number itself."""


class Indices(Exercise):
    """What is the play at this count, and where does it change?"""

    name = "indices"
    title = gettext_lazy("Indices")
    blurb = gettext_lazy("When the count changes the play, most valuable first.")
    # Translators: These are flash cards, each with one question.
    how_far = gettext_noop("{known} of {size} cards known")
    ranked, repeats = True, False
    choices = {
        "top": TOP,
        "ask": Choice(
            gettext_lazy("Ask for"),
            {
                "both": pgettext_lazy("the play and the index", "Both"),
                "play": gettext_lazy("The play"),
                NUMBER: gettext_lazy("The index"),
            },
            "both",
        ),
        "length": lengths(10, 20, 50, label=pgettext_lazy("flash cards", "Cards")),
    }

    @property
    def topic(self) -> str:
        name = "listed" if self._listed else self.name
        system, cut = self.setup.system, self.rules.cut_card
        # A count that is not divided has other indices when the shoe is dealt to another depth.
        depth = f" cut {cut}" if cut and not (system.balanced or self._listed) else ""
        return f"{name} {chart_name(self.rules)} {system.name}{depth}"

    @cached_property
    def _listed(self) -> bool:
        """Whether the learner typed the indices, whose numbers may then differ from the site's."""
        return parse_indices(self.setup.indices).kind == "list"

    def _facts_of(self, index: Index) -> list[str]:
        """Return the facts that make up `index`. A listed one is new when its number changes."""
        name = f"{cell_fact(index.row, index.upcard)} {index.below} {index.above}"
        name += f" {index.index}" if self._listed else ""
        return [f"{name} {side}" for side in SIDES]

    def by_value(self) -> list[Index]:
        """Return the indices to learn, the most valuable first. A list keeps its own order."""
        rows = hands.rows(self.rules)
        every = self._played.indices
        return [index for index in every if index.row in rows and self._size(index)]

    @cached_property
    def _played(self) -> Resolved:
        """The plan's indices. Someone who has chosen none may go through them all."""
        return replace(self.setup, indices=self.setup.indices or "all").played

    def _size(self, index: Index, away: int = 0) -> int:
        """Return the cards in a hand that makes both plays of `index`, `away` from it, or 0.

        Two cards may call for a third play, such as surrender, where three can only hit or stand.
        """
        cell, counts = (index.row, index.upcard), (index.index - 1 - away, index.index + away)
        first = self._played.strategy.chart.rows[index.row][index.upcard]
        for size, actions in ((2, first), (3, (Action.HIT, Action.STAND))):
            plays = [self._played.strategy.play(*cell, actions, count) for count in counts]
            if plays == [index.below, index.above] and (size == 2 or Action.SPLIT not in first):
                return size
        return 0

    def facts(self) -> list[str]:
        return [fact for index in self.by_value() for fact in self._facts_of(index)]

    def wanted(self) -> list[str]:
        top = "all" if self.setup.indices else self.chosen("top")  # A plan has its own limit.
        ask, facts = self.chosen("ask"), self.facts()
        if top != "all":
            # With no limit chosen, whatever is due must be within reach.
            unlimited = self.player.pk and "top" not in self.setup.choices
            met = schedule.memories_of(self.player, self.topic) if unlimited else {}
            facts = [f for at, f in enumerate(facts) if at < int(top) * len(SIDES) or f in met]
        return [f for f in facts if ask == "both" or f.endswith(NUMBER) == (ask == NUMBER)]

    def progress(self, memories: Mapping[str, Memory]) -> tuple[list[Memory], int]:
        # Only a plan's set is worth `facts`, which is slow for rules that the server has not met.
        if self.setup.indices:
            return super().progress(memories)
        return list(memories.values()), GOAL * len(SIDES)

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question:
        index = next(index for index in self.by_value() if fact in self._facts_of(index))
        size = self._size(index)
        away = rng.choice([0, 0, *(away for away in (1, 2) if self._size(index, away) == size)])
        counts = {AT: index.index + away, UNDER: index.index - 1 - away, NUMBER: None}
        return {
            "cards": write_cards(hands.deal(self.rules, index.row, index.upcard, rng, size)),
            "index": index.index,
            "below": index.below,
            "above": index.above,
            "count": counts[fact.split()[-1]],
        }

    def mark(self, question: Question, answer: str) -> Mark:
        index, below, above = question["index"], question["below"], question["above"]
        plays = {"below": VERBS[below], "above": VERBS[above]}
        if question["count"] is None:
            right = number(answer) == index
        elif answer in (below, above):
            right = answer == (above if question["count"] >= index else below)
        else:
            raise Unreadable(say("The choice here is to {below} or to {above}.", **plays))
        cell = cell_of(hands.view_of(self.rules, read_cards(question["cards"])))
        # Translators: With hard 16 against 10, stand from +1 up, and hit under that.
        words = say(
            "With {cell}, {above} from {index} up, and {below} under that.",
            cell=wording.situation(*cell),
            index=write_count(index),
            **plays,
        )
        return Mark(right, words)

    def show(self, question: Question) -> dict[str, Any]:
        view = hands.view_of(self.rules, read_cards(question["cards"]))
        plays = [play for play in Action if play in (question["below"], question["above"])]
        return question | felt(view) | {"plays": plays}
