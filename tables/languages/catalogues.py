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
NUMBER = {"{n}", "{n:,}", "%(count)s"}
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
        if message.id and not message.fuzzy and (found := fault(message, forms(message.string))):
            yield f"line {message.lineno}: {found}"


def fault(message: Message, texts: list[str]) -> str:
    """Return what is wrong with `texts` as the forms of `message`, if anything is."""
    english = forms(message.id)
    places = [set(PLACE.findall(form)) for form in english]
    tags = [sorted(MARKUP.findall(form)) for form in english]
    # A template takes any text as a format and as markup, and Python as a format of its own.
    signs = '%<"' if any(file.endswith(".html") for file, _ in message.locations) else "{}"
    for number, text in enumerate(texts, 1):
        # Any form but the last may say "a round" for "1 round".
        needed = places[-1] if number == len(texts) else (places[0] & places[-1]) - NUMBER
        found, rest = set(PLACE.findall(text)), MARKUP.sub("", PLACE.sub("", text))
        if text and needed - found:
            return f"{text!r} lacks {' and '.join(sorted(needed - found))}"
        if unknown := found.difference(*places):
            return f"{text!r} has {' and '.join(sorted(unknown))}, which the English has not"
        if text and sorted(MARKUP.findall(text)) not in tags:
            return f"{text!r} does not have the same tags as the English"
        if loose := set(signs) & set(rest.replace("%%", "")):
            return f"{text!r} has a loose {min(loose)}. Write %% for %, &lt; for < and « » to quote"
    return ""


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return the one `text` of a message, or each of its plural forms."""
    return [text] if isinstance(text, str) else list(text or [""])


def _compile(source: Path, target: Path) -> None:
    catalogue = read(source)
    if first := next(faults(catalogue), None):
        raise ImproperlyConfigured(f"{source}, {first}.")
    with target.open("wb") as file:
        write_mo(file, catalogue)
