"""The lab's settings as each language types them.

The engine reads English, and so does an address, unless it names the language that it was typed
in. The form shows the settings in the reader's language, and reads them as it shows them.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import override, pgettext_lazy

from gameplay import Action, BlackjackError
from gameplay.lab.index_sets import parse_indices
from gameplay.numbers import plain
from tables.common.fields import parsed
from tables.common.language import ENGLISH, Words, decimal_mark, say
from tables.display import wording
from tables.display.names import KEYS

TYPED_IN = "typed_in"
"""What an address calls the language of its settings."""
NUMBERS = ("max_bet", "top", "unit", "bankroll", "pace", "hours", "spread", "risk")
WORDS = Words(
    {
        # Translators: Each message of the context "typed" is a word that the lab reads in a
        # bankroll, a bet ramp or a list of indices. Give every way in which people may type it,
        # with commas between, and first the one that the site should write.
        "units": pgettext_lazy("typed", "units"),
        "dollars": pgettext_lazy("typed", "dollars"),
        "chips": pgettext_lazy("typed", "chips"),
        # Translators: Thousands, as in 10k.
        "k": pgettext_lazy("typed", "k"),
        "true count": pgettext_lazy("typed", "true count"),
        "bet": pgettext_lazy("typed", "bet"),
        "sit out": pgettext_lazy("typed", "sit out"),
        # Translators: As in "+2 to +3".
        "to": pgettext_lazy("typed", "to"),
        "from": pgettext_lazy("typed", "from"),
        "up to": pgettext_lazy("typed", "up to"),
        "below": pgettext_lazy("typed", "below"),
        "above": pgettext_lazy("typed", "above"),
        "or less": pgettext_lazy("typed", "or less"),
        "or more": pgettext_lazy("typed", "or more"),
        "hit": pgettext_lazy("typed", "hit"),
        "stand": pgettext_lazy("typed", "stand"),
        "double": pgettext_lazy("typed", "double"),
        "split": pgettext_lazy("typed", "split"),
        "surrender": pgettext_lazy("typed", "surrender"),
        "against": pgettext_lazy("typed", "against"),
        "hard": pgettext_lazy("typed", "hard"),
        "soft": pgettext_lazy("typed", "soft"),
        "pair of": pgettext_lazy("typed", "pair of"),
        "ace": pgettext_lazy("typed", "ace"),
        "aces": pgettext_lazy("typed", "aces"),
        "tens": pgettext_lazy("typed", "tens"),
        "insurance": pgettext_lazy("typed", "insurance"),
        "illustrious 18": pgettext_lazy("typed", "illustrious 18"),
    }
)
_RANGES = ("up to", "below", "above", "or less", "or more")
_HANDS = ("against", "hard", "soft", "pair of", "ace", "aces", "tens")
WORDS_IN = {
    "bankroll": ("units", "dollars", "chips", "k"),
    "ramp": ("units", "dollars", "true count", "bet", "sit out", "to", "from", *_RANGES),
    "index_list": (*Action, *_HANDS, *_RANGES, "insurance", "illustrious 18"),
}
"""By field, since a word can mean one thing in a ramp and another in a list."""

_T = TypeVar("_T")


def retyped(settings: Mapping[str, Any], source: str, target: str) -> dict[str, Any]:
    """Return `settings`, which are in the language `source`, as `target` would type them."""
    if source == target:
        return dict(settings.items())
    with override(source):
        english = {name: _marks(name, in_english(name, text)) for name, text in settings.items()}
    if target == ENGLISH:
        return english
    with override(target):
        return {name: _marks(name, _from_english(name, text)) for name, text in english.items()}


def read(field: str, parse: Callable[[str], _T], text: str) -> _T:
    """Return what `parse` makes of the `text` in `field`. Its refusal becomes the field's error."""

    def parse_english(english: str) -> _T:
        try:
            return parse(english)
        except BlackjackError as error:
            if english != text and "text" in error.figures:
                error.figures["text"] = own_words(field, error.figures["text"])
            raise

    return parsed(parse_english, in_english(field, text))


def in_english(field: str, text: str) -> str:
    """Return the `text` in `field` with the engine's words for those of the reader's language."""
    english = {own: word for word in WORDS_IN.get(field, ()) for own in _forms(word) if own != word}
    if not english:
        return text
    # A language may say "18 soft", where the engine takes the adjective first.
    return re.sub(r"\b(\d+) (soft|hard)(?= v| against|\t)", r"\2 \1", _swap(text, english))


def own_words(field: str, text: str) -> str:
    """Return the English `text` in `field` with the words of the reader's language."""
    own = {word: _forms(word)[0] for word in WORDS_IN.get(field, ()) if _forms(word)[0] != word}
    if "soft" in own:
        text = re.sub(r"(?i)\bsoft (\d+)", lambda row: wording.holding(f"Soft {row[1]}"), text)
    return _swap(text, own)


def refuse_letters(index_list: str) -> None:
    """Refuse a move's letter that English has not, or has for another: S may stand or split."""
    own = {move: KEYS[move].lower() for move in Action}
    with override(ENGLISH):
        unclear = {letter for move, letter in own.items() if letter != KEYS[move].lower()}
    for letter in re.findall(r"(?<![\w'])[^\Watjqkv](?!\w)", plain(index_list).lower()):
        if letter in unclear:
            text = say(
                "The letter {letter} is not the same move in every language. "
                "Write the moves in full, such as 16 v 10: 0 stand.",
                letter=letter.upper(),
            )
            raise ValidationError(text)


def _from_english(field: str, text: str) -> str:
    if field == "index_list":
        with suppress(BlackjackError):  # Written out, so that no move is left as a letter.
            text = str(chosen) if (chosen := parse_indices(text)).listed else text
    return own_words(field, text)


def _marks(field: str, text: str) -> str:
    """Return `text` with its points and commas changed over, if the language has them so."""
    if field in NUMBERS and decimal_mark() == ",":
        return plain(text).translate(str.maketrans(".,", ",."))
    return text


def _forms(word: str) -> list[str]:
    return [form.strip() for form in WORDS[word].lower().split(",") if form.strip()] or [word]


def _swap(text: str, words: Mapping[str, str]) -> str:
    """Return `text` with each of `words` replaced, the longest first."""
    if not words:
        return text
    any_one = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    whole = rf"(?i)(?<![^\W\d])(?:{any_one})(?![^\W\d])"
    return re.sub(whole, lambda found: words.get(found[0].lower(), found[0]), text)
