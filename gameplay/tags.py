"""Reading a count's tags as people type them: ten in a row from the ace, or each by its rank."""

import re
from collections.abc import Iterable

from gameplay.cards import POINTS
from gameplay.errors import InvalidCount, InvalidNumber
from gameplay.numbers import plain, read_number
from gameplay.sight import RANK_NAMES

_WORD = re.compile(r"""[^\s;|"'“”()\[\]{}]+""")
_HEADING = re.compile(r"\b(?:card|rank|tag|value)s?\b:?|[\"'“”{}]", re.IGNORECASE)
_HALF = re.compile(r"[+-]?\d+,50*")
_RANK = r"(?:aces?|tens?|jacks?|queens?|kings?|10|[2-9atjqk])(?![a-z\d])"
_RANKS = re.compile(rf"({_RANK})(?:\s*(?:-|to)\s*({_RANK}))?", re.IGNORECASE)
_LABELLED = re.compile(
    rf"(?P<ranks>(?:{_RANKS.pattern}(?:[\s,/&]|and)*+)++)[:=]\s*"
    r"(?P<tag>[+-]?\s*[^\s,;|)]+(?:,[05]0*(?![^\s,;|)]|,\S|\s*[:=]))?)[\s,;|)]*",
    re.IGNORECASE,
)
_ORDER = "23456789TJQKA"


def read_tags(text: str) -> tuple[float, ...]:
    """Return the tags in `text`, from the ace to the ten, however many there are.

    >>> read_tags("2-6: +1, 7-9: 0, 10-A: -1")
    (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
    >>> read_tags("-1 0,5 1 1 1,5 1 ½ 0 -0,5 -1")[:5]
    (-1, 0.5, 1, 1, 1.5)
    """
    if bracketed := re.search(r"\([\d.]+\)", plain(text)):  # An accountant's negative number.
        raise InvalidCount("tag_not_a_number", text=bracketed[0][:20])
    text = _HEADING.sub(" ", plain(text)).strip(" \t\r\n(,;")
    if re.search("[:=]", text):
        return _by_rank(_labelled(text))
    words = _words(text)
    for cells in words, " ".join(words).replace(",", " ").split():
        half = len(cells) // 2
        # A spreadsheet's two rows, or its two columns.
        for ranks, tags in (cells[:half], cells[half:]), (cells[::2], cells[1::2]):
            named = all(re.fullmatch(_RANK, rank, re.IGNORECASE) for rank in ranks)
            if named and len(ranks) == len(tags) and len(cells) > len(RANK_NAMES):
                return _by_rank(zip(map(_rank, ranks), map(_tag, tags), strict=True))
    if len(words) > len(RANK_NAMES) and re.search(r",\d,5\b|\d,5,\S", text):
        raise InvalidCount("tags_unclear_commas")
    return tuple(map(_tag, words))


def _words(text: str) -> list[str]:
    """Return the words of `text`, where a comma parts two of them unless it is a decimal one."""
    words = [word.strip(",") for word in _WORD.findall(text) if word.strip(",")]
    if len(words) == len(RANK_NAMES) and all(word.count(",") < 2 for word in words):
        return words
    parts = ([word] if _HALF.fullmatch(word) else word.split(",") for word in words)
    return [word for part in parts for word in part if word]


def _labelled(text: str) -> Iterable[tuple[str, float]]:
    """Yield each rank that `text` labels, with its tag."""
    while text:
        match = _LABELLED.match(text)
        if not match:
            raise InvalidCount("tag_label_unreadable", text=text[:20])
        for first, last in _RANKS.findall(match["ranks"]):
            order = "A" + _ORDER[:-1] if _rank(first) == "A" else _ORDER
            low, high = sorted(order.index(_rank(rank)) for rank in (first, last or first))
            yield from ((rank, _tag(match["tag"])) for rank in order[low : high + 1])
        text = text[match.end() :]


def _by_rank(pairs: Iterable[tuple[str, float]]) -> tuple[float, ...]:
    """Return the tags of `pairs` of a rank and its tag, from the ace to the ten."""
    tags: dict[str, float] = {}
    for rank, tag in pairs:
        name = RANK_NAMES[POINTS[rank] - 1]
        if tags.setdefault(name, tag) != tag:
            raise InvalidCount("rank_with_two_tags", rank=name)
    for name in RANK_NAMES:
        if name not in tags:
            raise InvalidCount("rank_without_tag", rank=name)
    return tuple(tags[name] for name in RANK_NAMES)


def _rank(word: str) -> str:
    """Return the rank that `word` names: `10` and `tens` are T."""
    return word.replace("10", "T").lower()[0].upper()  # The kelvin sign is a K too.


def _tag(word: str) -> float:
    """Return the tag in `word`, as an `int` if it is whole."""
    try:
        tag = read_number(word)
    except InvalidNumber:
        raise InvalidCount("tag_not_a_number", text=word[:20]) from None
    return float(tag) if tag % 1 else int(tag)
