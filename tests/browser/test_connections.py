"""Pages behind bad networks. Their clocks are stopped, so each test says how long they may take."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import friend
from tests.support.networks import BufferingProxy, WiFi
from tests.support.remote import Remote

# Counts the beats that the page has heard, so that a test can wait for its stream to open.
LISTEN = """
window.beats = 0;
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    window.asked = url;
    this.addEventListener("beat", () => beats++);
  }
};
"""


@pytest.fixture
def tunnel(site):
    with BufferingProxy(site) as tunnel:
        yield tunnel


@pytest.fixture
def wifi(site):
    with WiFi(site) as wifi:
        yield wifi


@pytest.fixture
def behind(person):
    def make(network):
        me = person(site=network).sign_up().stop_clock()
        me.page.add_init_script(LISTEN)
        return me

    return make


def until(me, script):
    while not me.page.evaluate(script):
        me.page.wait_for_timeout(20)


def comes_true(me, script, text):
    """Let a poll that has ended ask again, with no time passing, until the page shows `text`."""
    for _ in range(1500):
        me.page.clock.run_for(0)
        if text in me.page.inner_text("main") and me.page.evaluate(script):
            return
        me.page.wait_for_timeout(20)
    pytest.fail(f"The page never showed {text!r}, and last asked {me.page.evaluate('asked')}")


def polls(tunnel):
    return [path for _, path in tunnel.asked if "&poll" in path]


def test_a_table_carries_on_behind_a_proxy_that_holds_streams(site, tunnel, behind):
    me = behind(tunnel)
    table = me.open("T T T 9 8 7", seats=2).removeprefix(tunnel.url)
    until(me, "window.asked")
    bo = friend(site, table, "Bo")
    expect(me.page.locator(".others")).to_have_count(0)
    me.page.clock.run_for(2000)
    comes_true(me, "asked.endsWith('beat=25&poll') && !asked.includes('=&')", "Bo")
    me.page.clock.run_for(20_000)
    assert len(polls(tunnel)) <= 2
    bo.play("20")
    comes_true(me, "asked.endsWith('beat=5&poll')", "bets $20")
    expect(me.page.get_by_role("alert")).to_have_count(0)


def test_a_polling_page_sees_at_once_that_the_site_is_back(site, tunnel, behind):
    me = behind(tunnel)
    table = me.open("T T T 9 8 7", seats=2).removeprefix(tunnel.url)
    until(me, "window.asked")
    me.page.clock.run_for(2000)
    comes_true(me, "asked.endsWith('&poll') && !asked.includes('=&')", "Place your bet")
    me.page.route("**/events/**", lambda route: route.abort())
    friend(site, table, "Bo")
    comes_true(me, "true", "The connection dropped")
    me.page.unroute("**/events/**")
    me.page.clock.run_for(1000)
    assert "version=&" in me.page.evaluate("asked")  # Which no proxy holds until the next beat.
    expect(me.page.get_by_role("alert")).to_have_count(0)
    me.complaints.clear()  # The browser reports the failed request itself.


def test_so_does_a_contests_board_and_one_in_play_is_not_asked_again_and_again(
    site, tunnel, behind
):
    me, guest = behind(tunnel), Remote(site)
    host = me.remote()
    host.request("/contests/new/", {"format": "skill", "rounds": 5, "minutes": 10})
    me.page.goto(contest := host.reply.headers["Location"])
    until(me, "window.asked")
    guest.request(contest, {"name": "Bo", "action": "join"})
    me.page.clock.run_for(2000)
    comes_true(me, "true", "Bo")
    host.request(contest, {"action": "start"})
    comes_true(me, "true", "0 of 1 finished")
    before = len(polls(tunnel))
    for _ in range(30):
        me.page.clock.run_for(100)
        me.page.wait_for_timeout(20)
    assert len(polls(tunnel)) - before <= 3
    assert "version=&" not in polls(tunnel)[-1]


@pytest.fixture
def playing(site, wifi, behind):
    """Bo is to play, and then the person behind `wifi`, whose stream is open."""
    me, bo = behind(wifi), Remote(site).sign_up(f"Bo{wifi.port}")
    site.stack("T T T 9 8 7")
    bo.open(seats=2, turn_seconds=120)
    me.page.goto(bo.table)
    me.play("join 10")
    bo.look().play("10")
    expect(me.page.locator("#status")).to_contain_text("is playing")
    return me, bo


def test_a_page_whose_connections_die_in_silence_is_true_within_ten_seconds(wifi, playing):
    me, bo = playing
    wifi.hand_over()
    bo.play("stand")
    expect(me.page.locator("#status")).to_contain_text("is playing")
    me.page.clock.run_for(7000)
    expect(me.page.locator("#status")).to_have_text("Your turn.")
    me.page.clock.run_for(2000)
    me.play("stand")
    expect(me.mark("outcome")).to_be_visible()


def test_one_that_is_out_of_range_says_so_and_comes_back(wifi, playing):
    me, bo = playing
    wifi.hand_over(in_range=False)
    bo.play("stand")
    me.page.wait_for_timeout(100)  # For a beat that had got through already.
    me.page.clock.run_for(10_000)
    expect(me.page.get_by_role("alert")).to_contain_text("The connection dropped")
    expect(me.page.get_by_role("timer")).to_be_hidden()
    wifi.hand_over()
    me.page.clock.run_for(4000)
    expect(me.page.locator("#status")).to_have_text("Your turn.")
    expect(me.page.get_by_role("alert")).to_have_count(0)
