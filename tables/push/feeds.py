"""How a view offers an `events/` stream."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from tables.common.http import number_in
from tables.push.logins import Login

State = TypeVar("State")

FOLLOWERS = "blackjack.followers"
"""Names a list in the ASGI scope. The front holds the stream open for whoever is put in it."""
HEARTBEAT = b"event: beat\ndata:\n\n"
HEARTBEAT_SECONDS = 50
"""The longest silence: inside the 60 for which nginx lets a stream be silent."""
QUICKEST_BEAT = 5
REDIRECT = b"event: redirect\n"
RETRY = b"retry: 1000\n\n"


class Redirect(NamedTuple):
    """Sends a page to another address."""

    url: str


Drawing: TypeAlias = str | Redirect | None
"""A viewer's HTML, or where they should go, or `None` if there is nothing new for them."""


@dataclass(frozen=True)
class Feed(ABC, Generic[State]):
    """Something that pages follow. It is loaded once for each change, however many they are."""

    token: str

    kind: ClassVar[str]
    """Its notices are on the channel `KIND:TOKEN`."""
    pause: ClassVar[float] = 0
    """The least seconds between loads. Notices that come meanwhile make one load."""

    @property
    def channel(self) -> str:
        """Where its changes are announced."""
        return f"{self.kind}:{self.token}"

    @abstractmethod
    def load(self) -> State:
        """Return it as it is now. Any exception ends its streams."""

    def version(self, state: State) -> int | None:
        """Return a number that changes whenever `state` does, if there is one."""
        return None

    @classmethod
    def versions(cls, tokens: Collection[str]) -> Mapping[str, int]:
        """Return the stored versions for `tokens`. One left out is loaded at every sweep."""
        return {}


class Follower(NamedTuple):
    """A page that a view has let in."""

    feed: Feed[Any]
    draw: Callable[[Any], Drawing]
    login: Login | None
    version: int | None
    """What the page shows already, if it has said."""
    beat: int = HEARTBEAT_SECONDS
    """The seconds between its heartbeats."""
    polls: bool = False
    """Whether its stream ends after one event or heartbeat."""


def stream(
    request: HttpRequest, feed: Feed[State], draw: Callable[[State], Drawing]
) -> HttpResponse:
    """Answer `request` with what `draw` makes of `feed`, now and after every change.

    Where no stream can be held (under plain WSGI, past the limit, or when the page asks `?once`),
    the answer is one event. The browser then asks again by itself. A page that names the
    present `?version=` is sent nothing until there is another.

    A page that names a `?beat=` gets a heartbeat at once, and then every so many seconds. If it
    misses the first, a proxy is holding the stream back until it ends. So with `?poll` the stream
    ends at the next event or heartbeat.
    """
    response = HttpResponse(RETRY, "text/event-stream", headers={"X-Accel-Buffering": "no"})
    said = request.headers.get("Last-Event-ID") or request.GET.get("version", "")
    shown = int(said) if said.isdecimal() and len(said) < 20 else None
    followers = request.META.get("asgi.scope", {}).get(FOLLOWERS)
    if followers is not None and request.method == "GET" and "once" not in request.GET:
        if beat := number_in(request.GET, "beat"):
            response.write(HEARTBEAT)
        beat = min(max(beat or HEARTBEAT_SECONDS, QUICKEST_BEAT), HEARTBEAT_SECONDS)
        polls = "poll" in request.GET
        draw = partial(_in_language, translation.get_language(), draw)
        followers.append(Follower(feed, draw, Login.of(request), shown, beat, polls))
        return response
    state = feed.load()
    version = feed.version(state)
    if version is None or version != shown:
        response.write(event(draw(state), version))
    return response


def _in_language(language: str, draw: Callable[[State], Drawing], state: State) -> Drawing:
    """Return what `draw` makes of `state` in `language`. One thread draws for every viewer."""
    with translation.override(language):
        return draw(state)


def event(drawing: Drawing, version: int | None = None) -> bytes:
    """Return `drawing` as a server-sent event, whose ID is `version`."""
    if drawing is None:
        return b""
    head = b"" if version is None else b"id: %d\n" % version
    if isinstance(drawing, Redirect):
        head, drawing = REDIRECT, drawing.url
    return head + b"data: " + b"\ndata: ".join(drawing.encode().splitlines()) + b"\n\n"
