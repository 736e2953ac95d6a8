"""Reading a list of indices as such lists are published, or pasted from a spreadsheet."""

import re
from typing import NamedTuple

from gameplay.errors import InvalidIndices, InvalidNumber
from gameplay.lab.ramps import COUNT_RANGE
from gameplay.log import Action
from gameplay.numbers import plain, read_whole
from gameplay.odds.strategy import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, Kind, Row
from gameplay.rules import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from gameplay.sight import RANK_NAMES

_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "|": "\t", "•": " "} | dict.fromkeys('"*'))
_RANK = r"(?:10|ten|ace|[2-9tjqka])"
_HAND = rf"""(?<![\w+/-])(?:
    (?:pair\ (?:of\ )?(?P<pair>{_RANK})'?s?|(?P<plural>{_RANK})'?s)
  | (?P<first>{_RANK})(?:[,/-]\ ?|(?<=[a-z])|(?=[a-z]|(?P=first)))(?P<second>{_RANK})
    (?=\ *(?:v|against|\t))
  | (?:(?P<soft>soft\ |s)|hard\ |h)?(?P<total>\d\d?) )"""
_UPCARD = rf"(?:(?:dealer(?:'s)?|an?)\ )?(?P<upcard>{_RANK})(?![\w.]\d|\w)"
_VERSUS = r"\s*(?:versus|against|vs?\.?)\s*"
_CELL = re.compile(_HAND + _VERSUS + _UPCARD, re.VERBOSE)
_COLUMNS = re.compile(_HAND + r"(?:\ *[\t,]\ *|\ +)" + _UPCARD, re.VERBOSE)
_BETWEEN = re.compile(rf"[\n\r;]|(?<=[\d+]),\s+(?=[\w,]{{1,5}}{_VERSUS}{_RANK})")
_COUNT = re.compile(
    r"""(?:(?P<to><=|up\ to)|(?P<under><|below|under|less\ than)|>=|(?P<over>>|above|over))?
    \s*(?:tc\s*)?(?P<count>[+-]?\d+(?:[.,]\d+)?)
    (?P<or_less>-(?!\s*\w)|\s*(?:or|and)\ (?:less|lower|below|under))?""",
    re.VERBOSE,
)
_PLAY = "|".join(Action)
_PLAYS = re.compile(rf"\b(?:{_PLAY}|[hsdpr]\b)")
_BELOW_AND_ABOVE = re.compile(rf"\s+({_PLAY})\s+({_PLAY})(?!\w|\s+[a-z])")
"""As the `indices` command prints them."""
_OTHERWISE = "(?:otherwise|else|instead of|rather than),? {0}|{0} (?:otherwise|below|under)"
"""What shows that the second play to be named is the one for the lower counts."""
_LETTERS = {"h": HIT, "s": STAND, "d": DOUBLE, "p": SPLIT, "r": SURRENDER}
_TITLES = re.compile(
    r"illustrious\s*18|\bi-?18|fab(?:ulous)?\s*(?:4|four)|\d\W*decks?"
    rf"|[sh]17(?!{_VERSUS}{_RANK}\b)"
)
_HEADINGS = {
    "illustrious|i-?18|stand|double|split|(?:no|without) surrender": False,
    "fab|surrender": True,
    "hard|soft|pair|deviations|other": False,
}
"""Whether surrenders follow a heading, by the first of these that it has."""


class Listed(NamedTuple):
    """One index of somebody's list. It prints as it is read.

    >>> print(*read_indices("16 vs. 10: 0; T,T v 5 +5"), sep="; ")
    16 v T: 0 stand; T,T v 5: +5 split
    """

    row: Row
    """The hand."""
    upcard: int
    """The dealer's card, from 1 (an ace) to 10."""
    at: int
    """The lowest count at which `above` is played."""
    above: Action
    """The play from the index up."""
    below: Action | None = None
    """The play at lower counts, if the list says."""

    @property
    def cell(self) -> str:
        """The hand and the upcard, as in `16 v T`."""
        label = self.row.label
        hand = {Kind.HARD: label, Kind.SOFT: f"Soft {label}", Kind.PAIR: f"{label},{label}"}
        return f"{hand[self.row.kind]} v {RANK_NAMES[self.upcard - 1]}"

    def __str__(self) -> str:
        plays = f"{self.below} {self.above}" if self.below else self.above
        return f"{self.cell}: {f'{self.at:+}' if self.at else 0} {plays}"


def read_indices(text: str) -> list[Listed]:
    """Return the indices in `text`, which has one on a line. Headings and insurance are passed."""
    found, surrenders = [], False
    for part in _BETWEEN.split(plain(text).translate(_SIGNS).lower()):
        line = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", part.strip())
        bare = _TITLES.sub("", line).strip(" \t:")
        cell = _CELL.search(bare) or _COLUMNS.match(bare)
        if bare != line or not cell:
            said = (follow for words, follow in _HEADINGS.items() if re.search(words, line))
            surrenders = next(said, surrenders)
        if cell:
            found.append(_listed(cell, surrenders, line[:40]))
        elif re.search(r"\d", bare) and "insur" not in bare:
            raise InvalidIndices("index_unreadable", text=line[:40])
    return found


def _listed(cell: re.Match[str], surrenders: bool, shown: str) -> Listed:
    """Return the index on the line of `cell`, which may be among a list's `surrenders`."""
    before, after = cell.string[: cell.start()], cell.string[cell.end() :]
    count = _COUNT.search(after)
    if not count or _CELL.search(after):
        raise InvalidIndices("index_unreadable", text=shown)
    try:
        index = read_whole(count["count"])
    except InvalidNumber:
        raise InvalidIndices("index_not_whole", text=shown) from None
    index += bool(count["over"] or count["to"] or count["or_less"])
    if index not in COUNT_RANGE:
        raise InvalidIndices("index_out_of_range", text=shown, most=COUNT_RANGE[-1])

    row, upcard = _row(cell, shown), _points(cell["upcard"])
    usual = SURRENDER if surrenders else _usual_play(row, upcard)
    plays = [_LETTERS.get(word) or Action(word) for word in _PLAYS.findall(f"{before} {after}")]
    plays = list(dict.fromkeys(plays))
    below, above = None, plays[0] if plays else usual
    if count["to"] or count["under"] or count["or_less"]:
        # The play that is named first is the one for the lower counts.
        below, above = plays[0] if plays else None, plays[1] if plays[1:] else usual
    elif columns := _BELOW_AND_ABOVE.match(after, count.end()):
        below, above = map(Action, columns.groups())
    elif plays[1:]:
        hit_last = plays[1] is HIT and re.search(r"\b(?:hit|h\b)", after[count.end() :])
        if above is HIT or not (hit_last or re.search(_OTHERWISE.format(plays[1]), cell.string)):
            raise InvalidIndices("index_unclear", text=shown)
        below = None if plays[1] is HIT else plays[1]
    if above is below or (above is HIT and not below):
        raise InvalidIndices("index_unclear", text=shown)
    if SPLIT in (below, above) and row.kind is not Kind.PAIR:
        raise InvalidIndices("index_splits_no_pair", text=shown)
    return Listed(row, upcard, index, above, below)


def _row(cell: re.Match[str], shown: str) -> Row:
    """Return the row of the chart for the hand in `cell`."""
    if rank := cell["pair"] or cell["plural"]:
        return PAIR_ROWS[_points(rank)]
    if cell["first"]:
        low, high = sorted(map(_points, cell.group("first", "second")))
        if low == high:
            return PAIR_ROWS[low]
        return SOFT_ROWS[high + 11] if low == 1 else HARD_ROWS[low + high]
    row = (SOFT_ROWS if cell["soft"] else HARD_ROWS).get(int(cell["total"]))
    if not row:
        raise InvalidIndices("index_unreadable", text=shown)
    return row


def _points(rank: str) -> int:
    return int(rank) if rank.isdigit() else 1 if rank.startswith("a") else 10


def _usual_play(row: Row, upcard: int) -> Action:
    """Return the play that published lists mean, where they name none."""
    if row.kind is Kind.PAIR:
        return DOUBLE if row.number == 5 else SPLIT
    if row.kind is Kind.SOFT:
        return DOUBLE if 2 <= upcard <= 8 else STAND
    return DOUBLE if row.number <= 11 else STAND
