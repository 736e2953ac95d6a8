"""The site's own settings, on a scratch folder and whatever the developer's environment says."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("BLACKJACK_")]:
    del os.environ[name]
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["BLACKJACK_DATA_DIR"] = tempfile.mkdtemp(prefix="blackjack-tests-")
atexit.register(shutil.rmtree, os.environ["BLACKJACK_DATA_DIR"], ignore_errors=True)

from blackjack_site.settings import *  # noqa: E402, F403
from blackjack_site.settings import DATA_DIR, DATABASES, PASSWORD_HASHERS  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Threads that race need a file, not Django's in-memory default.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # No test pulls the plug on this file, and real servers keep the site's own setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
WHITENOISE_AUTOREFRESH = True  # Or else each test's client would list every static file.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
