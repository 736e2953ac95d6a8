"""The languages: English, and one for each `.po` file, be it the site's own or the host's."""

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


def own_name(file: Path) -> str:
    """Return what the language of the catalogue `file` calls itself."""
    try:
        name = str(Locale.parse(to_locale(to_language(file.stem))).display_name)
    except (UnknownLocaleError, ValueError):
        raise ImproperlyConfigured(
            f"Name {file} for its language, as fr.po or pt_BR.po is."
        ) from None
    return name[0].upper() + name[1:]
