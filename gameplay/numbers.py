"""Reading numbers as people type and paste them. Every typed number is read here."""

import re
from fractions import Fraction

from gameplay.errors import InvalidNumber

MAX_LENGTH = 100

# Not Unicode's own folding, which would make 103 of 10³ and 11/2 of 1½.
_PLAIN: dict[int, str | int] = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # Full-width forms.
    **dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014\ufe63\u30fc"), "-"),
    **dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u061c\u202a\u202b\u202c\u2066\u2069"), ""),
    **str.maketrans("’\u066b\u066c\u066a\u3002\u3001", "'.'%.,"),
}
_PARTS = {"¼": Fraction(1, 4), "½": Fraction(1, 2), "¾": Fraction(3, 4)}
_NUMBER = re.compile(
    r"""(?P<sign>[+-]?)\s*
    (?P<whole>
        (?!0)\d{1,3}(?P<group>[,'_\s]|\.(?=\d{3}[.,]))(?:\d\d(?P=group))*\d{3}(?:(?P=group)\d{3})*
        | \d+ | (?=[.,]\d|[¼½¾])
    )
    (?:(?!(?P=group))(?P<mark>[.,])(?P<decimals>\d*) | \s*(?P<part>[¼½¾]))?""",
    re.VERBOSE,
)


def plain(text: str) -> str:
    """Return `text` with ASCII for full-width forms, dashes and spaces, and no invisible marks."""
    return text.translate(_PLAIN)


def read_number(text: str, unit: str = "", point: str = ".") -> Fraction:
    """Return the number in `text`, which may have the sign of its `unit` on either side.

    `point` is what the writer's language puts before decimals. It settles only what could be read
    in two ways.

    >>> [float(read_number(text)) for text in ("−2", "1,5", "-½", "1.000,25")]
    [-2.0, 1.5, -0.5, 1000.25]
    >>> read_number("1,500")
    Traceback (most recent call last):
    gameplay.errors.InvalidNumber: The comma in 1,500 could mark decimals or thousands. ...
    """
    number, match = _read(text, unit, point)
    if match["group"] == "," and len(re.findall("[.,]", match[0])) == 1:
        raise _unclear(",", text, point)
    return number


def read_whole(text: str, unit: str = "", point: str = ".") -> int:
    """Return the whole number in `text`. Before three digits, the mark that is not `point` is
    one of thousands.

    >>> [read_whole(text, "$") for text in ("$1,000", "1 000", "1.000,00 $")]
    [1000, 1000, 1000]
    >>> read_whole("1.000", point=",")
    1000
    """
    number, match = _read(text, unit, point)
    if len(match["decimals"] or "") == 3:
        raise _unclear(match["mark"], text, point)
    if number.denominator > 1:
        raise InvalidNumber("not_whole", text=text.strip())
    return int(number)


def _unclear(mark: str, text: str, point: str) -> InvalidNumber:
    """Return the refusal of `text`, for what in English would be its `mark`."""
    return InvalidNumber("unclear_point" if mark == point else "unclear_comma", text=text.strip())


def _read(text: str, unit: str, point: str) -> tuple[Fraction, re.Match[str]]:
    """Return the number in `text`, and how English would write it."""
    typed, sign = plain(text).strip(), re.escape(unit)
    if point == ",":
        typed = typed.translate(str.maketrans(".,", ",."))
    if len(typed) > MAX_LENGTH:
        raise InvalidNumber("too_long", most=MAX_LENGTH)
    match = _NUMBER.fullmatch(re.sub(rf"^([+-]?){sign}\s*|\s*{sign}$", r"\1", typed))
    if not match:
        raise InvalidNumber("not_a_number", text=text.strip()[:30])
    decimals = match["decimals"] or ""
    digits = re.sub(r"\D", "", match["whole"]) + decimals
    number = Fraction(int(digits or 0), 10 ** len(decimals)) + _PARTS.get(match["part"], 0)
    return -number if match["sign"] == "-" else number, match
