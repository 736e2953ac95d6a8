"""Who is at a table: what the site knows about a seat and the engine does not."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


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


@dataclass
class Guest:
    """A player in a seat, or one who has gone but whose last hand is still on show."""

    game_id: int
    career_id: int
    player_id: int | None
    name: str
    seat: int
    step: int
    """Goes up with each of this seat's moves, so that a form can be played only once."""
    ranked: bool
    sitting: int = 1
    """How many times they have sat down here with fresh chips."""
    sat_out: int = 0
    """Rounds missed in a row."""
    dealt_in: bool = False
    """Whether the hands on show at this seat are theirs."""
    bankroll: int = 0
    """Their chips before betting on the round on show."""
    last_bet: int = 0
    ending: str = ""
    """Why they are going, or went."""
    gone: bool = False
    coach: str = Coach.OFF
    counting: str = Counting.OFF
    perfect: bool = False
    """Whether they are graded against perfect play, rather than basic strategy."""
    hinted_from: int | None = None
    """The first of this round's decisions for which a hint was on show."""

    @property
    def hinted(self) -> bool:
        """Whether a hint or the count shows before their decisions."""
        return self.coach == Coach.FIRST or self.counting != Counting.OFF


class Balance(NamedTuple):
    """A guest's line in the books."""

    chips: int
    waiting: int
    """A stake on the table between rounds."""
    in_play: int
    """The stakes of hands not yet settled."""
    ranked: bool
    gone: bool
