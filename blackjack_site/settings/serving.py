"""The settings for serving: the middleware, the network and the log."""

from csp.constants import NONE, SELF

from blackjack_site import environment as env

MIDDLEWARE = [
    "blackjack_site.middleware.trust_proxies",
    "blackjack_site.middleware.admit_health_checks",
    "blackjack_site.staticfiles.recheck_unversioned",
    "django.middleware.security.SecurityMiddleware",
    "blackjack_site.staticfiles.compress",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "blackjack_site.middleware.keep_private",
    "tables.languages.middleware.Interpreter",
    "blackjack_site.middleware.limit_size",
    "django_htmx.middleware.HtmxMiddleware",
    "blackjack_site.middleware.drop_mangled_session",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "blackjack_site.middleware.restore_origin",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tables.accounts.middleware.Doorkeeper",
    "tables.accounts.middleware.RequireLogin",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

# The network. `serve` sets the two variables that name this machine when it listens beyond it.
NETWORK_URL = env.text("BLACKJACK_NETWORK_URL")
PUBLIC_URL = env.public_url()
HTTPS = PUBLIC_URL is not None and PUBLIC_URL.scheme == "https"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.text("BLACKJACK_HOSTS").split()]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(PUBLIC_URL.netloc.removesuffix(f":{PUBLIC_URL.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
PROXY_COUNT, PROXIES = env.proxies(default="127.0.0.1, ::1" if HTTPS else "")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")  # Dropped unless a proxy sent it.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
if PUBLIC_URL and HTTPS:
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
WHITENOISE_ALLOW_ALL_ORIGINS = False
# The largest form is a class list, where a letter outside English takes six or nine bytes.
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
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
