"""Mistakes made at a real table, dealt again just as they came."""

from collections.abc import Mapping
from functools import cache, cached_property
from random import Random
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy, gettext_noop

from tables.coach.mistakes import cell_fact, chart_name, decision_of, to_practise
from tables.coach.options import Yardstick
from tables.coach.records import DamagedRound
from tables.coach.verdicts import judge
from tables.common.transactions import writing
from tables.history.selectors import career_of, yardstick_of
from tables.learn import schedule
from tables.learn.exercises.base import DrillSetup, Exercise, Mark, Question, lengths
from tables.learn.exercises.strategy import Strategy, felt, mark_play
from tables.models import Memory, Mistake, Player

BATCH = 100
"""The most new mistakes that one page puts into the schedule."""
OF_A_GAME = 1000
"""The most of one game's latest mistakes that a drill chooses from."""
ONLY = " only"
"""Ends the fact for a play that an index called for, which must not replace a real mistake."""


class Mistakes(Exercise):
    """What should you have played here?"""

    name = "mistakes"
    title = gettext_lazy("Your mistakes")
    blurb = gettext_lazy("The hands that you misplayed at a table, dealt again.")
    how_far = gettext_noop("{known} of {size} mistakes known")
    counts, priced, repeats = False, True, False
    choices = {"length": lengths(10, 20, 50, label=gettext_lazy("At most"))}

    @property
    def topic(self) -> str:
        return self.name

    @cached_property
    def yardstick(self) -> Yardstick:
        """What makes a play a mistake: the player's own yardstick, or that of a review."""
        return yardstick_of(career_of(self.player), self.setup.choices.get("against"))

    def facts(self) -> list[str]:
        wrong = {"topic": self.topic, f"mistake__cost_{self.yardstick}__gt": 0}
        return list(self.player.memories.filter(**wrong).values_list("fact", flat=True))

    def wanted(self) -> list[str]:
        if not (sitting := self.setup.choices.get("sitting")):
            return self.facts()
        made = to_practise(career_of(self.player).pk or 0).filter(sitting=int(sitting))
        made = made.filter(**{f"cost_{self.yardstick}__gt": 0})
        theirs = {_fact(mistake) for mistake in made.reverse()[:OF_A_GAME]}
        theirs |= {fact.removesuffix(ONLY) for fact in theirs}  # As version 2.0 stored them.
        return [fact for fact in self.facts() if fact in theirs]

    def progress(self, memories: Mapping[str, Memory]) -> tuple[list[Memory], int]:
        return super().progress(memories) if memories else ([], 0)

    def ask(self, fact: str, memory: Memory | None, rng: Random) -> Question | None:
        assert memory and memory.mistake
        try:
            decision_of(memory.mistake)
        except DamagedRound:
            # Set aside, or it would be due for ever. Its row still tells `collect` where it is.
            Memory.objects.filter(pk=memory.pk).update(topic="damaged", fact=str(memory.mistake_id))
            return None
        return {"mistake": memory.mistake_id, "yardstick": self.yardstick}

    def mark(self, question: Question, answer: str) -> Mark:
        mistake = _mistake(question)
        return mark_play(
            decision_of(mistake).hint, answer, question.get("yardstick", mistake.yardstick)
        )

    def show(self, question: Question) -> dict[str, Any]:
        mistake = _mistake(question)
        decision = decision_of(mistake)
        yardstick = Yardstick(question.get("yardstick", mistake.yardstick))
        by_chart = judge(decision.hint, None, yardstick).taught == decision.hint.basic
        clue = "" if by_chart and mistake.cost_basic else decision.clue
        return felt(decision.view, decision.seat) | {
            "clue": clue,
            "yardstick": yardstick,
        }


def collect(player: Player) -> bool:
    """Put a batch of the mistakes found since last time into the schedule of `player`.

    Each comes back as itself. One against the chart also makes its cell shaky, unless their own
    yardstick called for it. Return whether there may be more.
    """
    read = player.memories.exclude(mistake=None).order_by("mistake_id").last()
    career, now = career_of(player), timezone.now()
    mistakes = to_practise(career.pk or 0, after=(read and read.mistake_id) or 0)[:BATCH]
    seen = cache(lambda topic: schedule.memories_of(player, topic))
    lapsed: dict[tuple[str, str], Memory] = {}

    def lapse(topic: str, fact: str) -> Memory:
        if (topic, fact) not in lapsed:
            memory = seen(topic).get(fact) or Memory(player=player, topic=topic, fact=fact)
            schedule.review(memory, False, now)
            lapsed[topic, fact] = memory
        return lapsed[topic, fact]

    for mistake in mistakes:
        lapse(Mistakes.name, _fact(mistake)).mistake = mistake
        if mistake.cost_basic and mistake.cost_by(yardstick_of(career)):
            chart = Strategy(player, DrillSetup(mistake.sitting.table.rules))
            lapse(chart.topic, cell_fact(mistake.row, mistake.upcard))
    if lapsed:
        with writing():
            schedule.store(lapsed.values())
    return len(mistakes) == BATCH


def _fact(mistake: Mistake) -> str:
    """Return a name that every repeat of `mistake` under the same rules shares."""
    cell, rules = cell_fact(mistake.row, mistake.upcard), mistake.sitting.table.rules
    only = ONLY if mistake.cost_basic and not mistake.cost_indices else ""
    return f"{chart_name(rules)}: {mistake.action} on {cell}, {mistake.yardstick}{only}"


def _mistake(question: Question) -> Mistake:
    mistakes = Mistake.objects.select_related("result__round", "result__sitting__table")
    return mistakes.get(pk=question["mistake"])
