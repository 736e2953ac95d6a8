"""What a name may be, and when two names are the same."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_noop

MAX_NAME = 30
MAX_KEY = 4 * MAX_NAME
MAX_READ = 2000
"""How much of a name or a code is read. Unicode can spell one character out in eighteen."""
FORMER_PLAYER = gettext_noop("A former player")
"""Stands for a deleted account. No account's name has spaces, and a guest's is marked."""
NAMELESS_GUEST = gettext_noop("Guest {number}")

# Vowel signs are marks, and Persian and Sinhala need a joiner inside some words.
_ACCOUNT = regex.compile(r"(?!\p{M})[\p{L}\p{M}\p{N}_.@+-]+(?:[\u200c\u200d][\p{L}\p{M}]+)*")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
# Keyboards and contact lists add these unseen. Pages set each name's direction themselves.
_DIRECTION_MARK = regex.compile(r"(?!\u202e)[\p{Bidi_Control}\ufeff]")
# Symbols that are drawn as nothing, such as the Braille cell with no dots.
_BLANK = regex.compile(r"[\u2800\ufffc\U0001d159]")
_INK = regex.compile(r"(?![\U00013441\U00013442])[\p{L}\p{N}\p{P}\p{S}]")
_SMEARED = regex.compile(r"\p{M}{5}")
_NAMELESS = regex.compile(NAMELESS_GUEST.format(number="([0-9]+)"))
# Half-width voicing signs become marks too.
_HEAP_OF_MARKS = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")


def normalised(form: Literal["NFC", "NFKC", "NFKD"], typed: str) -> str:
    """Return `typed` in Unicode's `form`, with no more than 30 marks on a letter.

    No script has more. Sorting thousands would take seconds, and hold up every other thread.
    """
    return unicodedata.normalize(form, _HEAP_OF_MARKS.sub(r"\1", typed))


def tidy_name(typed: str) -> str:
    """Return the name `typed`, with single spaces and each accent joined to its letter."""
    words = _BLANK.sub(" ", _DIRECTION_MARK.sub("", typed)).split()
    return normalised("NFC", " ".join(words))


def person(name: str) -> str:
    """Return the stored `name` as a page shows it. The two that the site gives are translated."""
    if name == FORMER_PLAYER:
        return gettext(name)
    nameless = _NAMELESS.fullmatch(name)
    return gettext(NAMELESS_GUEST).format(number=nameless[1]) if nameless else name


def marked(name: str, is_guest: bool) -> str:
    """Return `name` as a page shows it, marked if it `is_guest` so as to pass for no account's."""
    return gettext("{name} (guest)").format(name=person(name)) if is_guest else person(name)


def marks_guests(company: Iterable[tuple[int | None, bool]]) -> bool:
    """Return whether guests are marked in `company`: only if one could be taken for an account.

    Each is a player's key and whether they are a guest. A computer or a deleted player has no key.
    A name that stands alone, as a host's does in an invitation, is always marked.
    """
    return any(player_id and not is_guest for player_id, is_guest in company)


def caseless(name: str) -> str:
    """Return `name` without letter case. SQLite can fold only ASCII letters."""
    return normalised("NFKC", name[:MAX_READ]).casefold()


def name_key(name: str) -> str:
    """Return what every spelling of `name` has in common. Turkish pairs I and i in its own way."""
    shown = " ".join(_INVISIBLE.sub("", caseless(name)).split())
    return shown.replace("i\u0307", "i").replace("\u0131", "i")


def validate_guest_name(name: str) -> None:
    """Refuse a `name` that cannot be seen, or that would disturb the text around it."""
    if _CONTROL.search(name) or _SMEARED.search(name) or not _INK.search(_INVISIBLE.sub("", name)):
        raise ValidationError(
            gettext("That name cannot be shown. Use letters, digits or punctuation.")
        )
    if len(name_key(name)) > MAX_KEY:
        raise ValidationError(gettext("That name is too long."))


def validate_account_name(name: str) -> None:
    """Refuse a `name` that is not one word, in any script."""
    if not _ACCOUNT.fullmatch(normalised("NFKC", name)):
        raise ValidationError(
            gettext("A name can have letters, digits and . _ - + @ but no spaces.")
        )
    validate_guest_name(name)


def as_account_name(name: str) -> str:
    """Return a guest's `name` without the spaces and punctuation that an account's cannot have."""
    return "".join(_ACCOUNT.findall(name))
