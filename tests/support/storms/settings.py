"""The site's own settings, but that a restart need not compile its templates again."""

from jinja2 import FileSystemBytecodeCache

from blackjack_site.settings import *  # noqa: F403
from blackjack_site.settings import DATA_DIR, TEMPLATES

_folder = DATA_DIR / "templates"
_folder.mkdir(parents=True, exist_ok=True)
TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(str(_folder))
