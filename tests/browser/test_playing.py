import pytest
from playwright.sync_api import expect

from tests.browser.tour import start_contest
from tests.support.server import eventually

SMALL_CARDS = "2 T 3 9 2 2 2 3 3 3"
LOCKED = '<p role="alert"><span id="cause">The database is locked.</span> Wait a moment.</p>'


def hand(me):
    return me.mark("player-hand").locator(".card")


@pytest.mark.parametrize("script", [True, False], ids=["JavaScript", "none"])
def test_a_whole_game(person, script):
    me = person(script=script).sign_up_by_hand()
    me.open_by_hand("QD 8D 2D AC TS  7H AD JH 3D 4D 7D  AS 9C KS 9H")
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
    tab.click("[value=hit]")
    expect(tab.get_by_test_id("shoe-count")).to_have_text("202")
    me.page.go_back()
    expect(hand(me)).to_have_count(4)
    me.page.reload()
    expect(hand(me)).to_have_count(4)


def test_back_after_a_question_sends_nothing_again(person):
    me = person(script=False).sign_up()
    me.open()
    me.play("leave")
    me.page.get_by_role("link", name="Stay").click()
    me.page.go_back()
    me.play("leave")
    me.page.go_back()
    expect(me.page.locator("#controls")).to_contain_text("You left the table")


def test_a_game_by_keyboard_is_announced_and_keeps_focus(me):
    me.open("AS TD 6H 9C 2S")
    said, focus = me.page.locator("#announcer"), me.page.locator(":focus")
    me.page.fill("#bet", "20")
    me.page.keyboard.press("b")
    expect(said).to_have_text(
        "You have ace of spades, six of hearts: 7 or 17. Dealer shows ten of diamonds: 10. "
        "A soft hand: your ace counts 1 or 11."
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


def test_chips_add_up_to_a_bet_within_the_limit(me):
    me.open()
    me.settle()
    for chip, bet in (("20", "20"), ("2", "22"), ("100", "100"), ("0", ""), ("50", "50")):
        me.page.click(f"[data-chip='{chip}']")
        expect(me.page.locator("#bet")).to_have_value(bet)


def test_reduced_motion_is_respected_and_sound_starts_off(me):
    me.open(SMALL_CARDS)
    me.play("10")
    assert me.page.evaluate("document.getAnimations().length") == 0
    expect(me.page.locator("#sound")).to_have_attribute("aria-checked", "false")
    me.page.click("#sound")
    me.play("hit")
    expect(me.page.locator("#sound")).to_have_attribute("aria-checked", "true")


@pytest.mark.parametrize(
    ("trouble", "says", "cards"),
    [
        (lambda route: route.abort(), "The connection dropped", 2),
        (lambda route: (route.fetch(), route.abort()), "The connection dropped", 3),
        (lambda route: route.fulfill(status=500), "The server hit an error", 2),
        (lambda route: route.fulfill(status=503, body=LOCKED), "The database is locked", 2),
    ],
    ids=["move lost", "reply lost", "server error", "outage"],
)
def test_trouble_is_named_and_the_true_table_comes_back(me, trouble, says, cards):
    table = me.intercept().stop_clock().open(SMALL_CARDS)
    me.play("10")
    me.page.route(table, trouble, times=1)
    me.page.keyboard.press("h")
    expect(me.page.get_by_role("alert")).to_contain_text(says)
    me.page.clock.run_for(1500)
    expect(me.page.get_by_role("alert")).to_contain_text("play on")
    expect(hand(me)).to_have_count(cards)
    me.complaints.clear()  # The browser reports the failed request itself.
    me.play("hit")
    expect(hand(me)).to_have_count(cards + 1)


def test_a_slow_move_shows_a_busy_sign_until_its_reply(me):
    table, held = me.intercept().open(SMALL_CARDS), []
    me.page.evaluate("htmx.config.timeout = 0")
    me.page.route(table, lambda route: held.append(route), times=1)
    me.page.keyboard.press("b")
    expect(me.page.get_by_role("alert")).to_have_text("Waiting for the site…")
    while not held:
        me.page.wait_for_timeout(20)
    held[0].continue_()
    expect(hand(me)).to_have_count(2)
    expect(me.page.get_by_role("alert")).to_have_count(0)


def test_a_notice_goes_by_itself(me):
    me.stop_clock().open()
    me.play("7")
    expect(me.page.get_by_role("alert")).to_contain_text("odd")
    me.page.clock.fast_forward(10_000)
    expect(me.page.get_by_role("alert")).to_have_count(0)


def test_a_refused_form_opens_at_its_error(person):
    page = person(size={"width": 568, "height": 320}).page
    page.goto("/accounts/signup/")
    for name, text in (("username", "Zed"), ("password1", "one-long-one"), ("password2", "other")):
        page.fill(f"[name={name}]", text)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.locator("[name=password2]")).to_be_focused()


@pytest.mark.parametrize("lost", ["sessionid", None], ids=["the login", "every cookie"])
def test_an_expired_login_says_so_and_leads_back_to_the_table(me, lost):
    me.open(SMALL_CARDS)
    me.play("10")
    me.context.clear_cookies(name=lost)
    me.page.keyboard.press("h")
    expect(me.page.get_by_text("no longer logged in")).to_be_visible()
    me.complaints.clear()
    me.log_in()
    expect(hand(me)).to_have_count(2)


def visit(fresh, me, *awaited):
    """Open the table of `me` with nothing cached. Return what weighs each later transfer."""
    fresh.context.add_cookies(me.context.cookies())
    requests = []
    fresh.page.on("requestfinished", lambda request: requests.append(request))

    def transferred(*awaited):
        while not all(any(name in request.url for request in requests) for name in awaited):
            fresh.page.wait_for_timeout(50)
        assert all(request.url.startswith(me.site.url) for request in requests)
        sizes = [request.sizes() for request in requests]
        requests.clear()
        return sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes)

    fresh.page.goto(me.page.url)
    # A phone's browser fetches the manifest, which this one would not.
    fresh.page.evaluate("fetch(document.querySelector('[rel=manifest]').href).then(r => r.json())")
    size = transferred("live.js", "connection.js", "htmx", "cards.svg", "manifest.json", *awaited)
    assert size <= 49_000, size
    return transferred


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_first_visit_and_a_move_are_small(me, person, language):
    cards = "T T T T 9 9 8 7  " * 2 + "3 2"
    table = me.open(cards, "house", split=True, surrender=True, seats=3, neighbours=6)
    me.choose(coach="first")
    me.play("10")
    fresh = person(motion=True, locale=language)
    transferred = visit(fresh, me, "qr.svg")
    assert fresh.page.get_attribute("html", "lang") == language
    fresh.page.keyboard.press("Shift")
    assert transferred("dealing.js", "holding.js", "motion.js") <= 8000
    fresh.play("split")
    assert transferred(table) <= 4000


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_first_visit_to_a_full_tournament_table_is_small(me, person, language):
    for rival in start_contest(me, "chips", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus"):
        rival.look(me.page.url.removeprefix(me.site.url)).play("10")
    me.play("10")
    visit(person(motion=True, locale=language), me, "tournament.css")


def test_a_small_phone_offers_learning_at_once_and_explains_the_felt_by_touch(person, site):
    site.stack("T T 6 9")
    page = person(size={"width": 320, "height": 568}, has_touch=True).page
    page.goto("/")
    expect(page.get_by_role("button", name="Learn to play")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Deal me in").tap()
    expect(page.get_by_text("Get closer to 21")).to_be_in_viewport(ratio=1)
    for word in (".hopper", ".shoe", ".printed"):
        page.locator(word).tap()
        expect(page.locator("#terms")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Close").tap()


def test_sound_comes_back_at_the_first_press_after_a_screen_lock(me):
    me.page.add_init_script(
        """window.AudioContext = class extends AudioContext {
          constructor() { super(); window.audio = this; }
        }"""
    )
    me.open()
    me.page.click("#sound")
    me.page.evaluate("audio.suspend()")
    me.page.click("#felt")
    eventually(lambda: me.page.evaluate("audio.state") == "running")
