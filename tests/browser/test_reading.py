"""What a screen reader is told on the pages that no tour visits."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import unclear
from tests.support.browser import violations

pytestmark = pytest.mark.slow


def test_the_current_plan_is_told_in_words(me):
    remote = me.remote()
    for plan in ({"name": "Timid"}, {"name": "Bold", "current": "on"}):
        assert remote.request("/lab/plans/save/?ramp=1:2", plan) == 302
    me.page.goto("/lab/plans/")
    assert unclear("plans", me.page) + violations(me.page) == []
    me.page.get_by_role("link", name="Bold").click()
    expect(me.page.get_by_role("heading", level=1)).to_contain_text("Bold")
    assert unclear("plan", me.page) == []


def test_each_language_is_named_in_its_own_voice_and_the_current_one_is_marked(person):
    page = person(locale="es-MX").page
    page.goto("/language/")
    for name, code in (("English", "en"), ("Español", "es")):
        expect(page.get_by_role("button", name=name)).to_have_attribute("lang", code)
    expect(page.locator("main [aria-current=true]")).to_have_text("Español")
    assert unclear("language", page) + violations(page) == []


def test_twin_controls_and_a_bare_sign_are_found(person):
    page = person().page
    twins = '<a href="/a">Open</a> <a href="/b">Open</a>'
    page.set_content(f"<main>{twins}<table><tr><th>Ann</th><td>–</td></tr></table></main>")
    assert unclear("", page) == ["'Open' names different controls", "a cell has only the sign –"]
