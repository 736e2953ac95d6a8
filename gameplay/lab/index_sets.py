"""Which indices a counter plays. The lab, the drills and the coach all ask `resolve`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from gameplay.counting import CountingSystem
from gameplay.errors import InvalidIndices
from gameplay.lab.index_text import Listed, read_indices
from gameplay.lab.ramps import Ramp
from gameplay.numbers import plain
from gameplay.odds import Index, IndexedStrategy, basic_strategy, indices
from gameplay.odds.strategy import HARD_ROWS, PAIR_ROWS
from gameplay.rules import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Rules

MAX_INDICES = 300
MAX_LENGTH = 20_000


@dataclass(frozen=True, slots=True)
class IndexSet:
    """No indices, all, the `top` few under a ramp, or a list. It prints as `parse_indices` reads.

    >>> str(IndexSet("top", 18)), bool(NO_INDICES), parse_indices("all") == ALL_INDICES
    ('top 18', False, True)
    """

    kind: Literal["none", "top", "all", "list"] = "none"
    """How the indices are chosen."""
    top: int = 0
    """For `top`, how many."""
    listed: tuple[Listed, ...] = ()
    """For `list`, the indices."""

    def __post_init__(self) -> None:
        """Refuse a set that is empty or too large."""
        sizes = {"none": 1, "all": 1, "top": self.top, "list": len(self.listed)}
        if self.kind not in sizes:
            raise InvalidIndices("no_such_indices", text=str(self.kind)[:30])
        if sizes[self.kind] not in range(1, MAX_INDICES + 1):
            raise InvalidIndices("indices_out_of_range", most=MAX_INDICES)

    def __bool__(self) -> bool:
        """Return whether there are any indices to play."""
        return self.kind != "none"

    def __str__(self) -> str:
        if self.kind == "list":
            return "\n".join(map(str, self.listed))
        return f"top {self.top}" if self.kind == "top" else self.kind


NO_INDICES, ALL_INDICES = IndexSet("none"), IndexSet("all")


def parse_indices(text: str) -> IndexSet:
    """Return the set in `text`: `none` or no text, `all`, `top 18`, or a list.

    >>> print(parse_indices("Illustrious 18: 16 vs 10 +0; Fab 4: 14 vs 10 +3"))
    16 v T: 0 stand
    14 v T: +3 surrender
    """
    if len(text) > MAX_LENGTH:
        raise InvalidIndices("indices_too_long", most=MAX_LENGTH)
    word = plain(text).strip().lower()
    if word in ("", "none", "all"):
        return ALL_INDICES if word == "all" else NO_INDICES
    if top := re.fullmatch(r"(?:top\s*)?(\d{1,9})", word):
        return IndexSet("top", int(top[1]))
    if not (listed := tuple(dict.fromkeys(read_indices(text)))):
        raise InvalidIndices("no_index_listed")
    for one, other in combinations(listed[:MAX_INDICES], 2):
        alike = one.below == other.below or None in (one.below, other.below)
        if alike and (one.row, one.upcard, one.above) == (other.row, other.upcard, other.above):
            raise InvalidIndices("index_twice", text=one.cell)
    return IndexSet("list", listed=listed)


class Resolved(NamedTuple):
    """What a set of indices comes to at one table."""

    indices: tuple[Index, ...]
    """Those to play: the most valuable under the ramp first, or a list in its own order."""
    strategy: IndexedStrategy
    """The chart, giving way to those."""
    left_out: tuple[Listed, ...] = ()
    """Those of a list whose play the rules do not have."""

    def as_list(self) -> list[Listed]:
        """Return a list that resolves to the same plays under any ramp, in a fixed order."""
        return sorted(Listed(i.row, i.upcard, i.index, i.above, i.below) for i in self.indices)


@lru_cache(maxsize=256)
def resolve(
    chosen: IndexSet, rules: Rules, count: CountingSystem, ramp: Ramp | None = None
) -> Resolved:
    """Return what is played by the `chosen` indices. Nothing is simulated, so it never varies.

    >>> from gameplay.counting import HI_LO
    >>> (best,) = resolve(IndexSet("top", 1), Rules(), HI_LO).indices
    >>> print(best.row, best.upcard, best.index, best.above)
    Hard 16 10 0 stand
    """
    played: list[Index] = []
    left_out = tuple(one for one in chosen.listed if not _allowed(one, rules))
    if chosen.kind == "list":
        cells = {(one.row, one.upcard) for one in chosen.listed}
        for one in chosen.listed:
            if one in left_out:
                continue
            played.append(_index(one, rules))
            # Lists take two fives as a ten, since nobody splits them.
            is_ten = (one.row, one.above, one.below) == (HARD_ROWS[10], DOUBLE, None)
            if is_ten and rules.split and (PAIR_ROWS[5], one.upcard) not in cells:
                played.append(_index(one._replace(row=PAIR_ROWS[5]), rules))
    elif chosen:
        # Rounded, so that the last digits of one machine's arithmetic do not order equals.
        played = sorted(indices(rules, count), key=lambda i: -round(worth_under(i, ramp), 12))
        played = played[: chosen.top or None]
    return Resolved(tuple(played), IndexedStrategy(basic_strategy(rules), played), left_out)


def worth_under(index: Index, ramp: Ramp | None) -> float:
    """Return the units that `index` adds to a round, when the bets follow `ramp`."""
    if ramp is None:
        return index.worth
    return sum(ramp.units(count) * worth for count, worth in index.by_bet)


def _allowed(one: Listed, rules: Rules) -> bool:
    """Return whether `rules` have the hand and the plays of `one`."""
    if one.row in PAIR_ROWS.values() and not rules.split:
        return False
    plays = basic_strategy(rules).rows[one.row][one.upcard]
    return len(plays) > 1 and one.above in plays and one.below in (None, *plays)


def _index(one: Listed, rules: Rules) -> Index:
    """Return the index that `one` means. Below it, the play is the chart's best other one."""
    # As published, an index to stand is against hitting, and one to double is against both.
    rivals = [HIT, STAND, DOUBLE, SPLIT, SURRENDER]
    rivals = rivals[: rivals.index(one.above)]
    if one.row in PAIR_ROWS.values() and one.above in (STAND, DOUBLE):
        rivals.append(SPLIT)
    below = one.below or basic_strategy(rules).play(one.row, one.upcard, rivals)
    return Index(one.row, one.upcard, one.at, below, one.above, 0.0)
