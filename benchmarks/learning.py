"""The server's processor time for an answer against a move, and the hands that prove the chart."""

import random
import re
from functools import partial
from statistics import median

from benchmarks.measure import server_cpu
from benchmarks.moves import move
from gameplay import Action, Card, Rules
from gameplay.odds import basic_strategy
from tests.support.remote import Remote
from tests.support.server import scratch_site

LARGEST = Rules.named("house", decks=6, split=True, surrender=True)
QUERY = "game=house&decks=6&split=on&surrender=on"
OFFERED = re.compile(r'name="answer"\s+value="(\w+)"[^>]*"(?! disabled)>')


class Learner(Remote):
    """Someone who knows the largest chart, and reads each hand off the page."""

    def start(self, length: int) -> None:
        """Begin a drill of `length` hands."""
        assert self.request(f"/learn/strategy/?{QUERY}", {"length": length}) == 302
        self.look(self.reply.headers["Location"])

    def answer(self, slip: bool = False) -> None:
        """Play the chart's first choice, or its last by a `slip`, and go on to the next hand."""
        upcard, *cards = (Card.parse(code) for code in self.cards.split() if code != "XX")
        chart, offered = basic_strategy(LARGEST), list(map(Action, OFFERED.findall(self.page)))
        plays = [p for p in chart.rows[chart.row_of(cards, offered)][upcard.points] if p in offered]
        self._send(answer=plays[-slip])
        if '<button id="next"' in self.page:
            self._send(next="next")

    def has_proved(self) -> bool:
        """Return whether every cell of the map is known."""
        assert self.request(f"/learn/strategy/?{QUERY}") == 200
        return bool(re.search(r">(\d+) of \1 cells known", self.page))

    def _send(self, **fields: str) -> None:
        [number] = re.findall(r'name="number" value="(\d+)"', self.page)
        assert self.request(self.table, fields | {"number": number}, htmx=True) == 200


def run(quick: bool = False) -> None:
    """Print the cost of an answer, in blocks that alternate with moves, and then the hands."""
    with scratch_site() as site:
        mover = Remote(site.start()).sign_up("mover").open().play("2")
        learner, costs, size = Learner(site).sign_up("learner"), [], 50
        for _ in range(3 if quick else 6):
            learner.start(size)
            works = (learner.answer, partial(move, mover))
            costs.append([server_cpu(site, lambda w=w: [w() for _ in range(size)]) for w in works])
        answer, one_move = (1000 * median(block) / size for block in zip(*costs[1:], strict=True))
        ratio = median(a / b for a, b in costs[1:])
        print(f"An answer: {ratio:.2f} moves ({answer:.2f} ms against {one_move:.2f} ms)")

        for slips in (0.05,) if quick else (0, 0.02, 0.05):
            learner, rng, hands = Learner(site).sign_up(f"slips{slips}"), random.Random(1), 0
            while not learner.has_proved():
                learner.start(20)
                while OFFERED.search(learner.page):
                    learner.answer(rng.random() < slips)
                    hands += 1
            print(f"Hands to prove 340 cells in drills of 20, with {slips:.0%} slips: {hands}")
