import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, friend


@pytest.mark.everyday
def test_three_browsers_play_a_round_one_of_them_without_javascript(me, person):
    table = me.open("T 9 7 K  T 9 7 8  ", seats=3)
    phone, plain = person(size=PHONE).join(table, "Bo"), person(script=False).join(table, "Cy")
    # Each waits for its own page to offer the move, so this also shows that pages keep up.
    for player in (phone, me, plain):
        player.play("deal")
    for player in (me, phone, plain):
        player.play("stand")
    for player, chips in ((me, 1010), (phone, 1000), (plain, 990)):
        expect(player.mark("outcome")).to_be_visible()
        assert sum(int(player.mark(mark).text_content()) for mark in ("chips", "stake")) == chips


def test_a_neighbours_move_disturbs_neither_a_half_typed_bet_nor_an_open_sheet(person, site):
    me = person(size=PHONE).sign_up()
    table = me.open(seats=3)
    me.page.click("#show-scores")
    me.page.fill("#bet", "4")
    friend(site, table, "Bo").play("20")
    expect(me.page.get_by_text("bets $20")).to_be_visible()
    expect(me.page.locator("#board").get_by_text("Bo guest")).to_be_visible()
    me.page.keyboard.type("2")
    expect(me.page.locator("#bet")).to_have_value("42")


def test_the_title_calls_the_player_and_the_clock_warns_them(me, site):
    table = me.stop_clock().open("T T T 9 8 7", seats=2)
    bo = friend(site, table, "Bo").play("10")
    expect(me.page).to_have_title(re.compile("^Your bet · Casino"))
    me.page.clock.fast_forward(113_000)
    expect(me.page.locator("#announcer")).to_contain_text("seconds left")
    expect(me.page.get_by_role("timer")).to_have_text(re.compile(r"^\d s"))
    me.play("10")
    expect(me.page).to_have_title(re.compile("^Your turn · Casino"))
    me.play("stand")
    expect(me.page).to_have_title(re.compile("^Casino"))
    assert bo.look().data("call") == "Your turn"


def test_a_late_reply_does_not_roll_the_table_back(me, site):
    table, held = me.intercept().open("T T T 9 8 7", seats=2), []
    bo = friend(site, table, "Bo").play("10")
    me.play("10")
    me.page.evaluate("htmx.config.timeout = 0")
    me.page.route(table, lambda route: held.append((route, route.fetch())), times=1)
    me.page.keyboard.press("s")
    expect(me.page.get_by_role("alert")).to_contain_text("Waiting")
    while not held:
        me.page.wait_for_timeout(20)
    bo.look().play("stand")
    me.page.wait_for_timeout(300)  # For the newer table to be pushed. It is shown either way.
    held[0][0].fulfill(response=held[0][1])
    expect(me.page.get_by_role("alert")).to_have_count(0)
    expect(me.mark("outcome")).to_contain_text("You win")


def test_a_reaction_shows_at_its_seat_for_a_moment(me, person):
    bo = person(size=PHONE).join(me.stop_clock().open(seats=2), "Bo")
    bo.page.fill("#bet", "44")
    bo.page.get_by_role("button", name="Good luck").click()
    expect(me.page.locator("#announcer")).to_have_text("Bo: Good luck")
    expect(me.page.locator(".others .said")).to_be_visible()
    me.page.clock.fast_forward(5000)
    expect(me.page.locator(".others .said")).to_be_hidden()
    expect(bo.page.locator("#bet")).to_have_value("44")


def test_the_invitation_is_in_sight_on_a_phone_and_the_host_controls_it(person):
    me = person(size=PHONE).sign_up()
    me.open(seats=3)
    qr = me.page.get_by_alt_text("QR code")
    expect(qr).to_be_in_viewport()
    assert qr.evaluate("(picture) => picture.decode().then(() => true)")
    me.play("10")
    expect(qr).to_be_hidden()
    code = me.mark("join-code").text_content()
    me.mark("join-code").click()
    me.page.get_by_role("button", name="New code").click()
    expect(me.mark("join-code")).not_to_have_text(code)
    expect(qr).to_be_in_viewport()
    me.page.get_by_role("button", name="Lock").click()
    expect(me.page.get_by_role("button", name="Unlock")).to_be_focused()
    expect(me.mark("join-code")).to_have_count(0)
