"""The server's processor time for a move, and for other requests, against a bare Django view."""

import asyncio
import random
import sys
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks import load
from benchmarks.measure import server_cpu
from tests.support.cases import ROOT
from tests.support.remote import Remote
from tests.support.server import Site, scratch_site


def run(quick: bool = False) -> None:
    """Print each request's cost. Blocks of it alternate with blocks of the bare view."""
    blocks, size = (1, 20) if quick else (5, 150)
    with (
        scratch_site() as site,
        scratch_site(PYTHONPATH=str(ROOT)) as bare,
        asyncio.Runner() as runner,
    ):
        bare.add_admin()
        bare.command = [sys.executable, "-m", "benchmarks.bare"]
        yardstick = partial(fetch, Remote(bare.start()).log_in("admin"), "/count/", {})
        for name, (request, share) in requests(site.start(), runner).items():
            ours = partial(cost, site, request, max(round(size * share), 1))
            compare(name, ours, partial(cost, bare, yardstick, size), blocks)
        spanish, english = (
            partial(cost, site, partial(move, reader(site, code)), size) for code in ("es", "en")
        )
        compare("Move in Spanish, against one in English", spanish, english, blocks)


def compare(name: str, ours: Callable[[], float], theirs: Callable[[], float], blocks: int) -> None:
    """Print the median ratio of two costs, taken in turn `blocks` times after a warm-up."""
    costs = [(ours(), theirs()) for _ in range(blocks + 1)][1:]
    first, second = (1000 * median(column) for column in zip(*costs, strict=True))
    ratio = median(a / b for a, b in costs)
    print(f"{name:<42}{ratio:6.2f}x  ({first:.2f} ms against {second:.2f} ms)", flush=True)


def reader(site: Site, language: str) -> Remote:
    """Return a new player, alone at a table, whose browser asks for `language`."""
    player: Remote = Remote(site, **{"Accept-Language": language}).sign_up(f"reader-{language}")
    player.open().play("2")
    assert player.reply.headers["Content-Language"] == language
    return player


def requests(site: Site, runner: asyncio.Runner) -> dict[str, tuple[Callable[[], object], float]]:
    """Return the requests to time, each with the share of a block's size that it needs."""
    rng = random.Random(1)
    names = ("alone", "house", "coached", "learner")
    alone, house, coached, learner = (Remote(site).sign_up(name) for name in names)
    alone.open().play("2")
    house.open(game="house", decks=8, split="on", surrender="on").play("2")
    coached.open().play("2")
    coached.request(f"{coached.table}options/", {"coach": "first", "counting": "off"})
    coached.look()
    friends = load.enrol(site, 5)
    runner.run(load.seat(friends))
    streams = runner.run(load.follow_all(friends))

    def move_and_deliver() -> None:
        assert not any(stream.done() for stream in streams)
        mover = next(tab for tab in friends if tab.data("phase") in load.THINKING)
        runner.run(mover.move())
        runner.run(load.caught_up([friends]))

    def calculate() -> None:
        first, second, up, *seen = rng.choices("23456789T", k=12)
        query = f"decks=4&hand={first}+{second}&up={up}&seen={'+'.join(seen)}"
        fetch(learner, f"/learn/calculator/?{query}")

    return {
        "Move (deal, hit, stand)": (partial(move, alone), 1),
        "Move, and its delivery to a table of five": (move_and_deliver, 0.5),
        "Move at House, eight decks": (partial(move, house), 1),
        "Move with the coach on": (partial(move, coached), 1),
        "The table's whole page": (partial(fetch, alone, alone.table, htmx=False), 1),
        "Chart": (partial(fetch, learner, "/learn/chart/?game=house&split=on"), 0.2),
        "Calculator, a new position": (calculate, 0.3),
        "Log-in": (lambda: Remote(site).log_in("learner"), 0.03),
    }


def move(player: Remote) -> None:
    """Deal, or hit below 17, or stand."""
    if player.data("phase") == "bet":
        player.play("deal")
    else:
        player.play("hit" if player.total < 17 else "stand")


def fetch(player: Remote, path: str, form: dict[str, str] | None = None, htmx: bool = True) -> None:
    """Ask for `path`, which must answer."""
    assert player.request(path, form, htmx) == 200


def cost(site: Site, request: Callable[[], object], times: int) -> float:
    """Return the server's processor seconds for one `request`, made `times` times."""
    return server_cpu(site, lambda: [request() for _ in range(times)]) / times
