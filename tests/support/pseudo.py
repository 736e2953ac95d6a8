"""A made-up language: English in Greek letters, a third longer. Any Latin word is untranslated.

It goes by Greek's code, so that Django's own messages and the months are in those letters too.
"""

import re
from functools import cache
from io import BytesIO
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.pofile import write_po
from bs4 import Comment, Doctype

from gameplay.counting import COUNTS
from tables.languages import extraction
from tables.languages.catalogues import MARKUP, PLACE, forms

CODE = "el"
LETTERS = str.maketrans(ascii_letters, "αβςδεφγηιϊκλμνοπθρστυϋωχψζΑΒΞΔΕΦΓΗΙΪΚΛΜΝΟΠΘΡΣΤΥΫΩΧΨΖ")
KEPT = re.compile(rf"({PLACE.pattern}|{MARKUP.pattern}|&\w+;)")
SPOKEN = ("aria-label", "aria-description", "aria-valuetext", "alt", "title", "placeholder")
NEVER_TRANSLATED = " ".join(["Blackjack English", *(count.title for count in COUNTS.values())])


def disguise(text):
    letters = 0

    def longer(letter):
        nonlocal letters
        letters += 1
        return letter[0].translate(LETTERS) * (1 if letters % 3 else 2)

    parts = KEPT.split(text)
    parts[::2] = [re.sub("[A-Za-z]", longer, part) for part in parts[::2]]
    return "".join(parts)


@cache
def catalogue():
    """The bytes of its `.po` file."""
    made, file = Catalog(CODE, fuzzy=False), BytesIO()
    for message in extraction.english():
        if message.id:
            texts = tuple(map(disguise, forms(message.id)))
            string = texts if message.pluralizable else texts[0]
            made.add(message.id, string, message.locations, context=message.context)
    write_po(file, made, include_lineno=False)
    return file.getvalue()


def install(data_folder):
    """Add the language to the site whose data is in `data_folder`, as a host would add one."""
    file = data_folder / f"languages/{CODE}.po"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(catalogue())
    return file


def texts(soup):
    """All that the page `soup` shows, tells a screen reader, or gives its scripts to say."""
    for tag in soup.find_all("wbr"):  # It parts an address, which is then no word.
        tag.decompose()
    soup.smooth()
    for tag in soup.find_all():
        if tag.name in ("code", "script", "style") or _is_foreign(tag):
            continue
        own = tag.find_all(string=True, recursive=False)
        yield from (text for text in own if not isinstance(text, Comment | Doctype))
        yield from (tag[name] for name in SPOKEN if tag.has_attr(name))
        for name, value in tag.attrs.items():
            if name.startswith("data-") and re.match(r"[A-Z][a-z]+\b|.*[a-z] [a-z]+\.", value):
                yield from () if name in ("data-key", "data-asks") else [value]


def untranslated(soup, typed=""):
    """The texts of `soup` with a Latin word that is no name, no address and nothing `typed`."""
    known = set(re.findall("[A-Za-z]+", f"{NEVER_TRANSLATED} {typed}"))
    return [
        " ".join(text.split())
        for text in texts(soup)
        if set(re.findall("[A-Za-z][a-z]+", re.sub(r"\S+(/|\.\w)\S*", "", text))) - known
    ]


def _is_foreign(tag):
    return any(
        one.get("translate") == "no" or one.get("lang", CODE) != CODE for one in (tag, *tag.parents)
    )
