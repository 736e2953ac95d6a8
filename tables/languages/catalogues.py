"""Checking `.po` files, and compiling them for Django, so that a host needs no gettext tools."""

import re
from collections.abc import Iterator
from functools import cache
from io import StringIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language, to_locale
from filelock import FileLock

PLACE = re.compile(r"%\(\w+\)\w|\{\w+[^{}]*\}")
"""Where a figure or a name goes: `%(name)s` from a template, and `{name}` from Python."""
MARKUP = re.compile(r"</?\w[^<>]*>")


@cache
def compile_all() -> None:
    """Compile each catalogue that has changed since the last start. Raises for a faulty one."""
    for language, source in settings.CATALOGUES.items():
        folder = Path(settings.LOCALE_PATHS[0], to_locale(language), "LC_MESSAGES")
        folder.mkdir(parents=True, exist_ok=True)
        compiled_from = folder / "django.po"
        with FileLock(folder / "lock"):
            if not compiled_from.exists() or compiled_from.read_bytes() != source.read_bytes():
                _compile(source, folder / "django.mo")
                compiled_from.write_bytes(source.read_bytes())


def read(file: Path) -> Catalog:
    """Return the catalogue in `file`, which is named for its language, or else an empty one."""
    try:
        locale = Locale.parse(to_locale(to_language(file.stem)))
        if not file.exists():
            return Catalog(locale, header_comment="", project="Blackjack", version="", fuzzy=False)
        return read_po(StringIO(file.read_text("utf-8-sig")), locale, abort_invalid=True)
    except (PoFileError, UnknownLocaleError, ValueError) as error:
        raise ImproperlyConfigured(
            f"{file} cannot be read: {error}. It must be a .po file in UTF-8, "
            "named for its language as fr.po or pt_BR.po is."
        ) from None


def faults(catalogue: Catalog) -> Iterator[str]:
    """Yield what is wrong with each translation that could break a page."""
    for message in catalogue:
        if message.id and not message.fuzzy:
            english = forms(message.id)
            for text in filter(None, forms(message.string)):
                if fault := _fault(message, english, text):
                    yield f"line {message.lineno}: {text!r} {fault}"


def _fault(message: Message, english: list[str], text: str) -> str:
    places = [set(PLACE.findall(form)) for form in english]
    # One language says "a round" where another says "1 round".
    needed = {p for p in places[-1] if not (message.pluralizable and re.match(r"(\{|%\()n\b", p))}
    found = set(PLACE.findall(text))
    if missing := needed - found:
        return f"lacks {' and '.join(sorted(missing))}"
    if unknown := found.difference(*places):
        return f"has {' and '.join(sorted(unknown))}, which the English has not"
    if sorted(MARKUP.findall(text)) not in [sorted(MARKUP.findall(form)) for form in english]:
        return "does not have the same tags as the English"
    loose = MARKUP.sub("", PLACE.sub("", text)).replace("%%", "")
    # A template takes any text as a format and as markup, and Python only if it has places.
    from_template = any(file.endswith(".html") for file, _ in message.locations)
    for sign in "{}" if not from_template else '%<"':
        if sign in loose:
            return f"has a loose {sign}. Write %% for a percent sign, &lt; for < and « » to quote"
    return ""


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return the one `text` of a message, or each of its plural forms."""
    return [text] if isinstance(text, str) else list(text or [""])


def _compile(source: Path, target: Path) -> None:
    catalogue = read(source)
    if fault := next(faults(catalogue), None):
        raise ImproperlyConfigured(f"{source}, {fault}.")
    with target.open("wb") as file:
        write_mo(file, catalogue)
