"""How a player counts, plays and bets: the part of a plan that a round is graded by."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from gameplay.counting import HI_LO, CountingSystem, parse_count
from gameplay.lab.ramps import Ramp, parse_ramp
from tables.common.stored import checked
from tables.models import Plan

ONCE_OPTIONS = ("count", "ramp", "unit")
"""Version 2.0 kept these among the coach's options."""


@dataclass(frozen=True)
class Method:
    """A count, its indices and a ramp. They are stored by name, so a new field needs a default."""

    count: str = HI_LO.name
    """The name of the count, or its tags."""
    indices: str = ""
    """Those that are played, if any, as `parse_indices` reads them."""
    ramp: str = ""
    """The ramp that bets are held to, if any."""
    unit: int = 10
    """The chips in one unit of the ramp."""
    estimated: bool = False
    """For a round: whether the cards left were hidden, so that the decks had to be judged."""

    @classmethod
    def of(cls, plan: Plan | None) -> "Method":
        """Return the method of `plan`, or of someone who has none."""
        if plan is None:
            return NO_METHOD
        return cls(plan.count, "" if plan.indices == "none" else plan.indices, plan.ramp, plan.unit)

    @classmethod
    def read(cls, data: dict[str, Any] | None) -> "Method":
        """Return the method that `write`, or version 2.0, stored. Junk raises an error here."""
        if not data:
            return NO_METHOD
        if "yardstick" in data:
            indices = "all" if data["yardstick"] == "indices" else ""
            kept = {name: data[name] for name in ONCE_OPTIONS if name in data}
            data = kept | {"indices": indices}
        method = checked(cls(**data))
        _read(method.count, method.ramp)
        return method

    def write(self) -> dict[str, Any]:
        """Return what differs from the defaults, ready for JSON."""
        if self is NO_METHOD:
            return {}
        values = {one: getattr(self, one.name) for one in fields(self)}
        return {one.name: value for one, value in values.items() if value != one.default}

    @property
    def system(self) -> CountingSystem:
        """The count."""
        return _read(self.count, self.ramp)[0]

    @property
    def steps(self) -> Ramp:
        """The ramp, which is a flat bet if there is none."""
        return _read(self.count, self.ramp)[1]


NO_METHOD = Method()


@lru_cache(maxsize=256)
def _read(count: str, ramp: str) -> tuple[CountingSystem, Ramp]:
    return parse_count(count), parse_ramp(ramp)


def current_plan(player_id: int | None) -> Plan | None:
    """Return the plan that a player follows, if they have any."""
    return Plan.objects.filter(player=player_id or 0, current=True).first()


def method_of(player_id: int | None) -> Method:
    """Return the method in a player's current plan."""
    return Method.of(current_plan(player_id))
