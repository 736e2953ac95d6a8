"""Who is at a table: what the site knows about a seat and the engine does not."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tables.coach.options import CoachOptions


@dataclass
class Occupant:
    """A player in a seat, or one who has gone but whose last hand is still on show."""

    sitting_id: int
    career_id: int
    player_id: int | None
    name: str
    seat: int
    step: int
    """Goes up with each of this seat's moves, so that a form can be played only once."""
    ranked: bool
    buy_ins: int = 1
    """How many times they have sat down here with fresh chips."""
    missed: int = 0
    """Rounds missed in a row."""
    dealt_in: bool = False
    """Whether the hands on show at this seat are theirs."""
    bankroll: int = 0
    """Their chips before betting on the round on show."""
    last_bet: int = 0
    ending: str = ""
    """Why they are going, or went."""
    gone: bool = False
    options: CoachOptions = field(default_factory=CoachOptions)
    hinted_from: int | None = None
    """The first of this round's decisions for which a hint was on show."""

    @classmethod
    def read(cls, data: dict[str, Any]) -> "Occupant":
        """Return the occupant that `write` turned into `data`."""
        return cls(**data | {"options": CoachOptions.read(data["options"])})

    def write(self) -> dict[str, Any]:
        """Return the occupant as it is stored. A change to these names is a new state format."""
        return {name: getattr(self, name) for name in STORED} | {"options": self.options.write()}


STORED = (
    "sitting_id", "career_id", "player_id", "name", "seat", "step", "ranked", "buy_ins", "missed",
    "dealt_in", "bankroll", "last_bet", "ending", "gone", "hinted_from",
)  # fmt: skip


class Balance(NamedTuple):
    """An occupant's line in the books."""

    chips: int
    waiting: int
    """A stake on the table between rounds."""
    in_play: int
    """The stakes of hands not yet settled."""
    ranked: bool
    gone: bool
