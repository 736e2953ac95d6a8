"""Django's settings. Hosts change them through the environment: see docs/hosting.md."""

from datetime import timedelta
from pathlib import Path

from csp.constants import NONE, SELF

from blackjack_site import environment as env

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = env.data_dir(PACKAGE_DIR.parent)
SECRET_KEY = env.secret_key(DATA_DIR)
DEBUG = env.choice("BLACKJACK_DEBUG", "0", "1") == "1"
DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STACKED_DECK = env.text("BLACKJACK_STACKED_DECK")
SIGNUP, INVITATION_CODE = env.signup()
TIME_ZONE = env.time_zone()
USE_I18N = False

INSTALLED_APPS = [
    "gameplay",
    "tables",
    "whitenoise.runserver_nostatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "blackjack_site.middleware.trust_proxies",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "blackjack_site.middleware.keep_private",
    "blackjack_site.middleware.limit_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "blackjack_site.middleware.RequireLogin",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "blackjack_site.urls"
WSGI_APPLICATION = "blackjack_site.wsgi.application"

# Pages are Jinja, which renders a table several times faster. The admin needs Django's engine.
# A wheel carries the templates inside this package; a clone has them beside it.
TEMPLATE_DIR = next(d for d in (PACKAGE_DIR, PACKAGE_DIR.parent) if (d / "templates").is_dir())
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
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

# Accounts
AUTH_USER_MODEL = "tables.Player"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "tables.accounts.backends.PlayerBackend",
]
PASSWORD_HASHERS = ["tables.accounts.backends.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "tables.accounts.backends"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"

AXES_FAILURE_LIMIT = 6
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "tables.accounts.lockout.guessed_name"
AXES_LOCKOUT_TEMPLATE = "errors/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# The network. `serve` sets BLACKJACK_HOSTS when it listens beyond this machine.
PUBLIC_URL = env.public_url()
HTTPS = PUBLIC_URL is not None and PUBLIC_URL.scheme == "https"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.text("BLACKJACK_HOSTS").split()]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(PUBLIC_URL.netloc.removesuffix(f":{PUBLIC_URL.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
PROXIES = env.proxies(default="127.0.0.1, ::1" if HTTPS else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
if PUBLIC_URL and HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind the host's other sites: not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "blackjack_site.errors.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
FILE_UPLOAD_HANDLERS: list[str] = []

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "blackjack_site.logs.Discreet",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
