"""Reading a bet as people type it."""

from gameplay.errors import IllegalBet, InvalidNumber
from gameplay.numbers import read_whole

MAX_LENGTH = 30


def parse_bet(text: str, point: str = ".") -> int:
    """Return the whole dollars in `text`: ` 10 `, `$10` and `10.00` are 10, `1 000` is 1000.

    `point` is what the writer's language puts before decimals.
    """
    text = text.strip()
    if not text:
        raise IllegalBet("bet_empty")
    if len(text) > MAX_LENGTH:
        raise IllegalBet("bet_too_long", most=MAX_LENGTH)
    try:
        return read_whole(text, "$", point)
    except InvalidNumber as error:
        raise IllegalBet(f"bet_{error.code}", **error.figures) from None
