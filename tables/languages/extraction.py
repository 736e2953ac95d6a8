"""Finding the site's English in its source, and bringing a catalogue up to date with it."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import write_po
from django.conf import settings

from gameplay import sentences
from tables.common import refusals
from tables.languages import catalogues

NOTE = "Translators:"
KEYWORDS = DEFAULT_KEYWORDS | {
    "say": None,
    "plural": (2, 3),
    "gettext_lazy": None,
    "gettext_noop": None,
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
}
JINJA = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}


def english() -> Catalog:
    """Return every message that the site has, each with the files that use it."""
    found = Catalog(project="Blackjack", fuzzy=False)
    for method, root, file in _sources():
        messages = extract_from_file(method, file, KEYWORDS, [NOTE], JINJA, strip_comment_tags=True)
        for _, text, notes, context in messages:
            place = file.relative_to(root).as_posix(), 0
            found.add(text, locations=[place], auto_comments=notes, context=context)
    for text in (*refusals.SENTENCES.values(), sentences.ON_LINE):
        found.add(text, locations=[("gameplay/sentences.py", 0)])
    return found


def update(file: Path, messages: Catalog) -> Catalog:
    """Give the catalogue in `file`, or a new one, today's `messages`. Return it."""
    catalogue = catalogues.read(file)
    catalogue.update(messages, update_creation_date=False)
    write(file, catalogue)
    return catalogue


def write(file: Path, catalogue: Catalog) -> None:
    """Save `catalogue` as `file`, without the line numbers that every edit would change."""
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
    for message in catalogue:
        if "%(" not in str(message.id):  # Babel takes the % of "5% of hands" for a place.
            message.flags.discard("python-format")
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as output:
        write_po(output, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def _sources() -> Iterator[tuple[str, Path, Path]]:
    """Yield how to read each file that can hold a message, where its name starts, and the file."""
    root = settings.PACKAGE_DIR.parent
    for package in ("blackjack_site", "tables"):
        yield from (("python", root, file) for file in sorted((root / package).rglob("*.py")))
    for file in sorted((settings.TEMPLATE_DIR / "templates").rglob("*.html")):
        yield "jinja2", settings.TEMPLATE_DIR, file
