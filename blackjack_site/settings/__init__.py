"""Django's settings. Hosts change them through the environment: see docs/hosting.md."""

from pathlib import Path

from blackjack_site import environment as env
from blackjack_site.settings.accounts import *  # noqa: F403
from blackjack_site.settings.serving import *  # noqa: F403
from tables.languages.files import find, own_name

PACKAGE_DIR = Path(__file__).resolve().parents[1]
DATA_DIR = env.data_dir(PACKAGE_DIR.parent)
SECRET_KEY = env.secret_key(DATA_DIR)
KEY_IS_GENERATED = not env.text("BLACKJACK_SECRET_KEY")
DEBUG = env.choice("BLACKJACK_DEBUG", "0", "1") == "1"
DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STACKED_DECK = env.text("BLACKJACK_STACKED_DECK")
SIGNUP, INVITATION_CODE = env.signup()
TIME_ZONE = env.time_zone()

LANGUAGE_CODE = "en"
CATALOGUES = find(PACKAGE_DIR.parent / "tables/languages", DATA_DIR / "languages")
LANGUAGES = [("en", "English")]
LANGUAGES += [(code, own_name(files[0])) for code, files in CATALOGUES.items()]
LOCALE_PATHS = [DATA_DIR / "languages/compiled"]

INSTALLED_APPS = [
    "gameplay",
    "tables",
    "whitenoise.runserver_nostatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]
ROOT_URLCONF = "blackjack_site.urls"
WSGI_APPLICATION = "blackjack_site.wsgi.application"

# Pages are Jinja, which renders a table several times faster. The admin needs Django's engine.
# A wheel carries the templates inside this package; a clone has them beside it.
TEMPLATE_DIR = next(d for d in (PACKAGE_DIR, PACKAGE_DIR.parent) if (d / "templates").is_dir())
TEMPLATES = [
    {
        "NAME": "jinja2",
        "BACKEND": "blackjack_site.templating.InEachLanguage",
        "DIRS": [TEMPLATE_DIR / "templates"],
        "OPTIONS": {"environment": "blackjack_site.templating.environment"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# Files are served from the apps themselves, so there is no collectstatic step to forget.
STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "blackjack_site.staticfiles.VersionedStorage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600
