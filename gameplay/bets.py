"""Reading a bet as people type it."""

import re

from gameplay.errors import IllegalBet

MAX_LENGTH = 30
_SIGNS = str.maketrans("−－＋＄．，", "--+$.,")  # noqa: RUF001
_AMOUNT = re.compile(
    r"""(?P<sign>[+-]?)
    (?P<dollars>(?!0)\d{1,3}(?P<group>[,'’\s])\d{3}(?:(?P=group)\d{3})*|\d+|(?=\.\d))
    (?:(?!(?P=group))(?P<mark>[.,])(?P<cents>\d*))?""",
    re.VERBOSE,
)


def parse_bet(text: str) -> int:
    """Return the whole dollars in `text`: ` 10 `, `$10` and `10.00` are 10, `1 000` is 1000."""
    text = text.strip()
    if not text:
        raise IllegalBet("The bet is empty. Enter an amount.")
    if len(text) > MAX_LENGTH:
        raise IllegalBet(f"A bet is at most {MAX_LENGTH} characters long.")
    match = _AMOUNT.fullmatch(re.sub(r"^([+-]?)\$\s*|\s*\$$", r"\1", text.translate(_SIGNS)))
    if not match:
        raise IllegalBet("That is not a number. Enter the bet in digits, such as 10.")
    sign, dollars, group, mark, cents = match.groups("")
    if len(cents) == 3:
        name = "point" if mark == "." else "comma"
        raise IllegalBet(f"{text} could mean dollars or thousands. Leave the {name} out.")
    if cents and int(cents):
        raise IllegalBet("A bet is a whole number of dollars, with no cents.")
    return int(sign + (dollars.replace(group, "") or "0"))
