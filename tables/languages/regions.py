"""Regions that write numbers otherwise than their language does: Mexico has 1,000.5 for 1.000,5.

Such a reader is spoken to in a variant, such as `es-419`. Django gives it the catalogue of `es`,
and whatever is kept for each language is kept apart for it.
"""

from functools import cache

from babel.localedata import locale_identifiers
from babel.numbers import get_decimal_symbol
from django.conf import settings
from django.utils.translation import to_language, to_locale

from tables.common.language import ENGLISH


def variant(language: str, accepted: str) -> str:
    """Return the variant of `language` for a browser whose Accept-Language is `accepted`.

    A browser that does not list the language still has a region, as one of `en-US` has.
    """
    tags = [tag.partition(";")[0].strip().partition("-") for tag in accepted.lower().split(",")]
    for _, _, region in [tag for tag in tags if tag[0] == language] or tags:
        if (regional := f"{language}-{region}") in _regions(language):
            return _variant(language, regional)
    return language


def language_of(code: str) -> str:
    """Return the site's language that `code` is, or is a variant of."""
    return code if code in dict(settings.LANGUAGES) else code.partition("-")[0]


def is_spoken(code: str) -> bool:
    """Return whether any reader is spoken to in `code`."""
    language = language_of(code)
    return language in dict(settings.LANGUAGES) and code in (language, variant(language, code))


@cache
def _regions(language: str) -> list[str]:
    """Return the regional codes of `language`. English is written as the engine reads it."""
    codes = sorted(map(to_language, locale_identifiers()))
    return [code for code in codes if code.startswith(f"{language}-") and language != ENGLISH]


@cache
def _variant(language: str, regional: str) -> str:
    """Return one code for all regions with the marks of `regional`, as each costs memory."""
    spare = (code for code in _regions(language) if code not in dict(settings.LANGUAGES))
    alike = (code for code in (language, *spare) if _mark(code) == _mark(regional))
    return next(alike, language)


def _mark(code: str) -> str:
    return get_decimal_symbol(to_locale(code))
