"""Reading a bet as people type it."""

import re

from gameplay.errors import IllegalBet

MAX_LENGTH = 30
_SIGNS = str.maketrans("−－＋＄．，", "--+$.,")  # noqa: RUF001
_AMOUNT = re.compile(r"([+-]?)(\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:([.,])(\d*))?")


def parse_bet(text: str) -> int:
    """Return the whole dollars in `text`: ` 10 `, `$10` and `10.00` are all 10."""
    text = text.strip()
    if not text:
        raise IllegalBet("The bet is empty. Enter an amount.")
    if len(text) > MAX_LENGTH:
        raise IllegalBet(f"A bet is at most {MAX_LENGTH} characters long.")
    match = _AMOUNT.fullmatch(re.sub(r"^([+-]?)\$\s*|\s*\$$", r"\1", text.translate(_SIGNS)))
    if not match:
        raise IllegalBet("That is not a number. Enter the bet in digits, such as 10.")
    sign, dollars, mark, cents = match.groups("")
    if len(cents) == 3 and mark == ".":
        raise IllegalBet(f"{text} could mean dollars or thousands. Leave the point out.")
    if cents and int(cents):
        raise IllegalBet("A bet is a whole number of dollars, with no cents.")
    return int(sign + (dollars.replace(",", "") or "0"))
