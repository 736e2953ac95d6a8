"""The tours again, with each stop also opened in every other language, and in the made-up one."""

from pprint import pformat

import pytest
from django.conf import settings

from tests.browser import contest_tour, group_tour, screen_tour, tour
from tests.browser.test_every_page import faults_at
from tests.browser.test_lab import store_a_finished_run
from tests.browser.test_learning import OUT_OF_REACH, start
from tests.browser.test_screen import UNREADABLE
from tests.browser.unit_tour import Unit
from tests.support import pseudo
from tests.support.browser import PHONE
from tests.support.server import LuckySite

pytestmark = pytest.mark.slow

SIZES = [(320, 568), (360, 520), (480, 320), (568, 320), (844, 340), (768, 1024), (1280, 720)]
EXERCISES = ("strategy", "tags", "countdown", "true-count", "decks", "indices", "bets")


def learning(me):
    me.sign_up()
    for exercise in EXERCISES:
        start(me.page, exercise)
        yield exercise
    store_a_finished_run(me.site)
    for address in ("learn/", "learn/progress/", "learn/bets/", "lab/", "lab/plans/save/"):
        me.page.goto(f"/{address}")
        yield address


ALONE = (tour.pages, tour.alone, tour.together, tour.with_computers, tour.in_contests, learning)
WITH_A_PHONE = {
    "contest": contest_tour.contest,
    "setting_up": group_tour.setting_up,
    "evening": screen_tour.evening,
    "projector": lambda host, phone: screen_tour.projector(host, 9),
    "unit": lambda host, phone: Unit(host, phone, size=4).stops(),
}


@pytest.fixture
def readers(browser, person, tmp_path, request):
    """A site with the made-up language, and a way to read someone's page in each language."""
    site = LuckySite(tmp_path, stacked="unit" not in request.node.name).prepare()
    pseudo.install(site.database.parent)
    with site:
        people = {code: person(site, locale=code) for code in (*settings.CATALOGUES, pseudo.CODE)}

        def faults(stop, who):
            for code, reader in people.items():
                page = reader.page
                reader.context.clear_cookies()
                reader.context.add_cookies(who.context.cookies())
                page.goto(who.page.url)
                assert page.get_attribute("html", "lang") == code
                yield from ((code, stop, fault) for fault in misfits(page))
                page.goto("about:blank")
                reader.complaints.clear()  # Some stops are error pages.

        yield site, faults
        for context in browser.contexts:
            context.close()  # Or their streams would complain that the site has gone.


def misfits(page):
    if page.url.endswith("/tv/") or page.locator(".leaders").count():
        page.set_viewport_size({"width": 1280, "height": 720})
        yield from page.evaluate(UNREADABLE)
    elif page.locator("#drill").count():
        for width, height in SIZES[0], SIZES[3]:
            page.set_viewport_size({"width": width, "height": height})
            yield from ["a control is out of reach"] * bool(page.evaluate(OUT_OF_REACH))
    else:
        yield from faults_at(page, SIZES if page.locator("#table").count() else SIZES[::6])


@pytest.mark.parametrize("walk", ALONE)
def test_longer_words_cover_nothing(person, readers, walk):
    site, faults = readers
    me = person(site)
    found = [fault for stop in walk(me) for fault in faults(stop, me)]
    assert not found, pformat(found, width=200)


@pytest.mark.parametrize("walk", WITH_A_PHONE)
def test_longer_words_cover_nothing_for_a_host_or_their_players(person, readers, walk):
    site, faults = readers
    stops = WITH_A_PHONE[walk](person(site).sign_up(), person(site, size=PHONE))
    found = [fault for stop, who in stops for fault in faults(stop, who)]
    assert not found, pformat(found, width=200)
