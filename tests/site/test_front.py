"""The async front, before a stand-in for Django that can be made to hang."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from django.urls import resolve

from blackjack_site import front as fronts
from blackjack_site import queues
from tables.common.lanes import DOWNLOADS, MOVES, ODDS, lane_for
from tables.push.feeds import FOLLOWERS, Feed, Follower

TABLE, OTHER_TABLE = (f"/tables/{digit * 32}/" for digit in "01")
CHART = "/learn/chart/"


class Still(Feed):
    kind = "still"

    def load(self):
        return "Nothing happens."


class Bench:
    def __init__(self):
        self.release, self.seen, self.chunks = threading.Event(), [], 0
        self.clock = 0
        self.front = fronts.Front(self.site, max_streams=10)

    def site(self, environ, start_response):
        self.seen.append(environ)
        if environ["QUERY_STRING"] == "hang":
            self.release.wait(60)
        self.clock += 0.01 if environ["QUERY_STRING"] == "quick" else 1
        start_response("200 OK", [])
        return self.answer(environ)

    def answer(self, environ):
        if environ["PATH_INFO"] == "/events/":
            environ["asgi.scope"].get(FOLLOWERS, []).append(Follower(Still(""), str, None, None))
            yield b"retry"
        while environ["QUERY_STRING"] == "endless":
            self.chunks += 1
            yield b"row"
        yield environ["wsgi.input"].read()

    def ask(self, method, address, *body, whole=True, reads=True, headers=(), sender="10.0.0.1"):
        """Start a request, whose task returns the status and the body."""
        path, _, query = address.partition("?")
        scope = {"type": "http", "http_version": "1.1", "method": method, "path": path}
        address, _, browser = sender.partition(" ")
        headers = [*headers, (b"cookie", f"csrftoken={browser}".encode())]
        scope |= {"query_string": query.encode(), "headers": headers, "client": (address, 0)}
        incoming, sent = asyncio.Queue(), []
        for piece in body:
            incoming.put_nowait({"type": "http.request", "body": piece, "more_body": True})
        if whole:
            incoming.put_nowait({"type": "http.request"})

        async def send(message):
            sent.append(message)
            if not reads and len(sent) > 1:
                await asyncio.Future()

        async def request():
            await self.front(scope, incoming.get, send)
            return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)

        return asyncio.create_task(request())

    async def until_queued(self, lane, count):
        while len(self.front._queues[lane]._waiting) < count:
            await asyncio.sleep(0.001)


def run(story):
    async def main():
        bench = Bench()
        try:
            async with asyncio.timeout(30):
                await story(bench)
        finally:
            bench.release.set()
            bench.front.stop()
            if others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait(others, timeout=30)

    asyncio.run(main())


@pytest.mark.parametrize(
    ("request_line", "lane"),
    [
        (f"POST {TABLE}", "moves"),
        (f"GET {TABLE}events/", "pages"),
        ("POST /accounts/login/", "passwords"),
        ("POST /accounts/signup/", "passwords"),
        ("POST /admin/login/", "passwords"),
        ("POST /admin/tables/player/add/", "passwords"),
        ("POST /admin/tables/player/7/password/", "passwords"),
        ("GET /healthz", "pages"),
        ("GET /history/7/", "odds"),
        ("GET /learn/progress/", "pages"),
        (f"GET /contests/{'0' * 32}/deals/", "odds"),
        (f"GET /contests/{'0' * 32}/results.csv", "downloads"),
        ("GET /accounts/login/", "pages"),
        ("POST /accounts/logout/", "pages"),
        ("GET /history/rounds.csv", "downloads"),
        ("GET /accounts/data.json", "downloads"),
        ("GET /learn/chart/", "odds"),
        ("POST /learn/drills/7/", "drills"),
        ("GET /tables/new/edge/", "odds"),
    ],
)
def test_each_request_has_its_lane(request_line, lane):
    method, path = request_line.split()
    assert resolve(path)
    assert lane_for(method, path).name == lane


@pytest.mark.parametrize(
    "heavy",
    [
        "POST /accounts/login/",
        "GET /learn/chart/",
        "GET /lab/results.csv",
        "GET /",
        f"POST {TABLE}",
    ],
)
def test_a_move_passes_any_number_of_stuck_requests(heavy):
    async def story(bench):
        method, path = heavy.split()
        stuck = [bench.ask(method, f"{path}?hang", sender=f"10.0.0.{n}") for n in range(20)]
        assert await bench.ask("POST", OTHER_TABLE, b"action=", b"hit") == (200, b"action=hit")
        assert not any(request.done() for request in stuck)

    run(story)


def test_a_full_queue_refuses_its_own_sender_at_once_and_says_what_is_busy():
    async def story(bench):
        waiting = [bench.ask("GET", f"{CHART}?hang") for _ in range(ODDS.queue // 4)]
        status, page = await bench.ask("GET", CHART)
        assert (status, b"busy with odds" in page) == (503, True)
        waiting.append(bench.ask("GET", CHART, sender="10.0.0.1 neighbour"))
        await bench.until_queued(ODDS, len(waiting) - 1)
        bench.release.set()
        assert {status for status, _ in await asyncio.gather(*waiting)} == {200}

    run(story)


def test_made_up_browsers_fill_only_the_queue_of_their_address():
    async def story(bench):
        senders = [f"10.0.0.1 {n}" for n in range(ODDS.queue)]
        waiting = [bench.ask("GET", f"{CHART}?hang", sender=sender) for sender in senders]
        assert (await bench.ask("GET", CHART, sender="10.0.0.1 another"))[0] == 503
        waiting.append(bench.ask("GET", CHART, sender="10.0.0.2"))
        await bench.until_queued(ODDS, len(waiting) - 1)
        bench.release.set()
        assert {status for status, _ in await asyncio.gather(*waiting)} == {200}

    run(story)


@pytest.mark.parametrize(
    ("flood", "others"),
    [
        (["10.0.0.1 one"] * 40, ["10.0.0.1 neighbour"]),
        ([f"10.0.0.1 {n}" for n in range(40)], ["10.0.0.2"]),
        ([f"2001:db8:0:{n}::1" for n in range(40)], ["2001:db8:1::1"]),
        (["10.0.0.1"] * 40, [f"10.0.0.2 {n}" for n in range(30)]),
    ],
    ids=["one browser", "made-up cookies", "one owner's addresses", "a class waits"],
)
def test_others_wait_only_for_the_job_in_hand_of_a_flood(flood, others, monkeypatch):
    async def story(bench):
        monkeypatch.setattr(queues, "time", SimpleNamespace(monotonic=lambda: bench.clock))
        asked = [bench.ask("GET", f"{CHART}?hang", sender=sender) for sender in flood]
        asked += [bench.ask("GET", f"{CHART}?quick", sender=sender) for sender in others]
        await bench.until_queued(ODDS, len(asked) - 1)
        for light in ("/join/", "/static/tables/icon.svg", "/healthz"):
            assert (await bench.ask("GET", light, sender=flood[0]))[0] == 200
        bench.release.set()
        await asyncio.gather(*asked)
        done = [seen["QUERY_STRING"] for seen in bench.seen if seen["PATH_INFO"] == CHART]
        assert done == ["hang", *["quick"] * len(others), *["hang"] * 39]

    run(story)


def test_one_sender_never_has_every_thread_for_downloads():
    async def story(bench):
        stuck = [bench.ask("GET", "/lab/results.csv?hang") for _ in range(DOWNLOADS.threads)]
        await bench.until_queued(DOWNLOADS, DOWNLOADS.threads - DOWNLOADS.per_person)
        assert await bench.ask("GET", "/lab/results.csv", sender="10.0.0.1 neighbour") == (200, b"")
        assert not any(download.done() for download in stuck)

    run(story)


def test_unfinished_bodies_take_no_thread_and_are_given_up(monkeypatch):
    monkeypatch.setattr(fronts, "BODY_SECONDS", 0.05)

    async def story(bench):
        cut = [bench.ask("POST", TABLE, b"act", whole=False) for _ in range(2 * MOVES.threads)]
        assert {status for status, _ in await asyncio.gather(*cut)} == {408}
        assert bench.seen == []

    run(story)


def test_a_body_is_refused_as_soon_as_it_proves_too_large():
    async def story(bench):
        endless = bench.ask("POST", TABLE, *[b"x" * 140_000] * 2, whole=False)
        declared = bench.ask("POST", TABLE, whole=False, headers=[(b"content-length", b"999999")])
        assert [status for status, _ in await asyncio.gather(endless, declared)] == [413, 413]

    run(story)


def test_its_own_refusals_are_in_the_language_that_was_chosen_or_else_the_browsers():
    async def story(bench):
        too_long = b"content-length", b"999999"
        spanish, english = (b"accept-language", b"es-419"), (b"cookie", b"django_language=en")
        _, page = await bench.ask("POST", TABLE, headers=[too_long, spanish])
        assert b'<html lang="es">' in page and b"Eso es demasiado grande" in page
        _, page = await bench.ask("POST", TABLE, headers=[too_long, spanish, english])
        assert b"That is too large" in page
        for _ in range(ODDS.queue // 4):
            bench.ask("GET", f"{CHART}?hang")
        status, page = await bench.ask("GET", CHART, headers=[spanish])
        assert (status, b"demasiadas probabilidades" in page) == (503, True)

    run(story)


def test_a_stream_that_is_not_read_is_dropped(monkeypatch):
    monkeypatch.setattr(fronts, "READER_SECONDS", 0.05)

    async def story(bench):
        await bench.ask("GET", "/events/", reads=False)
        assert (len(bench.seen[0]["asgi.scope"][FOLLOWERS]), bench.front.hub.streams) == (1, set())

    run(story)


def test_past_the_limit_a_page_is_answered_and_not_held():
    async def story(bench):
        held = [bench.ask("GET", "/events/") for _ in range(bench.front.max_streams)]
        while len(bench.front.hub.streams) < len(held):
            await asyncio.sleep(0.01)
        assert await bench.ask("GET", "/events/") == (200, b"retry")
        assert not any(stream.done() for stream in held)

    run(story)


def test_a_download_that_is_not_read_is_dropped_and_stops_being_made(monkeypatch):
    monkeypatch.setattr(fronts, "READER_SECONDS", 0.05)

    async def story(bench):
        slow = [
            bench.ask("GET", "/lab/results.csv?endless", reads=False)
            for _ in range(DOWNLOADS.threads)
        ]
        await asyncio.gather(*slow)
        assert bench.chunks < 30 * DOWNLOADS.threads
        assert await bench.ask("GET", "/lab/results.csv") == (200, b"")

    run(story)


def test_stopping_ends_every_wait():
    async def story(bench):
        waits = [
            bench.ask("POST", TABLE, whole=False),
            bench.ask("GET", "/lab/results.csv?endless"),
        ]
        while not bench.chunks:
            await asyncio.sleep(0.01)
        bench.front.stop()
        assert [status for status, _ in await asyncio.gather(*waits)] == [408, 200]

    run(story)


def test_odd_requests_reach_django_in_a_form_that_it_can_judge():
    async def story(bench):
        await bench.ask("GET", "/?name=é&a=%20", headers=[(b"x_forwarded_for", b"10.0.0.1")])
        assert bench.seen[0]["QUERY_STRING"] == "name=%C3%A9&a=%20"
        assert "HTTP_X_FORWARDED_FOR" not in bench.seen[0]

    run(story)
