"""Reading a stacked deck from a file."""

import os
from pathlib import Path

from django.conf import settings

from gameplay import InvalidCards, Shoe
from gameplay.cards import parse_deck
from tables.common.language import say
from tables.common.refusals import Refused, sentence

MAX_BYTES = 64 * 1024


def site_shoe(decks: int) -> Shoe | None:
    """Return a shoe of `decks` for a new table, if the site is set to stack them."""
    return read_shoe(settings.STACKED_DECK, decks) if settings.STACKED_DECK else None


def read_shoe(file: str, decks: int) -> Shoe:
    """Return a shoe of `decks` stacked from `file`. Raises `Refused` with the cause."""
    path = Path(os.path.expanduser(file))  # noqa: PTH111 - Path's own raises on an unknown user.
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            cause = say("It is too large: the limit is {size} KB.", size=MAX_BYTES // 1024)
        elif cards := parse_deck(data.decode("utf-8-sig"), decks):
            return Shoe.stacked(cards, decks)
        else:
            cause = say("It names no cards.")
    except OSError as error:
        cause = f"{error.strerror}."
    except UnicodeDecodeError:
        cause = say("It is not UTF-8 text. Save it again as UTF-8.")
    except InvalidCards as error:
        cause = sentence(error)
    raise Refused(
        say("The stacked deck {file} cannot be used. {cause}", file=path.name[:80], cause=cause)
    )
