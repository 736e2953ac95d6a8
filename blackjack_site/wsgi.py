"""The WSGI entry point. Any process that loads it, `runserver` included, also does the chores."""

import os

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from tables.hosting.timeouts import set_timeouts

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
application = get_wsgi_application()
connection_created.connect(set_timeouts)

from tables.upkeep import chores, loop  # noqa: E402  They need the models to be loaded.

loop.start(chores.SHIFTS)
