"""The async front. It does all the waiting, so that Django has a thread only while it works.

It reads a request's body, queues it in its lane, and sends the answer at the reader's pace. If the
view has let the page follow a feed, it then holds the stream open.
"""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse
from django.utils import translation
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from blackjack_site import errors
from blackjack_site.queues import FairQueue, share_of
from blackjack_site.visits import Visit
from tables.common.lanes import DOWNLOADS, LANES, MOVES, Lane, lane_for
from tables.common.priority import give_way, no_moves
from tables.push.feeds import FOLLOWERS, Follower
from tables.push.hub import Hub

BODY = "http.response.body"
BODY_SECONDS = 10
"""For a request's whole body to arrive."""
DISCARD_SECONDS = 0.5
READER_SECONDS = 20
"""For a reader to make room for the next piece of an answer."""


class Front:
    """An ASGI application before a WSGI one."""

    def __init__(self, site: Callable[..., Any], max_streams: int) -> None:
        """Stand before `site`, and hold up to `max_streams` streams."""
        self.site, self.max_streams = site, max_streams
        self.hub = Hub()
        self._threads = {lane: ThreadPoolExecutor(lane.threads, lane.name) for lane in LANES}
        self._session_reader = ThreadPoolExecutor(1, "sessions")
        self._queues = {lane: FairQueue(lane) for lane in LANES if lane.heavy}
        self._free = {lane: asyncio.Semaphore(lane.threads) for lane in LANES if not lane.heavy}
        self._tables: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._inside: Counter[Lane] = Counter()
        self._one_download = threading.Lock()
        self._deadlines: set[asyncio.Timeout] = set()
        self._stopping = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one request."""
        lane = lane_for(scope["method"], scope["path"])
        visit = Visit(scope, receive, send, lane)
        try:
            await self._read_body(visit)
        except ClientDisconnect:
            pass
        except RequestDataTooBig:
            await self._discard_body(visit)
            await _refuse(visit, errors.too_large)
        except TimeoutError:
            await _refuse(visit, errors.too_slow)
        else:
            try:
                await (self._download if lane is DOWNLOADS else self._answer)(visit)
            except TimeoutError:
                await _refuse(visit, partial(errors.busy, lane))

    async def warm_up(self) -> None:
        """Start the chores, load every view, and open the moves' connections while files last."""
        scope: Scope = {"method": "GET", "path": "/healthz", "query_string": b"", "headers": []}
        scope["client"] = "127.0.0.1", 0
        unused: asyncio.Queue[Message] = asyncio.Queue()
        check = Visit(scope, unused.get, unused.put, MOVES)
        await asyncio.gather(*(self._on_thread(check) for _ in range(MOVES.threads)))

    def is_working(self) -> bool:
        """Return whether any request is in a lane."""
        return self._inside.total() > 0

    def stop(self) -> None:
        """End every wait, so that the server has only the work in hand to finish."""
        self._stopping = True
        for stream in self.hub.streams:
            stream.end()
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    @asynccontextmanager
    async def _within(self, seconds: float) -> AsyncIterator[None]:
        """Raise `TimeoutError` if the block waits past `seconds`, or past the server's stop."""
        async with asyncio.timeout(0 if self._stopping else seconds) as deadline:
            self._deadlines.add(deadline)
            try:
                yield
            finally:
                self._deadlines.remove(deadline)

    async def _read_body(self, visit: Visit) -> None:
        """Read the body. Raises as soon as it proves too large or too slow."""
        request, most = Request(visit.scope, visit.receive), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if int(request.headers.get("content-length", 0)) > most:
            raise RequestDataTooBig
        async with self._within(BODY_SECONDS):
            async for chunk in request.stream():
                visit.body += chunk
                if len(visit.body) > most:
                    raise RequestDataTooBig

    async def _discard_body(self, visit: Visit) -> None:
        """Let a sender finish, briefly. One who is cut off would never read the refusal."""
        with suppress(TimeoutError):
            async with self._within(DISCARD_SECONDS):
                while (await visit.receive()).get("more_body"):
                    pass

    @asynccontextmanager
    async def _turn(self, visit: Visit) -> AsyncIterator[None]:
        """Wait for a free thread in the lane. Raises `TimeoutError` past the lane's limits."""
        lane = visit.lane
        if not lane.heavy and self._inside[lane] >= lane.threads + lane.queue:
            raise TimeoutError
        async with AsyncExitStack() as held:
            self._count(lane, +1)
            held.callback(self._count, lane, -1)
            async with self._within(lane.patience):
                if lane is MOVES and visit.scope["method"] == "POST":
                    # A table takes one move at a time, so one that is stuck gets one thread.
                    table = self._tables.setdefault(visit.scope["path"], asyncio.Lock())
                    await held.enter_async_context(table)
                if lane.heavy:
                    share = await asyncio.wrap_future(self._session_reader.submit(share_of, visit))
                    await held.enter_async_context(self._queues[lane].turn(share))
                else:
                    await held.enter_async_context(self._free[lane])
            yield

    def _count(self, lane: Lane, change: int) -> None:
        self._inside[lane] += change
        if lane is MOVES:
            (no_moves.clear if self._inside[lane] else no_moves.set)()

    async def _on_thread(self, visit: Visit) -> bytes:
        return await asyncio.wrap_future(self._threads[visit.lane].submit(self._work, visit))

    def _work(self, visit: Visit) -> bytes:
        """Return the site's whole answer. This runs on a lane's thread."""
        if visit.lane.heavy:
            give_way()
        with closing(self.site(visit.environ(), visit.start_response)) as response:
            return b"".join(response)

    def _work_in_pieces(self, visit: Visit, loop: asyncio.AbstractEventLoop) -> None:
        """Have `loop` send the site's answer as it is made. This runs on a lane's thread."""

        def send(message: Message) -> None:
            asyncio.run_coroutine_threadsafe(self._send(visit, message), loop).result()

        give_way()
        with closing(self.site(visit.environ(), visit.start_response)) as response:
            send(visit.start)
            chunks = iter(response)
            while not (visit.abandoned or self._stopping):
                with self._one_download:
                    give_way()
                    chunk = next(chunks, None)
                send({"type": BODY, "body": chunk or b"", "more_body": chunk is not None})
                if chunk is None:
                    break

    async def _answer(self, visit: Visit) -> None:
        """Send an answer once it is whole, so that no thread waits for its reader."""
        scope, crowded = visit.scope, len(self.hub.streams) >= self.max_streams
        if not crowded:
            scope[FOLLOWERS] = []
        async with self._turn(visit):
            answer = await self._on_thread(visit)
        if scope.get(FOLLOWERS) and visit.start["status"] == 200:
            await self._stream(visit, scope[FOLLOWERS][0], answer)
            return
        if crowded:
            visit.start["headers"].append((b"connection", b"close"))  # Files are running out.
        await visit.send(visit.start)
        await visit.send({"type": BODY, "body": answer})

    async def _download(self, visit: Visit) -> None:
        """Send an answer as it is made. One that is cut short is left unfinished, to show it."""
        loop = asyncio.get_running_loop()
        async with self._turn(visit):
            with _watching(visit, lambda: None):
                threads = self._threads[visit.lane]
                await loop.run_in_executor(threads, self._work_in_pieces, visit, loop)

    async def _stream(self, visit: Visit, follower: Follower, news: bytes) -> None:
        """Send the first `news`, and go on with `follower`'s events."""
        start = visit.start
        start["headers"] = [header for header in start["headers"] if header[0] != b"content-length"]
        await self._send(visit, start)
        with self.hub.follow(follower) as stream, _watching(visit, stream.end):
            while news:
                await self._send(visit, {"type": BODY, "body": news, "more_body": True})
                news = b"" if visit.abandoned or self._stopping else await stream.next()
        await self._send(visit, {"type": BODY})

    async def _send(self, visit: Visit, message: Message) -> None:
        """Send `message`, or give up on a reader who is too slow."""
        if not visit.abandoned:
            try:
                async with self._within(READER_SECONDS):
                    await visit.send(message)
            except TimeoutError:
                visit.abandoned = True


@contextmanager
def _watching(visit: Visit, then: Callable[[], None]) -> Iterator[None]:
    """Mark `visit` as abandoned, and call `then`, if its reader hangs up during the block."""

    async def watch() -> None:
        while (await visit.receive())["type"] != "http.disconnect":
            pass
        visit.abandoned = True
        then()

    watcher = asyncio.create_task(watch())
    try:
        yield
    finally:
        watcher.cancel()


async def _refuse(visit: Visit, draw: Callable[[], HttpResponse]) -> None:
    with translation.override(translation.get_language_from_request(WSGIRequest(visit.environ()))):
        page = draw()
        page["Content-Language"] = translation.get_language()
    headers = {**page.headers, "Cache-Control": "no-store", "Connection": "close"}
    response = Response(page.content, page.status_code, headers)
    await response(visit.scope, visit.receive, visit.send)
