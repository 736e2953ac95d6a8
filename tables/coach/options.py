"""The help that a player has asked for at a table."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Coach(StrEnum):
    """When the coach speaks."""

    OFF = "off"
    AFTER = "after"
    FIRST = "first"


class Counting(StrEnum):
    """How the Hi-Lo count is shown."""

    OFF = "off"
    SHOW = "show"
    QUIZ = "quiz"


@dataclass(frozen=True)
class CoachOptions:
    """One seat's help. A new field needs a default, since stored seats will lack it."""

    coach: str = Coach.OFF
    counting: str = Counting.OFF
    yardstick: str = "basic"
    """What they are graded against: `basic` strategy, or `perfect` play."""

    @classmethod
    def read(cls, data: dict[str, Any]) -> "CoachOptions":
        """Return the options that `write` turned into `data`."""
        return cls(**data)

    def write(self) -> dict[str, Any]:
        """Return the options as they are stored, ready for JSON."""
        return {"coach": self.coach, "counting": self.counting, "yardstick": self.yardstick}

    @property
    def perfect(self) -> bool:
        """Whether they are graded against perfect play."""
        return self.yardstick == "perfect"

    @property
    def hinted(self) -> bool:
        """Whether a hint or the count shows before each decision."""
        return self.coach == Coach.FIRST or self.counting != Counting.OFF

    @property
    def counted_by(self) -> dict[str, Any] | None:
        """The count and ramp that a round is graded by, if any, ready for JSON."""
        return None
