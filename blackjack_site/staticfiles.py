"""Addresses for static files that change when the files do, so browsers may keep them for good."""

from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """Adds a digest of each file to its address."""

    def url(self, name: str | None) -> str:
        """Return the address of the static file `name`."""
        return super().url(name) + _version(name)


@lru_cache(maxsize=512)
def _version(name: str) -> str:
    found = finders.find(name)
    if not (found and Path(found).is_file()):
        return ""
    return "?v=" + sha256(Path(found).read_bytes()).hexdigest()[:8]
