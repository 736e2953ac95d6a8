"""Nothing tells a result before its card has landed. These run by the animations' own time."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, friend

FRAMES = Path(__file__).with_name("frames.js").read_text()
DONE = "card => film.some(f => f.toCome.includes(card)) && !film.at(-1).toCome.length"


@pytest.fixture
def me(person):
    me = person(size=PHONE, motion=True).sign_up()
    me.hurried = False
    return me


def record(me):
    """Let the cards that are on their way land, and then start recording."""
    me.page.wait_for_selector("#table:not(.loading, :has(.coming))")
    me.page.evaluate(FRAMES)


def assert_waits_for(me, card, tells):
    """Each of `tells` shows in the end, and none in a frame in which `card` is yet to land."""
    me.page.wait_for_function(DONE, arg=card)
    me.page.wait_for_function("all => all.every(t => film.at(-1).words.includes(t))", arg=tells)
    early = [frame["words"] for frame in me.page.evaluate("film") if card in frame["toCome"]]
    assert [tell for tell in tells if any(tell in words for words in early)] == []


@pytest.mark.parametrize(
    ("cards", "move", "last", "tells", "slides"),
    [
        (
            "T 6 9 T 2C",
            "stand",
            "2C",
            ["Dealer 18", "Win", "You win", "$1036", "Hopper 5", "Right.", "tone:784"],
            ["36 back", "36 won"],
        ),
        ("6 6 5 T 9 4C", "double", "4C", ["Dealer 20", "Tie", "rides", "Play it", "field:72"], []),
        ("T 6 6 T KC", "hit", "KC", ["26", "Bust", "You lose", "Stake $0"], ["36 dealer"]),
        ("T 9 8 KC", "stand", "KC", ["Dealer 19", "Loss", "Stake $0"], ["36 dealer"]),
    ],
    ids=["a win", "a doubled tie", "a bust", "the turned card"],
)
def test_a_reply_tells_nothing_early(me, cards, move, last, tells, slides):
    me.open(cards)
    me.choose(coach="after")
    me.page.click("#sound")
    me.play("36")
    record(me)
    me.play(move)
    assert_waits_for(me, last, tells)
    assert me.page.evaluate("slides") == slides
    assert me.page.locator(".mine .chip-stack:visible").count() == ("rides" in tells)


def test_a_neighbours_hand_is_large_and_a_push_tells_nothing_early(me, site):
    table = me.open("T T 9 6  9 5 9 T  KC 9C", "house", seats=3)
    bo, cy = (friend(site, table, name).play("50") for name in ("Bo", "Cy"))
    me.play("20")
    me.page.wait_for_selector(".mine .active")
    me.play("stand")
    me.page.wait_for_function("() => document.querySelector('.large .card')?.offsetHeight > 70")
    record(me)
    bo.look().play("hit")
    assert_waits_for(me, "KC", ["25", "Bust"])
    assert {f["large"] for f in me.page.evaluate("film") if "KC" in f["toCome"]} == {"Bo"}
    cy.look().play("stand")
    me.page.wait_for_function("() => film.some(({ words }) => words.includes('Dealer 16'))")
    bo.look().play("10")  # A change that comes during the beat gives nothing away either.
    assert_waits_for(me, "9C", ["Dealer 25 Bust", "Win", "$1020", "Place your bet"])
    assert me.page.evaluate("slides") == ["50 dealer", "20 back", "20 won", "50 back", "50 won"]


@pytest.mark.parametrize(
    ("cards", "moves", "slides"),
    [
        ("T T 6 9", "surrender", ["10 dealer", "10 back"]),
        ("8 T 8 8 A 9", "split stand stand", ["20 back", "20 won", "20 dealer"]),
        ("A 9 K 9", "", ["20 back", "30 won"]),
    ],
    ids=["surrender", "split", "blackjack"],
)
def test_chips_go_where_the_payout_says(me, cards, moves, slides):
    me.open(cards, "house", split=True, surrender=True)
    record(me)
    me.play(f"20 {moves}")
    expect(me.mark("outcome")).to_be_visible()
    assert me.page.evaluate("slides") == slides


def test_going_broke_is_not_told_by_the_controls(me):
    me.open("T 9 8 6 5C", "campus")
    me.play("1000")
    record(me)
    me.play("stand")
    assert_waits_for(me, "5C", ["You are broke"])


def test_a_press_during_the_dealers_draw_acts_at_once_on_the_true_table(me):
    me.stop_clock().open("6 6 5 T 9 4  2 3 4 5")
    me.play("10 double")
    expect(me.page.locator("#bet")).to_have_value("10")
    me.play("deal")
    me.page.click("#felt")
    expect(me.mark("stake")).to_have_text("20")


def test_the_game_goes_on_if_the_dealing_cannot_be_fetched(me):
    me.intercept().open("T 6 9 T 2")
    me.page.route("**/dealing.js*", lambda route: route.abort())
    me.play("10 stand")
    expect(me.page.locator("#announcer")).to_contain_text("You win $10")
    me.complaints.clear()  # The browser reports the failed request itself.
