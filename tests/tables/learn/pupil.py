"""Someone who takes drills, knowing only what the page shows."""

from gameplay import Card, Rules
from gameplay.odds import basic_strategy
from tests.support.pages import HTMX, Visitor

HI_LO = dict.fromkeys("23456", "1") | dict.fromkeys("789", "0") | dict.fromkeys("TJQKA", "-1")


def tag(pupil):
    """The Hi-Lo tag of the card on show."""
    return HI_LO[pupil.page.select_one("[data-card]")["data-card"][0]]


def wrong_tag(pupil):
    return "1" if tag(pupil) != "1" else "0"


class Pupil(Visitor):
    def start(self, exercise, query="", **choices):
        return self.post(f"/learn/{exercise}/?{query}", choices)

    def send(self, htmx=True, **fields):
        number = self.page.select_one("[name=number]")["value"]
        return self.post(data={"number": number} | fields, headers=HTMX if htmx else {})

    def answer(self, answer, **more):
        return self.send(answer=answer, **more)

    def go_on(self):
        if self.page.select("a#next"):
            return self.get(f"{self.url}?result")
        return self.send(next="next") if self.page.select("button#next") else self

    def finish(self, answer):
        """Give `answer(self)` to every question that is left."""
        while self.go_on().phase != "result":
            self.answer(answer(self))
        return self

    @property
    def phase(self):
        return self.page.select_one("#drill")["class"][0]

    @property
    def said(self):
        return self.read(".said")

    @property
    def offered(self):
        return [b["value"] for b in self.page.select("button[name=answer]:not([disabled])")]

    def held(self, hand="player-hand"):
        return [Card.parse(code) for code in self.cards(hand).split() if code != "XX"]

    def by_the_chart(self, rules=None):
        chart = basic_strategy(rules or Rules())
        return chart.choose(self.held(), self.held("dealer-hand")[0].points, self.offered)
