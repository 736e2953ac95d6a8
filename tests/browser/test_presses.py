"""A press does only what the player meant. The page's clock is stopped, so no test is timed."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, friend

SMALL_CARDS = "2 T 3 9 2 2 2 3 3 3"


@pytest.fixture
def me(person):
    me = person(size=PHONE, has_touch=True).sign_up().stop_clock()
    me.sent = []
    me.page.on("request", lambda r: "action=" in (r.post_data or "") and me.sent.append(r))
    return me


def spot(me, selector):
    box = me.page.locator(selector).last.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def moves_sent(me):
    me.page.evaluate("fetch('/healthz')")  # Whatever a press sent has gone before this.
    return " ".join(request.post_data_json["action"] for request in me.sent)


def test_a_double_tap_on_double_adds_no_chip_to_the_next_bet(me):
    me.open("5 T 6 8 T")
    me.play("2")
    me.page.clock.run_for(400)
    double = spot(me, "[value=double]")
    me.page.touchscreen.tap(*double)
    expect(me.mark("outcome")).to_be_visible()
    chip = spot(me, "[data-chip='50']")
    me.page.touchscreen.tap(*chip)
    expect(me.page.locator("#bet")).to_have_value("2")
    me.page.clock.run_for(350)
    me.page.mouse.click(*chip)
    expect(me.page.locator("#bet")).to_have_value("50")


def test_a_slow_double_click_plays_one_decision(me):
    me.open(SMALL_CARDS)
    me.play("10")
    for click in (1, 2):
        me.page.clock.run_for(400)
        me.page.mouse.move(*spot(me, "[value=hit]"))
        me.page.mouse.down(click_count=click)
        me.page.mouse.up(click_count=click)
        expect(me.mark("player-hand").locator(".card")).to_have_count(3)
    assert moves_sent(me) == "deal hit"


def test_a_held_or_doubled_key_plays_once_and_another_key_is_not_slowed(me):
    me.open(SMALL_CARDS)
    cards, keyboard = me.mark("player-hand").locator(".card"), me.page.keyboard
    keyboard.press("b")
    expect(cards).to_have_count(2)
    keyboard.down("h")
    expect(cards).to_have_count(3)
    me.page.clock.run_for(1000)
    keyboard.down("h")
    keyboard.up("h")
    assert moves_sent(me) == "deal hit"
    keyboard.press("h")
    expect(cards).to_have_count(4)
    keyboard.press("h")
    keyboard.press("s")
    expect(me.mark("outcome")).to_be_visible()
    assert moves_sent(me) == "deal hit hit stand"


def test_a_press_meant_for_stand_places_no_bet_when_the_round_ends_under_it(me, site):
    table = me.open("T T 9 8", seats=2)
    me.play("10")
    me.page.clock.run_for(1000)
    stand = spot(me, "[value=stand]")
    other_tab = me.context.new_page()
    other_tab.goto(table)
    other_tab.keyboard.press("s")
    expect(me.mark("outcome")).to_be_visible()
    me.page.clock.run_for(600)
    me.page.touchscreen.tap(*stand)
    me.page.keyboard.press("Enter")
    assert moves_sent(me) == "deal"
    me.page.clock.run_for(100)
    me.page.mouse.click(*stand)
    assert moves_sent(me) == "deal deal"


def test_a_question_stays_while_the_table_moves_on_and_can_still_be_answered(me, site):
    table = me.open("T T T 9 8 7", seats=2)
    bo = friend(site, table, "Bo")
    me.play("10 leave")
    bo.look().play("10")
    expect(me.page.locator("#status")).to_have_text("Your turn.")
    expect(me.page.locator("#controls")).to_contain_text("Leave for good?")
    expect(me.page.locator("#cancel")).to_be_focused()
    me.play("leave")
    expect(me.page.locator("#controls")).to_contain_text("You are leaving")


def test_a_double_tap_on_list_does_not_unlist(me):
    me.open(seats=2)
    me.page.clock.run_for(400)
    me.page.mouse.click(*spot(me, "#list"))
    expect(me.page.locator("#list")).to_have_text("Unlist from lobby")
    me.page.mouse.click(*spot(me, "#list"))
    assert moves_sent(me) == "list"


def test_a_form_is_sent_once_however_often_it_is_pressed(me):
    me.intercept().page.goto("/tables/new/")
    sent = []
    # No content leaves the page where it is, as a slow reply would.
    me.page.route("**/tables/new/", lambda route: (sent.append(1), route.fulfill(status=204)))
    for presses, wait in ((1, 500), (1, 8000), (2, 0)):
        me.page.get_by_role("button", name="Open the table").click()
        me.page.evaluate("fetch('/healthz')")
        assert len(sent) == presses
        me.page.clock.run_for(wait)


def hold(me, table):
    """Keep back the next request to `table`, and return what lets it go."""
    held = []
    me.page.evaluate("htmx.config.timeout = 0")
    me.page.route(table, lambda route: held.append(route), times=1)

    def let_go():
        while not held:
            me.page.wait_for_timeout(20)
        held[0].continue_()

    return let_go


def test_a_reaction_on_its_way_holds_up_no_move(me):
    let_go = hold(me, me.intercept().open(SMALL_CARDS, seats=2))
    me.page.evaluate(
        """addEventListener("htmx:beforeSend", ({ detail }) => {
          detail.xhr.addEventListener("loadend", () => (window.lateReply = true));
        }, { once: true })"""
    )
    me.page.get_by_role("button", name="Good luck").click()
    me.play("10 hit")
    expect(me.mark("player-hand").locator(".card")).to_have_count(3)
    with me.page.expect_response(lambda reply: "reaction=" in (reply.request.post_data or "")):
        let_go()
    # The moves replaced its form, and its late reply must not be put inside the table.
    me.page.wait_for_function("() => window.lateReply")
    assert me.page.locator("#table").count() == 1
    me.play("hit")
    expect(me.mark("player-hand").locator(".card")).to_have_count(4)


@pytest.mark.parametrize(
    ("first", "keys", "sent"),
    [
        ("#lock", "hh", "lock hit"),
        ("[value=hit]", "l", "hit leave"),
        ("[value=hit]", "s", "hit"),  # That was meant for a hand of two cards.
    ],
)
def test_a_press_during_a_request_waits_for_it_unless_its_question_goes(me, first, keys, sent):
    table = me.intercept().open(SMALL_CARDS, seats=2)
    me.play("10")
    let_go = hold(me, table)
    me.page.locator(first).dispatch_event("click")
    me.page.clock.run_for(1000)
    me.page.keyboard.type(keys)
    assert moves_sent(me) == f"deal {sent.split()[0]}"
    let_go()
    expect(me.mark("player-hand").locator(".card")).to_have_count(3)
    assert moves_sent(me) == f"deal {sent}"


@pytest.mark.parametrize("width", [360, 700])
def test_open_the_table_stays_put_while_its_odds_change_and_they_outlast_a_failure(me, width):
    page = me.intercept().page
    page.set_viewport_size({"width": width, "height": 400})
    page.goto("/tables/new/")
    page.evaluate("scrollTo(0, 9999)")
    before = spot(me, "main button")
    page.route("**/edge/*", lambda route: route.abort(), times=1)
    page.locator("[name=hit_soft_17]").dispatch_event("click")
    expect(page.get_by_role("alert")).to_contain_text("Trying again")
    assert spot(me, "main button") == before
    page.clock.run_for(3000)
    expect(page.locator("#edge")).to_contain_text("With best play")
    assert spot(me, "main button") == before
    page.locator("#edge").evaluate("line => line.append(' A much longer line.'.repeat(9))")
    assert spot(me, "main button") == before
    expect(page.get_by_role("alert")).to_have_count(0)
    me.complaints.clear()  # The browser reports the failed request itself.
