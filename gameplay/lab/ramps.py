"""Bet ramps: how many units to bet at each count."""

from dataclasses import dataclass
from itertools import pairwise

from gameplay.errors import InvalidRamp
from gameplay.lab.ramp_text import read_steps

COUNT_RANGE = range(-99, 100)
"""The counts that a ramp can tell apart. One beyond either end is taken as that end."""
MAX_UNITS = 1000
MAX_LENGTH = 1000


@dataclass(frozen=True, slots=True)
class Ramp:
    """A bet for every count. `Ramp()` is a flat bet of one unit. It prints as it is typed.

    >>> ramp = Ramp(((2, 4), (3, 8)))
    >>> str(ramp), [ramp.units(count) for count in (-1, 2, 5)], ramp.top
    ('+2:4 +3:8', [1, 4, 8], 8)
    """

    steps: tuple[tuple[int, int], ...] = ()
    """Pairs of a count and the units bet from there up, lowest count first. 0 units sits out."""

    def __post_init__(self) -> None:
        """Refuse steps that are out of order or out of range."""
        for count, units in self.steps:
            if count not in COUNT_RANGE:
                raise InvalidRamp(
                    "step_out_of_range", count=count, least=COUNT_RANGE[0], most=COUNT_RANGE[-1]
                )
            if units not in range(MAX_UNITS + 1):
                raise InvalidRamp("units_out_of_range", units=units, count=count, most=MAX_UNITS)
        for (lower, _), (higher, _) in pairwise(self.steps):
            if lower == higher:
                raise InvalidRamp("step_twice", count=lower)
            if lower > higher:
                raise InvalidRamp("steps_out_of_order", count=higher, other=lower)
        if not self.top:
            raise InvalidRamp("ramp_never_bets")

    def units(self, count: float) -> int:
        """Return the units to bet at `count`: the highest step reached, or one below them all."""
        count = max(count, COUNT_RANGE[0])
        return next((units for start, units in reversed(self.steps) if count >= start), 1)

    @property
    def top(self) -> int:
        """The largest bet, in units."""
        return max([self.units(COUNT_RANGE[0]), *(units for _, units in self.steps)])

    @property
    def sits_out(self) -> bool:
        """Whether it bets nothing at some count."""
        return not all(self.units(count) for count in COUNT_RANGE)

    def __str__(self) -> str:
        words = [f"{count:+}:{units}" if count else f"0:{units}" for count, units in self.steps]
        if len(words) > 1 and self.steps[0][0] == COUNT_RANGE[0]:
            words[0] = f"<{words[1].partition(':')[0]}:{self.steps[0][1]}"
        return " ".join(words)


def parse_ramp(text: str) -> Ramp:
    """Return the ramp in `text`, as people type it. No text at all is a flat bet.

    >>> parse_ramp("+2:4, +3:8").units(2)
    4
    >>> parse_ramp("<+1:0 +3:4").units(0)  # Sits out below +1.
    0
    >>> print(parse_ramp("TC ≤ +1: 1 Unit, TC +2 to +3: 2 Units, TC +4 or more: 8 Units"))
    +2:2 +4:8
    """
    if len(text) > MAX_LENGTH:
        raise InvalidRamp("ramp_too_long", most=MAX_LENGTH)
    lowest, written = COUNT_RANGE[0], read_steps(text)
    steps = [
        (lowest if one.first is None else max(one.first, lowest), one.units) for one in written
    ]
    starts = sorted(count for count, _ in steps)
    if sum(one.first is None for one in written) > 1:
        raise InvalidRamp("two_lowest_steps")
    for first, last, _ in written:
        if last is None:
            continue
        after = next(
            (count for count in starts if count > (lowest if first is None else first)), None
        )
        if first is None:
            if after is not None and after <= last:
                raise InvalidRamp("below_twice", count=last + 1)
            if after != last + 1:
                steps.append((last + 1, 1))
        elif after is not None and after <= last:
            raise InvalidRamp("step_twice", count=after)
        elif after is not None and after > last + 1:
            raise InvalidRamp("step_missing", count=last + 1)
    return Ramp(tuple(sorted(step for step in steps if step != (lowest, 1))))
