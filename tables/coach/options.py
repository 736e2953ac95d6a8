"""The help that a player gets at a table. A seat holds a copy, and the career the latest."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_noop

from tables.coach.methods import ONCE_OPTIONS
from tables.common.language import say
from tables.common.stored import checked
from tables.common.transactions import writing
from tables.models import Career, Player, Table


class Coach(StrEnum):
    """When the coach speaks."""

    OFF = "off"
    AFTER = "after"
    FIRST = "first"


class Counting(StrEnum):
    """How the count is shown."""

    OFF = "off"
    SHOW = "show"
    QUIZ = "quiz"


class Yardstick(StrEnum):
    """What a player's decisions are held to."""

    BASIC = "basic"
    INDICES = "indices"
    PERFECT = "perfect"

    @property
    def words(self) -> str:
        """Its name within a sentence."""
        return say(_YARDSTICKS[self])


_YARDSTICKS = {
    # Translators: This, "your indices" and "perfect play" end "Graded against …".
    Yardstick.BASIC: gettext_noop("basic strategy"),
    Yardstick.INDICES: gettext_noop("your indices"),
    Yardstick.PERFECT: gettext_noop("perfect play"),
}


@dataclass(frozen=True)
class CoachOptions:
    """One player's settings. They are stored by name, so a new one needs a default."""

    coach: str = Coach.OFF
    counting: str = Counting.OFF
    yardstick: str = Yardstick.BASIC
    bets: bool = False
    """Whether a coach who speaks afterwards also speaks of their bets."""
    realistic: bool = False
    """Whether totals and the number of cards left are hidden."""
    pace: int = 700
    """The milliseconds that each card takes to deal."""

    @classmethod
    def read(cls, data: dict[str, Any]) -> "CoachOptions":
        """Return the options that `write`, or version 2.0, stored. Junk raises an error here."""
        if "ramp" in data:
            kept = {name: value for name, value in data.items() if name not in ONCE_OPTIONS}
            data = kept | {"bets": bool(data["ramp"])}
        options = checked(cls(**data))
        Coach(options.coach), Counting(options.counting), Yardstick(options.yardstick)
        return options

    def write(self) -> dict[str, Any]:
        """Return the options as they are stored, ready for JSON."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def tells_bets(self) -> bool:
        """Whether the coach speaks of bets, which gives the count away."""
        return self.coach == Coach.FIRST or (self.coach == Coach.AFTER and self.bets)

    @property
    def hinted(self) -> bool:
        """Whether a hint, or anything that gives the count away, shows before a decision."""
        return self.tells_bets or self.counting != Counting.OFF


def options_of(player: Player) -> CoachOptions:
    """Return the options that the next table of `player` starts with."""
    return options_in(Career.objects.filter(player=player).only("coach_options").first())


def options_in(career: Career | None) -> CoachOptions:
    """Return the options that `career` has chosen. Until then, a pupil of the guide has a coach."""
    if career is None or career.coach_options:
        return CoachOptions.read(career.coach_options if career else {})
    guided = Table.objects.filter(host__career=career, lesson__gt="").exists()
    return CoachOptions(coach=Coach.AFTER if guided else Coach.OFF)


def remember(player: Player, options: CoachOptions) -> None:
    """Make `options` those that the next table of `player` starts with."""
    with writing():
        Career.objects.update_or_create(player=player, defaults={"coach_options": options.write()})
