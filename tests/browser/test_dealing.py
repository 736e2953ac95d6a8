"""Cards come one by one. The page's clock is stopped, and moved on by hand."""

import pytest
from playwright.sync_api import expect

# What the eye can find on the felt, in the order of the page.
SEEN = """() => [...document.querySelectorAll(
  "#felt .card, .tag, .outcome, .shoe b, .hopper b, #controls .primary, #controls .hit"
)]
  .filter((one) => one.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
  .map((one) => one.querySelector("use")?.href.baseVal.slice(-2) ?? one.innerText.split(/\\s/)[0])
  .join(" ")"""


@pytest.fixture
def me(person):
    me = person(motion=True).sign_up().stop_clock()
    me.hurried = False
    return me


def watch(me, *pauses):
    seen = [me.page.evaluate(SEEN)]
    for pause in pauses:
        me.page.clock.run_for(pause)
        seen.append(me.page.evaluate(SEEN))
    return seen


def test_only_new_cards_are_dealt_in_order_and_they_never_block_a_move(me):
    me.open("2S TD 3S 6H 4S 5C")
    me.play("10")
    assert watch(me, 170, 170) == ["0 207 2S Hit", "0 TD 206 2S Hit", "0 TD 205 2S 3S Hit"]
    me.play("hit")
    assert watch(me) == ["0 TD XX 203 2S 3S 4S Hit"]
    me.play("stand")
    assert watch(me, 160, 929, 1, 280) == [
        "0 TD XX 203 2S 3S 4S Deal",
        "0 TD 6H 203 2S 3S 4S Deal",
        "0 TD 6H 203 2S 3S 4S Deal",
        "0 TD 6H 5C 202 2S 3S 4S Deal",
        "6 TD 6H 5C 202 2S 3S 4S Loss Dealer Deal",
    ]


def test_computers_are_dealt_at_the_chosen_pace_and_nothing_tells_what_is_to_come(me):
    me.open("8S AS 6D 8H KS TD 9C TC 7C", "house", split=True, neighbours=1)
    me.choose(pace="1200")
    me.play("10")
    assert watch(me, 1199, 1) == ["0 207 8S", "0 207 8S", "0 206 AS 8S"]
    me.page.clock.run_for(4 * 1200)
    assert watch(me) == ["0 6D XX 202 AS KS 8S 8H"]
    assert me.page.locator(".others .hand:visible").count() == 1
    me.page.clock.run_for(1201)
    assert watch(me) == ["0 6D XX 201 AS KS 8S 9C 8H"]
    assert me.page.locator(".others .hand:visible").count() == 2
    assert "Blackjack" not in me.page.locator("#announcer").text_content()

    me.page.click("#hurry")
    assert watch(me) == ["9 6D TD 7C Bust 199 AS KS Blackjack Blackjack! 8S 9C Win 8H TC Win Deal"]
    expect(me.page.locator("#announcer")).to_contain_text("Blackjack! You win $15.")
    expect(me.page.locator("[value=deal]")).to_be_focused()
