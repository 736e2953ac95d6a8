"""The exercises, in the order in which they are learned."""

from tables.learn.exercises.base import Exercise
from tables.learn.exercises.counting import Countdown, TableCount, Tags
from tables.learn.exercises.indices import Indices
from tables.learn.exercises.mistakes import Mistakes
from tables.learn.exercises.strategy import Strategy
from tables.learn.exercises.true_count import Bets, DecksLeft, TrueCount

EXERCISES: dict[str, type[Exercise]] = {
    kind.name: kind
    for kind in (
        Strategy, Mistakes, Tags, Countdown, DecksLeft, TrueCount, Bets, Indices, TableCount,
    )
}  # fmt: skip
