"""Finding the `.po` files, be they the site's own or the host's. The settings import this."""

from contextlib import suppress
from pathlib import Path

from babel import Locale, UnknownLocaleError
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language, to_locale


def find(*folders: Path) -> dict[str, list[Path]]:
    """Return the catalogues of each language in `folders`, in that order."""
    found: dict[str, list[Path]] = {}
    for file in (file for folder in folders for file in sorted(folder.glob("*.po"))):
        found.setdefault(to_language(file.stem), []).append(file)
    return found


def locale_of(file: Path) -> Locale:
    """Return the language that the catalogue `file` is named for. Raises if there is none."""
    if file.suffix == ".po":
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(to_locale(to_language(file.stem)))
    raise ImproperlyConfigured(f"Name {file} for its language, as fr.po or pt_BR.po is.")


def own_name(file: Path) -> str:
    """Return what the language of the catalogue `file` calls itself."""
    name = str(locale_of(file).display_name)
    return name[0].upper() + name[1:]
