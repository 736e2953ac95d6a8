import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, violations

SIDEWAYS = {"width": 640, "height": 360}
EVERYTHING = "game=house&decks=6&split=on&surrender=on"
OUT_OF_REACH = """() => [...document.querySelectorAll("#controls :is(a, button), #drill .card")]
  .filter((one) => one.checkVisibility({ visibilityProperty: true }))
  .filter((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  }).length + document.documentElement.scrollWidth - innerWidth"""
SPILLING_BADGES = """() => [...document.querySelectorAll(".play .index")]
  .filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)"""


def start(page, exercise, **choices):
    page.goto(f"/learn/{exercise}/?{EVERYTHING}")
    for name, value in choices.items():
        page.check(f"[name={name}][value='{value}']")
    page.get_by_role("button", name="Start").click()
    page.wait_for_selector("#drill")
    page.wait_for_load_state()


def tag(code):
    return (code[0] in "23456") - (code[0] in "TJQKA")


def test_a_deck_is_counted_down_with_one_thumb(person):
    page = person(size=PHONE, has_touch=True).page
    start(page, "countdown", group=2, speed=0)
    page.get_by_role("button", name="Go").tap()
    page.wait_for_selector("#controls:not(.settling) #turn")
    count = 0
    while cards := page.locator("#flashes .card:visible").all():
        assert len(cards) == 2
        expect(page.locator("#announcer")).to_contain_text(cards[1].get_attribute("aria-label"))
        count += sum(tag(card.get_attribute("data-card")) for card in cards)
        page.locator("#turn").tap()
    page.wait_for_selector("#controls:not(.settling)")
    for name in ["9", "Delete", str(abs(count)), *["Minus"] * (1 if count < 0 else 2), "Check"]:
        page.get_by_role("button", name=name, exact=True).tap()
    expect(page.locator("#announcer")).to_contain_text("✓ Right. The count was")
    assert violations(page) == []


def test_a_drill_is_played_by_keyboard_with_no_page_load(person):
    me = person()
    page = me.page
    start(page, "tags", length=10)
    page.evaluate("window.unloaded = false")
    for number in range(10):
        page.wait_for_selector(f"#controls[data-asks='{number}-asking']")
        me.settle()
        page.keyboard.press("asd"[1 + tag(page.get_attribute("#drill .card", "data-card"))])
    expect(page.locator("#announcer")).to_contain_text("10 of 10 right")
    assert page.evaluate("window.unloaded") is False
    assert violations(page) == []


def test_a_number_is_answered_without_javascript(person):
    page = person(script=False).page
    start(page, "true-count")
    page.fill("#answer", "-99")
    page.press("#answer", "Enter")
    expect(page.locator(".said")).to_contain_text("✗ Not −99")


@pytest.mark.slow
def test_pages_are_accessible_drills_fit_and_the_chart_prints_on_one_page(person):
    page = person(size=PHONE).page
    for exercise in ("indices", "decks", "strategy"):
        start(page, exercise)
        for size in (SIDEWAYS, {"width": 320, "height": 520}, PHONE):
            page.set_viewport_size(size)
            assert page.evaluate(OUT_OF_REACH) == 0, (exercise, size)
            expect(page.get_by_role("link", name="Español")).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    page.get_by_role("button", name="Stand").click()
    page.wait_for_selector("#controls:not([data-asks='0-asking'])")
    for address in ("", "progress/", "strategy/", "chart/?indices=all"):
        page.goto(f"/learn/{address}")
        assert (page.evaluate(OUT_OF_REACH), violations(page)) == (0, []), address
    for width in (320, 360, 800):
        page.set_viewport_size({"width": width, "height": 640})
        assert page.evaluate(SPILLING_BADGES) == [], width
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize("status", [503, 403])
def test_a_drill_goes_on_after_a_failed_answer(person, status):
    me = person().intercept()
    page = me.page
    start(page, "tags", length=10)
    page.route(page.url, lambda route: route.fulfill(status=status), times=1)
    if status == 403:  # The form has expired, and no press would ever get through.
        with page.expect_navigation():
            page.keyboard.press("s")
    else:
        page.keyboard.press("s")
        expect(page.get_by_role("alert")).to_contain_text("press again")
    me.settle()
    page.keyboard.press("s")
    page.wait_for_selector("#controls[data-asks^='1-']")
    expect(page.get_by_role("alert")).to_have_count(0)
    me.complaints.clear()  # The browser reports the failed request itself.
