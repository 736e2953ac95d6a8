"""Checking `.po` files, and compiling them for Django, so that a host needs no gettext tools."""

import re
from collections.abc import Iterator
from functools import cache
from io import StringIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_locale
from filelock import FileLock

from tables.languages.files import locale_of

PLACE = re.compile(r"%\(\w+\)\w|\{\w+[^{}]*\}")
"""Where a figure or a name goes: `%(name)s` from a template, and `{name}` from Python."""
NUMBER = {"{n}", "{n:,}", "%(count)s"}
MARKUP = re.compile(r"</?\w[^<>]*>")


@cache
def compile_all() -> None:
    """Compile each catalogue that has changed since the last start. Raises for a faulty one."""
    Path(settings.LOCALE_PATHS[0]).parent.mkdir(mode=0o700, exist_ok=True)
    for language, files in settings.CATALOGUES.items():
        folder = Path(settings.LOCALE_PATHS[0], to_locale(language), "LC_MESSAGES")
        folder.mkdir(parents=True, exist_ok=True)
        source, compiled_from = b"".join(map(Path.read_bytes, files)), folder / "source"
        with FileLock(folder / "lock"):
            if not compiled_from.exists() or compiled_from.read_bytes() != source:
                _compile(files, folder / "django.mo")
                compiled_from.write_bytes(source)


def read(file: Path) -> Catalog:
    """Return the catalogue in `file`, which is named for its language, or else an empty one."""
    locale = locale_of(file)
    if not file.exists():
        return Catalog(locale, header_comment="", project="Blackjack", version="", fuzzy=False)
    try:
        return read_po(StringIO(file.read_text("utf-8-sig")), locale, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise ImproperlyConfigured(
            f"{file} cannot be read: {error}. It must be a .po file in UTF-8."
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
    allowed = _signs(" ".join(english))
    for number, text in enumerate(texts, 1):
        # Any form but the last may say "a round" for "1 round".
        needed = places[-1] if number == len(texts) else (places[0] & places[-1]) - NUMBER
        found = set(PLACE.findall(text))
        if text and needed - found:
            return f"{text!r} lacks {' and '.join(sorted(needed - found))}"
        if unknown := found.difference(*places):
            return f"{text!r} has {' and '.join(sorted(unknown))}, which the English has not"
        if text and sorted(MARKUP.findall(text)) not in tags:
            return f"{text!r} does not have the same tags as the English"
        if loose := _signs(text) - allowed:
            return f"{text!r} has a loose {min(loose)}. Write %% for %, &lt; for < and « » to quote"
    return ""


def is_translated(message: Message) -> bool:
    """Return whether `message` has all of its forms, and is not marked as a guess."""
    return bool(message.id) and not message.fuzzy and all(forms(message.string))


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return the one `text` of a message, or each of its plural forms."""
    return [text] if isinstance(text, str) else list(text or [""])


def _signs(text: str) -> set[str]:
    """Return the signs in `text` that a format or a page would act on, outside places and tags."""
    return set('%<"{}') & set(MARKUP.sub("", PLACE.sub("", text)).replace("%%", ""))


def _compile(files: list[Path], target: Path) -> None:
    """Write `target` from `files`, of which a later one corrects an earlier."""
    merged, *corrections = map(_read_sound, files)
    for catalogue in corrections:
        for message in filter(is_translated, catalogue):
            merged.delete(message.id, message.context)
            merged[message.id] = message
    with target.open("wb") as output:
        write_mo(output, merged)


def _read_sound(file: Path) -> Catalog:
    catalogue = read(file)
    if first := next(faults(catalogue), None):
        raise ImproperlyConfigured(f"{file}, {first}.")
    return catalogue
