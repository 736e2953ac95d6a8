"""A table in Chromium, behind a proxy that holds streams back and on Wi-Fi that dies in silence."""

import time
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browser import Person, launch
from tests.support.networks import BufferingProxy, WiFi
from tests.support.remote import Remote
from tests.support.server import Site, scratch_site


def run(quick: bool = False) -> None:
    """Print how soon a page is true on each network, and what it asks of the proxy."""
    with scratch_site() as site, sync_playwright() as playwright:
        browser, friend = launch(playwright), Remote(site.start()).sign_up("Friend")
        behind_a_proxy(browser, site, friend, idle=2 if quick else 50)
        for in_range in (True, False):
            on_wifi(browser, site, friend, in_range)


def behind_a_proxy(browser: Browser, site: Site, friend: Remote, idle: int) -> None:
    """Watch `friend` bet and take it back, and then do nothing for `idle` seconds."""
    with BufferingProxy(site) as proxy:
        page = sit_with(friend, Person(browser, proxy))
        print(f"Behind the proxy, a page carries on after {move(page, friend, '10'):.1f} s")
        delays = []
        for action in ["take_back", "10"] * 10 + ["take_back"]:
            page.wait_for_timeout(700)
            delays.append(1000 * move(page, friend, action))
        print(f"A friend's move takes {median(delays):.0f} ms, and {max(delays):.0f} at worst")
        page.wait_for_timeout(1000)
        before = len(proxy.asked)
        page.wait_for_timeout(1000 * idle)
        print(f"Idle, it makes {60 * (len(proxy.asked) - before) / idle:.1f} requests a minute")
        page.context.close()


def on_wifi(browser: Browser, site: Site, friend: Remote, in_range: bool) -> None:
    """Kill a page's connections just after a heartbeat, which is the worst moment."""
    with WiFi(site) as wifi:
        page = sit_with(friend, Person(browser, wifi))
        page.wait_for_timeout(300)
        wifi.hand_over(in_range)
        if in_range:
            print(f"After a handover, it is true again in {move(page, friend, '10'):.1f} s")
        else:
            start = time.perf_counter()
            page.wait_for_selector(".adrift")
            print(f"Out of range, it says so in {time.perf_counter() - start:.1f} s")
        page.context.close()


def sit_with(friend: Remote, person: Person) -> Page:
    """Return the page of `person`, just opened at a new table of `friend`'s."""
    table = friend.open(seats=2, turn_seconds=120).table
    person.sign_up().elsewhere(table).play("join")
    friend.look()
    person.page.goto(table)
    return person.page


def move(page: Page, friend: Remote, action: str) -> float:
    """Return the seconds from `friend` sending `action` until `page` shows it."""
    page.evaluate(
        """window.shown = new Promise((done) => document.getElementById("table")
          .addEventListener("table:changed", () => done(Date.now()))), null"""
    )
    start = time.time()
    friend.play(action)
    return page.evaluate("shown") / 1000 - start
