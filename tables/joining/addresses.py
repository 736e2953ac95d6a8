"""The addresses to give out, which have to open on somebody else's phone."""

import io
from textwrap import wrap
from typing import NamedTuple
from urllib.parse import urlsplit
from zlib import crc32

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from tables.common import network


class JoinCode(NamedTuple):
    """The ways to hand on the `code` of a table, contest, group or card, at the address `site`."""

    code: str
    site: str

    @property
    def shown(self) -> str:
        """The code in fours, which are easier to read out."""
        return " ".join(wrap(self.code, 4))

    @property
    def link(self) -> str:
        """The short address that leads in."""
        return self.site + reverse("join_by_link", args=[self.code])

    @property
    def qr(self) -> str:
        """The address of a picture of `link`. Browsers keep it, so it changes with the site's."""
        return f"{reverse('join_qr', args=[self.code])}?{crc32(self.site.encode()):x}"

    @property
    def typed_at(self) -> str:
        """Where the code is typed, as one would say it."""
        return (self.site.removeprefix("https://") + reverse("join")).rstrip("/")

    @property
    def is_local(self) -> bool:
        """Whether only the computer that serves the site can open `link`."""
        return _is_local(self.site)


def site_address(request: HttpRequest | None) -> str:
    """Return the scheme, host and port at which others can reach the site that `request` did."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL.geturl())
    own = request.build_absolute_uri("/").rstrip("/") if request else ""
    return (_network_address() or own) if _is_local(own) else own


def _network_address() -> str:
    """Return where the server is on its network just now, if it is on one."""
    bound = urlsplit(settings.NETWORK_URL)
    found = bound.hostname and network.likeliest(bound.hostname)
    return f"http://{network.in_url(found)}:{bound.port or 80}" if found else ""


def qr(address: str) -> str:
    """Return an SVG picture of `address` for a phone's camera, to fill whatever holds it."""
    picture = io.BytesIO()
    segno.make_qr(address, error="m").save(
        picture, "svg", light="#fff", omitsize=True, xmldecl=False
    )
    return picture.getvalue().decode()


def _is_local(site: str) -> bool:
    host = urlsplit(site).hostname or "localhost"
    return host in ("localhost", "::1", "::", "0.0.0.0") or host.startswith("127.")
