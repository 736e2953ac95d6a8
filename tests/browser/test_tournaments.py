import pytest

from tests.browser.reading import unclear
from tests.browser.test_every_page import faults_at
from tests.browser.tournament_tour import ROUNDS, Bot, at_the_table, bot_for, play, tournament
from tests.support.browser import violations
from tests.support.server import LuckySite

pytestmark = pytest.mark.slow

UPRIGHT, SIDEWAYS = {"width": 320, "height": 568}, {"width": 568, "height": 320}
HIDE_THE_FELT = """() => [...document.querySelector(".felt").children]
  .forEach((one) => (one.style.display = "none"))"""
FIGURES_OUT_OF_SIGHT = """() => [...document.querySelectorAll(".race > *, .whose, .stacks b")]
  .filter((one) => {
    const [box, room] = [one, one.parentElement].map((part) => part.getBoundingClientRect());
    return !box.width || box.left < room.left || box.right > Math.min(room.right + 1, innerWidth);
  }).map((one) => one.textContent)"""


@pytest.fixture
def shuffled(tmp_path):
    with LuckySite(tmp_path) as site:
        yield site


def test_24_entrants_from_the_code_to_a_final(shuffled, person):
    host = person(shuffled).sign_up()
    phones, faults = [person(shuffled, size=size) for size in (UPRIGHT, SIDEWAYS)], []
    for stop, who in tournament(host, *phones):
        faults += [(stop, fault) for fault in violations(who.page)]
        faults += [(stop, fault) for fault in unclear(stop, who.page)]
        if who.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((stop, "too wide"))
    assert faults == []
    assert "The audit is clean" in shuffled.run("audit").stdout


def test_a_small_phone_shows_all_seven_stacks_held_either_way(shuffled, person):
    me = person(shuffled, size=UPRIGHT).sign_up()
    host, form = me.remote(), {"format": "chips", "betting": "in_turn", "rounds": ROUNDS}
    assert host.request("/contests/new/", form | {"minutes": 90, "turn_seconds": 120}) == 302
    address = host.reply.headers["Location"]
    bots = [Bot(shuffled).join(address, f"Wilhelmina Montague {n}") for n in range(6)]
    for action in ("join", "start"):
        assert host.request(address, {"action": action}) == 302
    me.page.goto(address)
    at_the_table(me)
    for bot in bots:
        bot.sit(address).bet = 100
    mine, faults = bot_for(me), []

    def look(stop):
        me.page.reload()
        assert me.page.locator(".stacks b").count() == 7
        assert me.page.locator(".stacks .whose .dealer-button, #place").count() == 2
        me.page.evaluate(HIDE_THE_FELT)  # Its hands depend on the shuffle. Stacked decks test them.
        for size in (UPRIGHT, SIDEWAYS):
            found = [*faults_at(me.page, [size.values()]), *me.page.evaluate(FIGURES_OUT_OF_SIGHT)]
            faults.extend((stop, fault) for fault in found)

    def bet():
        next(bot for bot in everyone if bot.look().data("phase") == "bet").move(ROUNDS)

    everyone = [mine, *bots]
    play(everyone, 2)
    for _ in bots:
        bet()
    look("six have bet")
    bet()
    look("dealt")
    assert faults == []
