"""Which standings a game counts for, as the table, the options and the lobby all say it."""

from enum import Enum
from typing import Protocol

from django.utils.translation import gettext_noop

from tables.coach.options import CoachOptions
from tables.common.language import say


class Counted(Enum):
    """The standings that a player's next move goes into."""

    BOTH = "both"
    SKILL = "skill"
    NEITHER = "neither"
    GUEST = "guest"

    @property
    def words(self) -> str:
        """The label on the game."""
        return say(_LABELS[self])


_LABELS = {
    Counted.BOTH: gettext_noop("Counts for Skill and Chips"),
    Counted.SKILL: gettext_noop("Counts for Skill only"),
    Counted.NEITHER: gettext_noop("Counts for no standings"),
    Counted.GUEST: gettext_noop("Guests are in no standings"),
}


class Seated(Protocol):
    """What it takes to know of someone at a table that is no contest's."""

    is_guest: bool
    ranked: bool
    hinted_from: int | None
    options: CoachOptions


def counted(player: Seated, in_standings: bool, mid_round: bool) -> Counted:
    """Return what the game of `player` counts for now, at a table that may be `in_standings`.

    A hint that was on show keeps the rest of its round out of Skill, as `marking` has it.
    """
    if player.is_guest and in_standings:
        return Counted.GUEST
    hinted = player.options.hinted or (mid_round and player.hinted_from is not None)
    if hinted or not in_standings:
        return Counted.NEITHER
    return Counted.BOTH if player.ranked else Counted.SKILL
