"""Sentences and figures in the reader's language. Away from a request, that is English."""

from collections.abc import Iterator, Mapping
from functools import cache
from string import Formatter
from typing import Any

from django.utils.translation import get_language, gettext, ngettext, to_locale

ENGLISH = "en"


class Words(Mapping[Any, str]):
    """A table of lazy texts, which gives each as a plain string in the language being spoken."""

    def __init__(self, texts: Mapping[Any, object]) -> None:
        """Look `texts` up."""
        self._texts = texts

    def __getitem__(self, key: Any) -> str:
        return str(self._texts[key])

    def __iter__(self) -> Iterator[Any]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def __repr__(self) -> str:
        return f"Words({dict(self)})"


def say(text: str, /, **figures: object) -> str:
    """Return the whole `text` translated, with `figures` in its places, as `str.format` puts them.

    Numbers take the language's marks: `say("Over {n:,} rounds", n=1500)`.
    """
    return fill(gettext(text), **figures) if figures else gettext(text)


def plural(n: float, one: str, many: str, /, **figures: object) -> str:
    """Return the whole text for `n` things, with `{n}` and `figures` filled in."""
    # Catalogues have forms for whole numbers only, and a fraction goes with the many.
    return fill(ngettext(one, many, 10 if n % 1 else int(abs(n))), n=n, **figures)


def fill(text: str, /, **figures: object) -> str:
    """Return `text`, which is translated already, with `figures` in its places."""
    return _FILLER.vformat(text, (), figures)


def figure(number: float, spec: str = "") -> str:
    """Return `format(number, spec)` with the language's marks: `1.234,5` or `0,5 %` in Spanish."""
    text = format(number, spec)
    if text.isdecimal():
        return text
    marks, percent = _marks(get_language())
    text = text.translate(marks)
    return percent.replace("0", text[:-1]) if text.endswith("%") else text


def decimal_mark() -> str:
    """Return what the language writes before decimals, as the engine's readers take it."""
    return "," if figure(0.5) == "0,5" else "."


class _Filler(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        text = super().convert_field(value, conversion)
        if conversion == "r" and text.startswith("'"):
            # Translators: The quotation marks round what someone typed, wherever {text!r} stands.
            return gettext("'{text}'").format(text=text[1:-1])
        return text

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, int | float):
            return figure(value, format_spec)
        return format(value, format_spec)


_FILLER = _Filler()


@cache
def _marks(language: str | None) -> tuple[dict[int, str], str]:
    """Return what `language` has for Python's point and comma, and how it writes 0%."""
    if language is None or language.startswith(ENGLISH):
        return {}, "0%"
    from babel import numbers  # Commands speak English, and start sooner without it.

    locale = to_locale(language)
    marks = {".": numbers.get_decimal_symbol(locale), ",": numbers.get_group_symbol(locale)}
    return str.maketrans(marks), numbers.format_percent(0, locale=locale)
