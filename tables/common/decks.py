"""Reading a stacked deck from a file."""

import os
from pathlib import Path

from gameplay import InvalidCards, Shoe
from gameplay.cards import parse_deck

MAX_BYTES = 64 * 1024


def read_shoe(file: str, decks: int) -> Shoe:
    """Return a shoe of `decks` stacked from `file`. Raises `InvalidCards` with the cause."""
    path = Path(os.path.expanduser(file))  # noqa: PTH111 - Path's own raises on an unknown user.
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InvalidCards(f"It is too large: the limit is {MAX_BYTES // 1024} KB.")
        if not (cards := parse_deck(data.decode("utf-8-sig"), decks)):
            raise InvalidCards("It names no cards.")
    except OSError as error:
        cause = f"{error.strerror}."
    except UnicodeDecodeError:
        cause = "It is not UTF-8 text. Save it again as UTF-8."
    except InvalidCards as error:
        cause = str(error)
    else:
        return Shoe.stacked(cards, decks)
    raise InvalidCards(f"The stacked deck {path.name[:80]} cannot be used. {cause}")
