"""What people do, in a file for each area.

A step takes the world, and returns whether it found anything to do. It acts through a `Browser`,
reads the database only to choose whom and where, and tells the world what ought to follow.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple


class Step(NamedTuple):
    take: Callable
    weight: float
    after: list[str]
    """The steps that lead up to it, for a run in which chance has not."""


STEPS = {}


def step(weight, after="", **cases):
    """Register a step, or one for each value of an argument. Every one must happen in a long run.

    `after` names the steps that give it something to do, and may have the argument in braces.
    """

    def register(take):
        for argument, values in cases.items():
            for value in values:
                name = f"{take.__name__}({value})"
                case = {argument: value}
                STEPS[name] = Step(partial(take, **case), weight, after.format(**case).split())
        if not cases:
            STEPS[take.__name__] = Step(take, weight, after.split())
        return take

    return register
