import pytest
from playwright.sync_api import expect

from tests.browser.reading import unclear
from tests.browser.screen_tour import evening, projector
from tests.support.browser import LAPTOP, PHONE, friend, violations
from tests.support.remote import Remote

FULL_HD = {"width": 1920, "height": 1080}
UNREADABLE = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const parts = ".player :is(.card svg, .tags, bdi, .chips), .leaders a, #call, #evening li";
  const small = [...document.querySelectorAll(parts)].filter((part) => {
    const { left, top, right, bottom, width } = part.getBoundingClientRect();
    const tiny = parseFloat(getComputedStyle(part).fontSize) < innerHeight / 40;
    const room = (part.closest(".player") ?? document.body).getBoundingClientRect();
    const spills = left < room.left || top < room.top || right > room.right || bottom > room.bottom;
    return width && (tiny || spills);
  });
  const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
  return [...(scrolls ? ["it scrolls"] : []), ...small.map((part) => part.outerHTML)];
}"""


def faults_on(tour, screen, request):
    faults = []
    for stop, who in tour:
        for size in (FULL_HD, LAPTOP) if who is screen else ():
            who.page.set_viewport_size(size)
            faults += [(stop, size, fault) for fault in who.page.evaluate(UNREADABLE)]
        if request.config.getoption("slow"):
            faults += [(stop, fault) for fault in violations(who.page)]
            faults += [(stop, fault) for fault in unclear(stop, who.page)]
    return faults


def test_an_evening_on_the_tv_from_its_code_to_same_again(me, person, request):
    assert faults_on(evening(me, person(size=PHONE)), me, request) == []


@pytest.mark.parametrize("seats", [2, 4, 5])
def test_split_hands_stay_at_their_seat(me, site, seats):
    table = me.open(
        ("8 " * seats + "6 ") * 2 + "2 2 3 2", "house", split="on", seats=seats, decks=8
    )
    for number in range(1, seats):
        friend(site, table, f"Friend {number}").play("10")
    me.elsewhere(table).play("10 split hit hit stand")
    me.page.goto(f"{table}tv/")
    assert me.page.locator(".player").first.locator(".card").count() == 6
    assert me.page.evaluate(UNREADABLE) == []


@pytest.mark.parametrize("count", [2, pytest.param(70, marks=pytest.mark.slow)])
def test_the_ranking_fills_the_projector(me, request, count):
    assert faults_on(projector(me, count), me, request) == []
    assert me.page.locator(".leaders").bounding_box()["height"] > 0.7 * LAPTOP["height"]
    expect(me.page.locator(".leaders ul:visible")).to_have_count(4 if count > 2 else 1)


def test_the_projector_waits_for_the_cards_to_be_dealt(me, site):
    host, entrant = me.remote(), Remote(site)
    host.request("/contests/new/", {"format": "chips", "rounds": 5, "turn_seconds": 120})
    address = host.reply.headers["Location"]
    entrant.request(address, {"name": "Wren", "action": "join"})
    host.request(address, {"action": "start"})
    me.page.add_init_script(
        """window.EventSource = class extends EventSource { constructor(url) {
          super(url); this.addEventListener("message", ({ data }) => (window.heard = data)); } }"""
    )
    me.stop_clock().page.goto(address)
    entrant.request(address)
    entrant.look(entrant.reply.headers["Location"]).play("10")
    if entrant.data("phase") == "decide":
        entrant.play("stand")
    while "Round 2 of 5" not in me.page.evaluate("window.heard ?? ''"):
        me.page.wait_for_timeout(50)
    me.page.clock.run_for(4000)
    assert me.page.locator(".lead").inner_text() == "Round 1 of 5"
    me.page.clock.run_for(1500)
    expect(me.page.locator(".lead")).to_have_text("Round 2 of 5")
