"""Bet ramps: how many units to bet at each count."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from gameplay.errors import BlackjackError

COUNT_RANGE = range(-99, 100)
"""The counts that a ramp can tell apart. One beyond either end is taken as that end."""
MAX_UNITS = 1000
MAX_LENGTH = 1000

_SIGNS = str.maketrans("−–—→×", "---:x", "\"'“”‘’")  # noqa: RUF001
_STEP = re.compile(
    r"(?P<below><\s*)?(?:tc\s*)?(?P<count>[+-]?\d+)\+?\s*(?::|=>?|->)\s*"
    r"(?P<units>\d+)(?:\.0+)?(?:\s*(?:units?|u|x))?\.?(?:[\s;/|]|,(?!\d{3}\b(?!\s*:))|$)[\s,;/|]*"
)
_GAP = re.compile(r"(?<=[^\s:=>])(?!,\d{3}\b)[\s,;]+(?=[^\s:=])")
_HOW = "Write each step as count:units, in whole numbers, such as +2:4, +3:8."


class InvalidRamp(BlackjackError):
    """Steps that make no ramp."""


@dataclass(frozen=True, slots=True)
class Ramp:
    """A bet for every count. `Ramp()` is a flat bet of one unit. It prints as it is typed."""

    steps: tuple[tuple[int, int], ...] = ()
    """Pairs of a count and the units bet from there up, lowest count first. 0 units sits out."""

    def __post_init__(self) -> None:
        """Refuse steps that are out of order or out of range."""
        for count, units in self.steps:
            if count not in COUNT_RANGE:
                raise InvalidRamp(
                    f"The ramp has a step at {count:+}, but counts go from "
                    f"{COUNT_RANGE[0]} to {COUNT_RANGE[-1]:+}."
                )
            if units not in range(MAX_UNITS + 1):
                raise InvalidRamp(
                    f"The ramp bets {units} units at {count:+}; a bet is 0 to {MAX_UNITS:,} units."
                )
        for (lower, _), (higher, _) in pairwise(self.steps):
            if lower == higher:
                raise InvalidRamp(f"The ramp has two steps at {lower:+}. Keep one of them.")
            if lower > higher:
                raise InvalidRamp(f"The ramp's step at {higher:+} must come before {lower:+}.")
        if not self.top:
            raise InvalidRamp("The ramp sits out every round. Give it a bet, such as +1:1.")

    def units(self, count: float) -> int:
        """Return the units to bet at `count`: the highest step reached, or one below them all."""
        count = max(count, COUNT_RANGE[0])
        return next((units for start, units in reversed(self.steps) if count >= start), 1)

    @property
    def top(self) -> int:
        """The largest bet, in units."""
        return max([self.units(COUNT_RANGE[0]), *(units for _, units in self.steps)])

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
    """
    if len(text) > MAX_LENGTH:
        raise InvalidRamp(f"A ramp is at most {MAX_LENGTH:,} characters long.")
    rest = unicodedata.normalize("NFKC", text).translate(_SIGNS).lower().strip("\ufeff \t\r\n,;")
    steps, below = [], None
    while rest:
        match = _STEP.match(rest)
        if not match:
            part = _GAP.split(rest)[0]
            raise InvalidRamp(f"The ramp's step {part[:30]!r} cannot be read. {_HOW}")
        count = max(int(match["count"]), COUNT_RANGE[0])
        if match["below"]:
            if below is not None:
                raise InvalidRamp("Only one step of a ramp can start with <.")
            below, count = count, COUNT_RANGE[0]
        steps.append((count, int(match["units"])))
        rest = rest[match.end() :]
    if below is not None:
        if any(COUNT_RANGE[0] < start < below for start, _ in steps):
            raise InvalidRamp(f"The ramp says what to bet below {below:+} twice.")
        if below not in dict(steps):
            steps.append((below, 1))
    return Ramp(tuple(sorted(steps)))
