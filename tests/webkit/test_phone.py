"""What a room does with its phones, in the engine of an iPhone."""

import pytest
from bs4 import BeautifulSoup
from selenium.webdriver import Keys

from tests.browser.contest_tour import play
from tests.support import webkit
from tests.support.browser import friend
from tests.support.remote import Remote
from tests.support.server import LuckySite

pytestmark = [
    pytest.mark.skipif(not webkit.INSTALLED, reason="WebKit's driver or Xvfb is missing"),
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium warns of itself.
]

WATCH_SOUND = """
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with LuckySite(tmp_path_factory.mktemp("site"), stacked=True) as site:
        yield site


@pytest.fixture
def phone(site, tmp_path):
    """A new phone. The test fails if its browser reports an error or a CSP violation."""
    with webkit.launch(tmp_path) as driver:
        phone = webkit.Phone(driver, site)
        phone.visit("/")
        phone.hold(webkit.UPRIGHT)
        yield phone
    console = (tmp_path / "console.log").read_text().splitlines()
    assert [line for line in console if "CONSOLE" in line and "ERROR" in line] == []


def test_a_visitor_is_dealt_in_and_plays_a_round(phone, site):
    site.stack("6 T 7 9 7")
    phone.tap("button", "Deal me in")
    phone.mark("player-hand", "13")
    assert phone.out_of_reach() == []
    phone.run("window.unloaded = false")
    phone.play("hit stand")
    phone.mark("outcome", "You win")
    phone.mark("chips", "1010")
    assert phone.out_of_reach() == []
    assert phone.run("return window.unloaded") is False


@pytest.mark.slow
def test_a_guest_joins_a_shared_table_and_sees_the_others_move(phone, site):
    site.stack("T 9 T 7  T 9 T T")
    host = Remote(site).sign_up("Ann").open(seats=3, turn_seconds=120)
    phone.visit(host.table)
    phone.type("[name=name]", "Bo")
    phone.tap("button", "Join")
    phone.type("#bet", "4")
    third = friend(site, host.table, "Cy").play("20")
    phone.find("#table", "bets $20")
    assert phone.find("#bet").get_property("value") == "4"
    host.look().play("10")
    phone.play("deal")
    phone.find(".large .total", "20")
    small = phone.find(".others li:not(.large) .card").rect["height"]
    assert phone.find(".large .card").rect["height"] > 1.5 * small
    assert phone.out_of_reach() == []
    host.look().play("stand")
    phone.find("[value=stand]:enabled")
    assert phone.out_of_reach() == []
    phone.play("stand")
    third.look().play("stand")
    phone.mark("outcome", "You win")
    phone.mark("chips", "1004")


@pytest.mark.slow
def test_an_entrant_is_led_from_a_contests_code_to_its_result(phone, site):
    host = Remote(site).sign_up("Host")
    host.request("/contests/new/", {"format": "skill", "rounds": 5})
    address = host.reply.headers["Location"]
    host.request(address)
    phone.visit("/join/")
    code = BeautifulSoup(host.page, "html.parser").select_one("[data-testid=join-code]").text
    phone.type("[name=code]", code.strip().lower() + Keys.ENTER)
    phone.type("[name=name]", "Robin")
    phone.tap("button", "Join")
    phone.find("#board", "You are in")
    assert phone.out_of_reach() == []
    host.request(address, {"action": "start"})
    phone.play("deal")
    assert phone.out_of_reach() == []
    play(phone.remote().look(phone.driver.current_url.removeprefix(site.url)), 5, 0)
    phone.find("#board", "You came")
    assert phone.out_of_reach() == []


@pytest.mark.slow
def test_a_drill_is_played_to_its_result(phone):
    phone.visit("/learn/tags/")
    phone.tap("label:has([name=length][value='10'])")
    phone.tap("button", "Start")
    for number in range(10):
        phone.find(f"#controls[data-asks='{number}-asking']")
        rank = phone.find("#drill .card").get_attribute("data-card")[0]
        if number == 0:
            assert phone.out_of_reach() == []
        phone.tap(f"#controls [value='{(rank in '23456') - (rank in 'TJQKA')}']")
    phone.find(".score", "10 of 10 right")


@pytest.mark.slow
def test_suspended_sound_comes_back_at_the_next_press(phone):
    phone.tap("button", "Deal me in")
    phone.find("#table")
    phone.run(WATCH_SOUND)
    phone.tap("#sound")
    phone.until(lambda: phone.run("return audio.state") == "running", "sound")
    assert phone.run("return audio.suspend().then(() => audio.state)") == "suspended"
    phone.tap("#felt")
    phone.until(lambda: phone.run("return audio.state") == "running", "sound to come back")
