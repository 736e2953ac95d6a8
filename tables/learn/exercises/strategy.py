"""Basic strategy, cell by cell."""

from random import Random
from typing import Any

from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy

from gameplay import Action, TableView, odds
from gameplay.cards import read_cards, write_cards
from gameplay.odds.strategy import UPCARDS, Row
from tables.coach.mistakes import cell_fact, chart_name, read_cell
from tables.coach.options import Yardstick
from tables.coach.verdicts import Hint, hint_at, judge
from tables.common.language import say
from tables.display.dealing import DealingOrder
from tables.learn import hands
from tables.learn.exercises.base import Choice, Exercise, Mark, Question, Unreadable, lengths
from tables.learn.schedule import Grasp, grasp
from tables.models import Memory

THREE_CARDS = 1 / 3
"""How often a known cell comes back as three cards, when doubling and surrender are gone."""


def mark_play(hint: Hint, answer: str, yardstick: str = Yardstick.BASIC) -> Mark:
    """Return the coach's verdict, by `yardstick`, on playing `answer` where `hint` applies."""
    if answer not in hint.advice.values:
        raise Unreadable(say("That is not a move for this hand."))
    verdict = judge(hint, Action(answer), yardstick)
    return Mark(verdict.right, verdict.words, cost=verdict.cost / hint.stake, verdict=verdict)


def felt(view: TableView, seat: int = hands.SEAT) -> dict[str, Any]:
    """Return what a template needs to draw the hands of `seat` in `view`."""
    return {"view": view, "hands": view.hands_of(seat), "order": DealingOrder.of(view.log)}


class Strategy(Exercise):
    """What is the play for this hand?"""

    name = "strategy"
    title = gettext_lazy("Basic strategy")
    blurb = gettext_lazy("The best play for every hand, until you needn't think.")
    how_far = gettext_noop("{known} of {size} cells known")
    counts, priced, repeats = False, True, False
    choices = {
        "hands": Choice(
            gettext_lazy("Hands"),
            {
                "all": pgettext_lazy("hands", "All"),
                "Hard": pgettext_lazy("hands", "Hard"),
                "Soft": pgettext_lazy("hands", "Soft"),
                "Pair": gettext_lazy("Pairs"),
            },
            "all",
        ),
        "length": lengths(10, 20, 50, 100, label=pgettext_lazy("hands", "How many")),
    }

    @property
    def topic(self) -> str:
        return f"strategy {chart_name(self.rules)}"

    fact = staticmethod(cell_fact)

    @property
    def chart(self) -> odds.Strategy:
        """The chart that is being learned."""
        return odds.basic_strategy(self.rules)

    @property
    def rows(self) -> list[Row]:
        """Its rows, but for any that no first hand comes to."""
        return hands.rows(self.rules)

    def facts(self) -> list[str]:
        return [cell_fact(row, upcard) for row in self.rows for upcard in UPCARDS]

    def wanted(self) -> list[str]:
        kind = self.chosen("hands")
        return [fact for fact in self.facts() if kind == "all" or fact.startswith(kind)]

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question:
        if memory and memory.missed:
            return dict(memory.missed)
        row, upcard = read_cell(fact)
        size = 3 if grasp(memory) is Grasp.KNOWN and rng.random() < THREE_CARDS else 2
        return {"cards": write_cards(hands.deal(self.rules, row, upcard, rng, size))}

    def mark(self, question: Question, answer: str) -> Mark:
        return mark_play(hint_at(hands.position(self.rules, read_cards(question["cards"]))), answer)

    def show(self, question: Question) -> dict[str, Any]:
        return felt(hands.view_of(self.rules, read_cards(question["cards"])))
