"""`./run pictures`: plays the real site in Chromium, and saves the docs' pictures."""

import tempfile
from itertools import chain, count
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from gameplay.cards import DECK, write_cards
from tests.browser import contest_tour, screen_tour, tournament_tour
from tests.browser.unit_tour import Unit
from tests.support.browser import LAPTOP, PATIENCE_MS, PHONE, Person, friend, launch
from tests.support.server import Site

FOLDER = Path(__file__).parents[1] / "pictures"
SHOWN_AT = {"BLACKJACK_URL": "http://192.168.1.20:8000"}
"""What invitations show."""
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SOFT_17 = "TS 6H 8C AD 4S"
CONTEST_STOPS = ("gathering", "invitation", "table", "result", "playing", "podium", "deals")
TOURNAMENT_STOPS = ("sealed", "last-round", "beaten", "results")
UNIT_STOPS = {
    "cards": ".login-cards", "to-do": "body", "done-late": "body", "marks": "h1", "chart": ".teach",
    "season": "body", "own-marks": "h1", "own-season": "body",
}  # fmt: skip
"""Each with what is at the top of its picture."""
DEALS = {
    "decks": ("QD 8D 2D AC", {"decks": 2}, "10"),
    "limits": ("QD", {}, "102"),
    "hit": ("6D JC 7C 4S 4H", {}, "10 hit"),
    "stand": ("KH 9S QC 9D", {}, "10 stand"),
    "double": ("6S 5H 5D KC JH 4C", {}, "10 double"),
    "bust": ("QD 8D 2D AC TS", {}, "10 hit"),
    "blackjack": ("AS 9C KH 7H", {}, "10"),
    "tie": ("KD TS 9H 9C", {}, "10 stand"),
    "soft-17-stands": (SOFT_17, {}, "10 stand"),
    "soft-17-hits": (SOFT_17, {"hit_soft_17": True}, "10 stand"),
    "split": ("8S 7D 8H TC 3C", {"game": "house", "split": True, "surrender": True}, "10 split"),
}


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.screenshot(path=FOLDER / f"{name}.jpg", quality=82)


def stacked_deals(me: Person) -> None:
    for name, (cards, options, moves) in DEALS.items():
        me.open(cards, **options)
        me.play(moves)
        save(me.page, name)
    me.open(write_cards(DECK), decks=1)
    while not me.page.get_by_text("Reshuffled", exact=True).count():
        me.play("stand" if me.page.locator("[value=stand]").count() else "deal")
    save(me.page, "reshuffle")
    me.page.goto("/coach/")
    me.page.wait_for_timeout(2000)  # Rounds are graded in the background.
    me.page.reload()
    save(me.page, "review")


def shuffled_deals(me: Person) -> None:
    for number in (1, 2):
        me.open()
        me.play("10")
        save(me.page, f"shuffled-{number}")


def front_page(me: Person) -> None:
    """Play a shuffled shoe with three friends, up to a decision in the fourth round or later."""
    table = me.open(game="house", decks=6, split=True, seats=5, turn_seconds=30)
    me.choose(coach="first")
    host = me.elsewhere(table)
    friends = [friend(me.site, table, name) for name in ("north", "east", "south")]
    for number in count(1):
        for player, bet in zip([*friends, host], ("20", "10", "30", "50"), strict=True):
            player.look().play(bet)
        if number >= 4 and host.data("phase") == "decide":
            break
        for player in (host, *friends):
            while player.look().data("phase") == "decide":
                player.play("hit" if player.total < 15 else "stand")
    me.page.reload()
    me.page.locator("[value=stand]").wait_for()
    save(me.page, "table")


def shared_tables(me: Person) -> None:
    table = me.open("AS 9D KC 5C 6H 7D 2C QS 8H TD", seats=5, turn_seconds=30)
    for name in ("north", "east", "south"):
        friend(me.site, table, name).play("20")
    me.play("50")
    save(me.page, "friends")
    me.open(seats=4)
    save(me.page, "invitation")
    me.open("T 5 9 3 K A 7 6  Q 6 8 4 5 8 9 T  9 J", neighbours=6)
    me.choose(realistic=True)
    me.play("10")
    save(me.page, "neighbours")


def contest(host: Person, phone: Person) -> None:
    for stop, who in contest_tour.contest(host, phone, others=39):
        if stop.removeprefix("contest-") in CONTEST_STOPS:
            save(who.page, stop)


def tournament(host: Person, *phones: Person) -> None:
    for stop, who in tournament_tour.tournament(host, *phones):
        if stop.removeprefix("tournament-") in TOURNAMENT_STOPS:
            save(who.page, stop)


def big_screen(host: Person, phone: Person) -> None:
    for stop, who in chain(screen_tour.evening(host, phone), screen_tour.projector(host, 24)):
        if stop in ("tv", "evening", "projector"):
            save(who.page, stop)


def learning(me: Person) -> None:
    page = me.page
    page.goto("/learn/strategy/")
    page.get_by_role("button", name="Start").click()
    while not page.locator(".said .down").count():
        page.locator("#controls :is(.hit, .primary)").click()
        page.wait_for_timeout(500)
    save(page, "drill")
    page.set_viewport_size(LAPTOP)
    page.goto("/learn/")
    save(page, "learn")
    page.goto("/lab/")
    me.mark("verdict").wait_for()
    page.locator("#results progress").wait_for(state="detached", timeout=0)
    save(page, "lab")


def unit(host: Person, phone: Person) -> None:
    for stop, who in Unit(host, phone, size=18, long=30).stops():
        if top := UNIT_STOPS.get(stop.removeprefix("unit-")):
            who.page.locator(top).first.evaluate("(one) => one.scrollIntoView()")
            save(who.page, stop)


def play_site(browser: Browser, folder: Path) -> None:
    with Site(folder / "stacked", stacked=True, **SHOWN_AT) as site:
        stacked_deals(Person(browser, site, PHONE).sign_up("robin"))
        shared_tables(Person(browser, site, PHONE).sign_up("west"))
        big_screen(Person(browser, site, LAPTOP).sign_up("east"), Person(browser, site, PHONE))
    with Site(folder / "shuffled", **SHOWN_AT) as site:
        front_page(Person(browser, site, LAPTOP).sign_up("west"))
        shuffled_deals(Person(browser, site, PHONE).sign_up("south"))
        contest(Person(browser, site, LAPTOP).sign_up("north"), Person(browser, site, PHONE))
        phones = [Person(browser, site, PHONE) for _ in range(2)]
        tournament(Person(browser, site, LAPTOP).sign_up("dealer"), *phones)
        learning(Person(browser, site, PHONE).sign_up("east"))
    with Site(folder / "school", **SHOWN_AT) as site:
        unit(Person(browser, site, LAPTOP).sign_up("teacher"), Person(browser, site, PHONE))


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE_MS)  # The projector runs a few seconds behind.
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        play_site(launch(playwright, ONLY_LOOPBACK), Path(folder))
