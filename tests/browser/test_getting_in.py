"""A guest's way in and out on a phone, and the pages that need a browser to get them wrong."""

from playwright.sync_api import expect

from tests.support.browser import violations

SMALL_PHONE = {"width": 320, "height": 568}


def faults(page):
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return violations(page) + ["too wide"] * too_wide


def test_from_the_welcome_page_to_a_friends_table_by_its_code(person):
    host, friend = person(size=SMALL_PHONE).page, person(size=SMALL_PHONE).page
    host.goto("/")
    host.get_by_role("link", name="Play with friends").click()
    host.get_by_label("Your name").fill("Mary O'Neil")
    assert faults(host) == []
    host.get_by_role("button", name="Open House").dblclick()
    code = host.get_by_test_id("join-code").first.text_content()

    friend.goto("/join/")
    assert faults(friend) == []
    friend.get_by_label("Code").fill(code.lower())
    friend.keyboard.press("Enter")
    expect(friend.get_by_text("invites you")).to_contain_text("Mary O'Neil")
    assert faults(friend) == []
    friend.get_by_label("Your name").fill("राहुल")
    friend.get_by_role("button", name="Join").dblclick()
    expect(friend.get_by_test_id("chips")).to_have_text("1000")

    friend.goto("/")
    assert faults(friend) == []
    friend.get_by_role("button", name="Log out").click()
    expect(friend.get_by_text("1 open game")).to_be_visible()
    assert faults(friend) == []


def test_the_house_edge_follows_the_form_and_the_decks_fit_the_game(me):
    page, edge = me.page, me.page.locator("#edge")
    page.goto("/tables/new/")
    page.check("[value=house]")
    page.select_option("[name=decks]", "8")
    expect(edge).to_contain_text("House with 8 decks")
    edge.get_by_role("link").click()
    page.wait_for_url("**/rules/**")
    page.go_back()
    expect(page.locator("[name=decks]")).to_have_value("8")
    expect(edge).to_contain_text("House with 8 decks")
    page.check("[value=campus]")
    expect(page.locator("[name=decks]")).to_have_value("4")
    expect(edge).to_contain_text("Campus with 4 decks")
