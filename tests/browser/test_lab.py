import re
import sqlite3
import time
from contextlib import closing

import pytest
from django.http import QueryDict
from filelock import FileLock
from playwright.sync_api import expect

from gameplay.lab.simulator import BATCH, simulate
from gameplay.lab.tally import RoundTally
from tables.lab.forms import LabForm
from tables.lab.runs import BATCHES
from tests.support.browser import PHONE, violations
from tests.support.server import LuckySite


@pytest.fixture
def site(tmp_path):
    """Their own, since another test's visit to the lab leaves its run done and its worker held."""
    with LuckySite(tmp_path) as site:
        yield site


def store_a_finished_run(site):
    """A real one would take ten seconds. This one is its first rounds, many times over."""
    setup = LabForm.from_address(QueryDict()).setup
    tally = sum([simulate(setup, 5 * BATCH, seed=0)] * (BATCHES // 5), RoundTally())
    with closing(sqlite3.connect(site.database, timeout=30)) as db, db:
        db.execute(
            "REPLACE INTO tables_labrun (setup, batches, tally, failures, asked_at) "
            "VALUES (?, ?, ?, 0, datetime())",
            [setup.write(), BATCHES, tally.write()],
        )


def test_the_lab_waits_for_its_run_on_a_phone_and_then_follows_its_form(person, site):
    me = person(size=PHONE).sign_up().intercept()
    me.page.clock.install()
    page, verdict = me.page, me.mark("verdict")
    with FileLock(site.database.with_name("lab.lock")):  # As if another server had the worker.
        page.goto("/lab/")
        expect(page.locator("#results")).to_contain_text("Dealing the first rounds")
        store_a_finished_run(site)
    expect(verdict).to_contain_text("This game wins")
    page.get_by_text("The numbers").first.click()

    page.fill("[name=ramp]", "")
    expect(page.locator("#results")).to_have_class("stale")
    page.press("[name=ramp]", "Tab")
    expect(verdict).to_contain_text("This game loses")
    expect(page.locator("#results.stale")).to_have_count(0)
    expect(page.locator("#results details").first).to_have_attribute("open", "")
    assert "ramp=&" in page.url
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") == 0
    assert violations(page) == []

    page.clock.pause_at(time.time() + 3600)  # So that the page does not try again by itself.
    page.route("**/lab/?*", lambda route: route.abort())
    page.fill("[name=bankroll]", "9000")
    page.press("[name=bankroll]", "Tab")
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    page.unroute("**/lab/?*")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#results.stale, .trouble")).to_have_count(0)
    page.clock.resume()
    me.complaints.clear()  # The browser reports the failed request itself.

    page.fill("[name=bankroll]", "lots")
    page.press("[name=bankroll]", "Tab")
    expect(page.get_by_role("alert")).to_contain_text("'lots'")
    expect(verdict).to_have_count(0)


def test_a_plan_with_every_index_is_saved_once_and_prints_on_one_page(person, site):
    page = person(size=PHONE).sign_up().page
    with FileLock(site.database.with_name("lab.lock")):  # Saving needs no figures.
        page.goto("/lab/?game=house&decks=1&split=on&surrender=on&count=hi-opt-2&indices=on")
        page.get_by_role("link", name="Save as a plan").click()
        page.get_by_role("button", name="Save").dblclick()
        expect(page.get_by_role("button", name="Print")).to_be_visible()
        assert page.locator(".indices li").count() > 200
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
        page.get_by_role("link", name="Your plans").click()
        expect(page.locator(".plans tbody tr")).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") == 0
        assert violations(page) == []
