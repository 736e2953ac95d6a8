"""`./run pictures`: plays the real site in Chromium, and saves the docs' pictures."""

import html
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from gameplay.cards import DECK, write_cards
from tests.support.browser import LAPTOP, PHONE, Person, launch
from tests.support.cases import ROOT
from tests.support.server import Site

FOLDER = Path(__file__).parents[1] / "pictures"
SOFT_17 = "TS 6H 8C AD 4S"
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
    me.page.wait_for_function("() => !document.querySelector('#grade-more')")
    save(me.page, "review")


def shuffled_deals(me: Person) -> None:
    for number in (1, 2):
        me.open()
        me.play("10")
        save(me.page, f"shuffled-{number}")


def shared_table(me: Person) -> None:
    table = me.open("AS 9D KC 6H 7D 2C QS TD", seats=3)
    me.choose(coach="first")
    for name in ("north", "east"):
        Person(me.context.browser, me.site).sign_up(name, then=table).play("join 20")
    me.play("50")
    save(me.page, "table")


def test_run(page: Page) -> None:
    run = subprocess.run([ROOT / "run", "test", "-q"], capture_output=True, text=True, check=True)
    page.set_content(f"<pre>$ ./run test -q\n{html.escape(run.stdout)}</pre>")
    page.add_style_tag(content="pre { width: fit-content; padding: 1em; background: #eee }")
    page.locator("pre").screenshot(path=FOLDER / "tests.png")


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    browser = launch(playwright)
    with Site(Path(folder, "stacked"), stacked=True) as site:
        stacked_deals(Person(browser, site, PHONE).sign_up("south"))
        shared_table(Person(browser, site, LAPTOP).sign_up("west"))
    with Site(Path(folder, "shuffled")) as site:
        shuffled_deals(Person(browser, site, PHONE).sign_up("south"))
    test_run(browser.new_page())
