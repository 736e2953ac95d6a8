from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_the_lab_answers_on_a_phone_and_follows_its_form(person):
    me = person(size=PHONE).sign_up()
    page, verdict = me.page, me.mark("verdict")
    page.goto("/lab/")
    expect(verdict).to_contain_text("This game wins", timeout=300_000)  # It may have to compile.
    page.get_by_text("The numbers").first.click()

    page.fill("[name=ramp]", "")
    expect(page.locator("#results")).to_have_class("stale")
    page.press("[name=ramp]", "Tab")
    expect(verdict).to_contain_text("This game loses")
    expect(page.locator("#results.stale")).to_have_count(0)
    expect(page.locator("#results details").first).to_have_attribute("open", "")
    assert "ramp=&" in page.url
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") == 0
    assert [v["nodes"][0]["html"] for v in Axe().run(page).response["violations"]] == []

    page.fill("[name=bankroll]", "lots")
    page.press("[name=bankroll]", "Tab")
    expect(page.get_by_role("alert")).to_contain_text("'lots'")
    expect(verdict).to_have_count(0)
