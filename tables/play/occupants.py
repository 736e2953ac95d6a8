"""Who is at a table: what the site knows about a seat and the engine does not."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.utils.translation import pgettext_lazy

from tables.coach.methods import NO_METHOD, Method
from tables.coach.options import CoachOptions
from tables.common.stored import checked
from tables.display import wording
from tables.models.names import person

REACTIONS = {
    "nice": ("👍", pgettext_lazy("reaction", "Nice")),
    "wow": ("😮", pgettext_lazy("reaction", "Wow")),
    "ouch": ("😬", pgettext_lazy("reaction", "Ouch")),
    "laugh": ("😂", pgettext_lazy("reaction", "Ha")),
    "luck": ("🍀", pgettext_lazy("reaction", "Good luck")),
}
"""All that players can say to each other: by name, a picture and its words."""


@dataclass
class Occupant:
    """A player in a seat, or one who has gone but whose last hand is still on show."""

    name: str
    """As it is stored. A page shows `str(occupant)`."""
    seat: int
    sitting_id: int = 0
    """0 for a computer neighbour, as `career_id` is."""
    career_id: int = 0
    player_id: int | None = None
    is_guest: bool = False
    step: int = 0
    """Goes up with each of this seat's moves, so that a form can be played only once."""
    ranked: bool = False
    buy_ins: int = 1
    """How many times they have sat down here with fresh chips."""
    earlier_net: int = 0
    """What their earlier sittings here gained."""
    waiting: bool = False
    """Whether a computer's hand is still being played at the seat that it gave up to them."""
    sitting_out: bool = False
    """Whether they have asked to miss the next deal."""
    away_since: float | None = None
    """When their clock ran out, as a timestamp, if they have pressed nothing since."""
    stood_at: int | None = None
    """The last step that the clock played for them."""
    awaited_since: float = 0
    """When they sat down or came back, as a timestamp. No earlier timer can make them away."""
    missed: int = 0
    """Deals missed in a row while away."""
    dealt_in: bool = False
    """Whether the hands on show at this seat are theirs."""
    bankroll: int = 0
    """Their chips before betting on the round on show."""
    last_bet: int = 0
    ending: str = ""
    """Why they are going, or went."""
    gone: bool = False
    reaction: str = ""
    reacted_at: float = 0
    """The timestamp of `reaction`."""
    options: CoachOptions = field(default_factory=CoachOptions)
    hinted_from: int | None = None
    """The first of this round's decisions for which a hint was on show."""
    method: Method = NO_METHOD
    """What their next bet is made under."""
    bet_by: Method | None = None
    """What their bet was made under, while it waits for the deal."""
    dealt_by: Method = NO_METHOD
    """What the round on show is graded by."""

    def __str__(self) -> str:
        """Return their name in the reader's language."""
        return wording.computer(self.seat) if self.computer else person(self.name)

    @property
    def computer(self) -> bool:
        """Whether this is a computer neighbour, which has no account and leaves no result."""
        return not self.sitting_id

    @property
    def away(self) -> bool:
        """Whether their clock has run out, so that nobody waits for them."""
        return self.away_since is not None

    @property
    def in_force(self) -> Method:
        """What a round would be graded by, if they bet on it now."""
        method = self.method
        if self.options.realistic and (method.ramp or method.indices):
            return replace(method, estimated=True)
        return method

    @classmethod
    def read(cls, data: dict[str, Any]) -> "Occupant":
        """Return the occupant that `write` turned into `data`."""
        fields: dict[str, Any] = data | {"options": CoachOptions.read(data["options"])}
        fields |= {name: Method.read(data[name]) for name in METHODS if name in data}
        if "ramp" in data["options"]:  # Version 2.0 had one method, among the options.
            fields["method"] = fields["dealt_by"] = Method.read(data["options"])
        return checked(cls(**fields))

    def write(self) -> dict[str, Any]:
        """Return the occupant as it is stored."""
        data = {name: getattr(self, name) for name in STORED} | {"options": self.options.write()}
        for name, default in METHODS.items():
            if (method := getattr(self, name)) is not default:
                data[name] = method.write()
        return data


STORED = (
    "name", "seat", "sitting_id", "career_id", "player_id", "is_guest", "step", "ranked", "buy_ins",
    "earlier_net", "waiting", "sitting_out", "away_since", "missed", "dealt_in", "bankroll",
    "last_bet", "ending", "gone", "reaction", "reacted_at", "hinted_from", "stood_at",
    "awaited_since",
)  # fmt: skip
"""Part of the state's format: a new name needs a default, and a changed one a migration."""
METHODS = {"method": NO_METHOD, "bet_by": None, "dealt_by": NO_METHOD}
"""These are left out at their defaults, which is how most players have them."""


class Kit(NamedTuple):
    """What the host of a table that Learn set up has there, in place of their own settings."""

    options: CoachOptions
    method: Method | None = None
    """`None` follows their current plan, as any other table does."""

    @classmethod
    def read(cls, data: dict[str, Any]) -> "Kit":
        """Return the kit that `write` turned into `data`."""
        method = None if data["method"] is None else Method.read(data["method"])
        return cls(CoachOptions.read(data["options"]), method)

    def write(self) -> dict[str, Any]:
        """Return the kit as it is stored."""
        return {"options": self.options.write(), "method": self.method and self.method.write()}


class Balance(NamedTuple):
    """A player's line in the books."""

    chips: int
    stake: int
    """All that they have on the table."""
    standing: int | None
    """If they are ranked, what that credits them with: their chips, and a stake not yet in play."""
    gone: bool


@dataclass(frozen=True)
class ScoreLine:
    """A player's line on the table's scoreboard."""

    career_id: int
    player_id: int | None
    name: str
    is_guest: bool
    net: int
    """Over all of their sittings here, so that fresh chips hide no loss."""
    buy_ins: int
    gone: bool
