"""The ASGI entry point, which `serve` runs: the async front before the WSGI application."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from django.conf import settings
from django.template.loader import get_template
from starlette.routing import Router

from blackjack_site import wsgi  # First, since it sets Django up.
from blackjack_site.front import Front
from tables.hosting import files
from tables.hosting.signals import stopping_once

front = Front(wsgi.application, files.max_streams())


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Warm the site up, and push changes for as long as the server runs."""
    with stopping_once(front.stop, front.is_working):
        await front.warm_up()
        if files.are_scarce():
            pages = settings.TEMPLATE_DIR / "templates"
            for page in pages.rglob("*.html"):
                get_template(page.relative_to(pages).as_posix())
        gc.freeze()  # Django itself is never garbage, and scanning it would stall a move.
        gc.set_threshold(10_000)  # At 700, a full site's streams are scanned every five seconds.
        # A move should not wait five milliseconds for the interpreter at each of its queries.
        sys.setswitchinterval(0.001)
        async with front.hub.running():
            yield


application = Router(default=front, lifespan=lifespan, redirect_slashes=False)
