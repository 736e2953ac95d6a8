"""Spaced repetition: which facts to ask next. FSRS sets the intervals."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from django.utils.timezone import localdate
from fsrs import Card, Rating, Scheduler, State

from tables.models import Memory, Player

_STEPS = (timedelta(minutes=1), timedelta(minutes=10))
_FSRS = Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, maximum_interval=365)
_CHANGING = (
    "due", "seen_at", "state", "step", "stability", "difficulty", "missed", "fastest", "mistake",
    "asked", "misses",
)  # fmt: skip


class Grasp(StrEnum):
    """How well a fact is known."""

    UNSEEN = "unseen"
    SHAKY = "shaky"
    KNOWN = "known"


class Mastery(NamedTuple):
    """How much of an exercise is known."""

    known: int
    shaky: int
    size: int
    due: int
    """The facts whose time has come to be asked again."""

    @classmethod
    def of(cls, memories: Iterable[Memory], size: int, now: datetime) -> "Mastery":
        """Return how much of `size` facts one with `memories` knows, at the time `now`."""
        seen = list(memories)
        known = sum(grasp(memory) is Grasp.KNOWN for memory in seen)
        due = sum(_is_due(memory, now) for memory in seen)
        return cls(known, len(seen) - known, max(size, len(seen)), due)

    @property
    def unseen(self) -> int:
        """The facts that have never been asked."""
        return self.size - self.known - self.shaky

    @property
    def complete(self) -> bool:
        """Whether every fact is known."""
        return self.known == self.size


def grasp(memory: Memory | None) -> Grasp:
    """Return how well the fact of `memory` is known."""
    if memory is None:
        return Grasp.UNSEEN
    return Grasp.KNOWN if memory.state == State.Review else Grasp.SHAKY


def memories_of(player: Player, topic: str) -> dict[str, Memory]:
    """Return what `player` has seen of `topic`, by fact."""
    return {memory.fact: memory for memory in player.memories.filter(topic=topic)}


def in_turn(facts: Sequence[str], memories: Mapping[str, Memory], now: datetime) -> list[str]:
    """Return the `facts` worth asking: those due, then the unseen, then the other shaky ones.

    Known facts that are not due come only when there is nothing else. As padding, each would be a
    new chance to slip, and the last few shaky facts would never be cleared.
    """

    def place(fact: str) -> tuple[int, bool, datetime]:
        if (memory := memories.get(fact)) is None:
            return 1, False, now
        known = grasp(memory) is Grasp.KNOWN
        if _is_due(memory, now):
            return 0, known, memory.due
        return 2, known, memory.seen_at

    pressing = [fact for fact in facts if place(fact)[:2] != (2, True)]
    return sorted(pressing or facts, key=place)


def review(memory: Memory, right: bool, now: datetime) -> None:
    """Move `memory` on by an answer at the time `now`. It is new if it has no state yet.

    A fact that is right at first sight is known at once. A missed one takes two right answers.
    """
    if memory.state is None:
        card, rating = Card(card_id=0), Rating.Easy
    else:
        # FSRS counts whole spans of 24 hours, and would take the next morning for the same day.
        days = max(localdate(now) - localdate(memory.seen_at), timedelta())
        state, seen = State(memory.state), now - days
        card = Card(0, state, memory.step, memory.stability, memory.difficulty, memory.due, seen)
        rating = Rating.Good
    card, _ = _FSRS.review_card(card, rating if right else Rating.Again, now)
    memory.state, memory.step, memory.due, memory.seen_at = card.state, card.step, card.due, now
    memory.stability, memory.difficulty = card.stability, card.difficulty


def store(memories: Iterable[Memory]) -> None:
    """Save `memories`, new or not. Of two tabs that save one fact, the later wins."""
    rows = list(memories)
    for memory in rows:
        memory.pk = None
    Memory.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["player", "topic", "fact"],
        update_fields=_CHANGING,
    )


def _is_due(memory: Memory, now: datetime) -> bool:
    if grasp(memory) is Grasp.KNOWN:
        return localdate(memory.due) <= localdate(now)
    # What was just missed belongs in the very next drill, however soon that begins.
    return memory.due <= now or memory.step == 0
