import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

SMALL_CARDS = "2 T 3 9 2 2 2 3 3 3"


def hand(me):
    return me.mark("player-hand").locator(".card")


@pytest.mark.parametrize("script", [True, False], ids=["JavaScript", "none"])
def test_a_whole_game(person, script):
    me = person(script=script).sign_up()
    me.open("QD 8D 2D AC TS  7H AD JH 3D 4D 7D  AS 9C KS 9H")
    me.play("7")
    expect(me.page.get_by_role("alert")).to_contain_text("odd")
    me.play("100")
    assert (me.cards(), me.cards("dealer-hand")) == ("QD 2D", "8D XX")
    me.play("hit 50 double")
    expect(me.mark("stake")).to_have_text("100")
    me.play("deal")
    expect(me.mark("outcome")).to_have_text("Blackjack! You win $150.")
    me.play("leave leave")
    expect(me.page.locator("#controls")).to_contain_text("You left the table with $1050")


@pytest.mark.parametrize("script", [True, False], ids=["JavaScript", "none"])
def test_back_refresh_and_a_second_tab_show_the_true_table(person, script):
    me = person(script=script).sign_up()
    table = me.open(SMALL_CARDS)
    me.play("10 hit")
    me.page.get_by_role("link", name="Rules").click()
    tab = me.context.new_page()
    tab.goto(table)
    tab.wait_for_timeout(400)
    tab.click("[value=hit]")
    expect(tab.get_by_test_id("shoe-count")).to_have_text("202")
    me.page.go_back()
    expect(hand(me)).to_have_count(4)
    me.page.reload()
    expect(hand(me)).to_have_count(4)


def test_a_game_by_keyboard_is_announced_and_keeps_focus(me):
    me.open("AS TD 6H 9C 2S")
    said, focus = me.page.locator("#announcer"), me.page.locator(":focus")
    me.page.fill("#bet", "20")
    me.page.keyboard.press("b")
    expect(said).to_have_text(
        "You have ace of spades, six of hearts: 7 or 17. Dealer shows ten of diamonds: 10."
    )
    expect(focus).to_have_attribute("value", "hit")
    me.page.keyboard.press("Enter")
    expect(said).to_have_text(
        "You hit. You have ace of spades, six of hearts, two of spades: 9 or 19."
    )
    me.page.keyboard.press("s")
    expect(said).to_contain_text("You both have 19")
    expect(focus).to_have_attribute("value", "deal")
    assert me.page.locator("[aria-live], [role=status], [role=alert]").count() == 1


def test_a_held_key_plays_one_decision(me):
    me.open(SMALL_CARDS)
    me.play("10")
    for _ in range(8):
        me.page.keyboard.down("h")
        me.page.wait_for_timeout(120)
    me.page.reload()
    expect(hand(me)).to_have_count(3)


def test_a_double_tap_does_not_start_the_next_round(person):
    me = person(size=PHONE).sign_up()
    me.open("T T 9 8")
    me.play("10")
    me.page.clock.set_fixed_time(0)  # However slow this machine is, the two taps come together.
    spot = me.page.locator("[value=stand]").bounding_box()
    for _ in range(2):
        me.page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + 30)
        expect(me.mark("outcome")).to_be_visible()
    expect(me.page.locator("[value=deal]:hover")).to_have_count(1)  # Where Stand was.
    me.page.reload()
    expect(me.mark("shoe-count")).to_have_text("204")


def test_a_slow_double_click_plays_one_decision(me):
    me.open(SMALL_CARDS)
    me.play("10")
    for click, seconds in ((1, 100), (2, 100.5)):
        me.page.clock.set_fixed_time(seconds)
        me.page.hover("[value=hit]")
        me.page.mouse.down(click_count=click)
        me.page.mouse.up(click_count=click)
        expect(hand(me)).to_have_count(3)
    me.page.reload()
    expect(hand(me)).to_have_count(3)


def test_chips_add_up_to_a_bet_within_the_limit(me):
    me.open()
    for chip, bet in (("20", "20"), ("2", "22"), ("100", "100"), ("0", ""), ("50", "50")):
        me.page.click(f"[data-chip='{chip}']")
        expect(me.page.locator("#bet")).to_have_value(bet)


DELAYS = """() => Object.fromEntries(document.getAnimations().map(({ effect }) => [
  effect.target.closest("[data-card], .outcome")?.dataset.card ?? effect.target.dataset.testid,
  effect.getTiming().delay,
]))"""
HOLD = (
    "document.addEventListener('table:changed', () => setTimeout(() => window.held = (%s)()), true)"
)


def test_only_new_cards_animate_in_dealing_order_and_never_block_a_move(person):
    me = person(motion=True).sign_up()
    me.open("2S TD 3S 6H 4S 5C")

    def animated(move):
        me.page.evaluate(HOLD % DELAYS)
        me.page.evaluate("window.held = null")
        me.page.keyboard.press(move)
        delays = me.page.wait_for_function("() => window.held").json_value()
        return [name for name in sorted(delays, key=delays.get) if len(name) in (2, 7)]

    assert animated("b") == ["2S", "TD", "3S", "XX"]
    assert animated("h") == ["4S"]
    assert animated("s") == ["6H", "5C", "outcome"]
    expect(me.mark("shoe-count")).to_have_text("202")


def test_reduced_motion_is_respected_and_sound_starts_off(me):
    me.open(SMALL_CARDS)
    me.play("10")
    assert me.page.evaluate("document.getAnimations().length") == 0
    expect(me.page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    me.page.click("#sound")
    me.play("hit")
    expect(me.page.locator("#sound")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("trouble", "says", "cards"),
    [
        (lambda route: route.abort(), "The connection dropped", 2),
        (lambda route: (route.fetch(), route.abort()), "The connection dropped", 3),
        (lambda route: route.fulfill(status=500), "The server hit an error", 2),
        (lambda route: route.fulfill(status=503), "cannot save moves just now", 2),
    ],
    ids=["move lost", "reply lost", "server error", "outage"],
)
def test_trouble_is_named_and_the_true_table_comes_back(me, trouble, says, cards):
    table = me.open(SMALL_CARDS)
    me.play("10")
    me.page.route(table, trouble, times=1)
    me.page.keyboard.press("h")
    expect(me.page.get_by_role("alert")).to_contain_text(says)
    expect(me.page.get_by_role("alert")).to_contain_text("play on")
    expect(hand(me)).to_have_count(cards)
    me.complaints.clear()  # The browser reports the failed request itself.
    me.play("hit")
    expect(hand(me)).to_have_count(cards + 1)


@pytest.mark.parametrize("lost", ["sessionid", None], ids=["the login", "every cookie"])
def test_an_expired_login_says_so_and_leads_back_to_the_table(me, lost):
    me.open(SMALL_CARDS)
    me.play("10")
    me.context.clear_cookies(name=lost)
    me.page.keyboard.press("h")
    expect(me.page.get_by_text("Your login has expired")).to_be_visible()
    me.complaints.clear()
    me.log_in()
    expect(hand(me)).to_have_count(2)


def test_a_first_visit_and_a_move_are_small(me, person, site):
    table = me.open("8 7 8 T 3 2", "house", split=True, surrender=True)
    me.play("10")
    fresh = person()
    fresh.context.add_cookies(me.context.cookies())
    requests = []
    fresh.page.on("requestfinished", lambda request: requests.append(request))

    def transferred():
        fresh.page.wait_for_load_state("networkidle")
        assert all(request.url.startswith(site.url) for request in requests)
        sizes = [request.sizes() for request in requests]
        requests.clear()
        return len(sizes), sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes)

    fresh.page.goto(table)
    count, size = transferred()
    assert count > 8
    assert size <= 49_000
    fresh.play("split")
    count, size = transferred()
    assert count == 1
    assert size <= 3000
