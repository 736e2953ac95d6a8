"""The site's server and database settings, around Django's stock sessions, CSRF and login."""

from blackjack_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.bare.urls"
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
SESSION_ENGINE = "django.contrib.sessions.backends.db"
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
LOGIN_REDIRECT_URL = "/healthz"
AXES_ENABLED = False
SILENCED_SYSTEM_CHECKS = ["admin.E409", "axes.W002", "axes.W003"]
