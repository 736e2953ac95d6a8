"""What the table's page says, and what it keeps back."""

import re

import pytest

from tests.support.cases import rules_of

pytestmark = pytest.mark.usefixtures("wait")


def press(visitor, action, **fields):
    return visitor.get().post(data=visitor.form(action, **fields))


def test_reshuffled_stays_until_the_next_deal(ann):
    # Thirteen rounds of four cards each, so the last deal empties the shoe.
    mine, dealers = "AAA22223333444455556666777", "TTTTJJJJQ9Q9Q9Q9K8K8K8K8A7"
    cards = " ".join(f"{one} {other}" for one, other in zip(mine, dealers, strict=True))
    ann.open(cards, rules=rules_of("casino", decks=1)).play("10 stand " * 12)
    shown = ["Reshuffled" in ann.play(move).read("#felt") for move in ("10", "stand", "10")]
    assert shown == [True, True, False]


def test_a_realistic_table_names_no_total_and_no_number_of_cards(ann):
    ann.open("9S TS 7H 9H 3D TD", neighbours=1).choose(realistic="on")
    for move in ("10", "stand"):
        table = ann.play(move).page.select_one("#table")
        labels = [tag["aria-label"] for tag in table.select("[aria-label]")]
        said = " ".join([ann.read("#felt .hand, .pile, .message"), table["data-say"], *labels])
        assert not re.search(r"(?<![$\d])\d+(?![\d%])", said.replace("Computer 1", ""))
        assert not table.select(".total, [data-testid$=count]")
    assert ann.read("[data-testid=outcome]") == "You lose $10."
    assert ann.choose().number("shoe-count") == 202


def test_nothing_is_said_to_stay_on_the_table_once_its_player_has_left(ann):
    assert "stays on the table" in ann.open("T T 9 9").play("40 stand").text
    assert "stays on the table" not in ann.play("leave leave").text


def test_a_bust_hand_is_not_said_to_stand(ann, bob):
    bob.get(ann.open("T T T 9 8 7 K", seats=2).url).play("join 10")
    ann.get().play("10 hit leave leave")
    assert ann.read("#controls") == "You are leaving. You cash out when the round ends."


def test_a_question_is_not_refreshed_away_without_javascript(ann):
    assert ann.open(seats=2).page.select("noscript meta")
    assert not ann.play("leave").page.select("noscript meta")


def test_seats_are_marked_and_play_runs_from_left_to_right(ann, bob, new_player):
    bob.get(ann.open(seats=4, neighbours=1).url).play("join")
    cy = new_player().get(ann.url).play("join")
    seats = {
        li["class"][0]: " ".join(li.text.split()) for li in bob.get().page.select(".others li")
    }
    assert seats == {"r2": "1 Computer", "l1": "2 Ann ★ $1000", "r1": f"4 {cy.player.name} $1000"}


def test_a_watcher_sees_all_seven_seats(ann, new_player):
    watcher = new_player().get(ann.open(seats=2, neighbours=6).url)
    spots = [li["class"][0] for li in watcher.page.select(".others li")]
    assert spots == ["l3", "l2", "l1", "c", "r1", "r2", "r3"]


def test_the_invitation_is_for_those_seated_while_there_is_room(ann, bob):
    code = ann.open(seats=2).read("[data-testid=join-code]")
    assert len(code) == 9
    assert code.replace(" ", "") not in bob.get(ann.url).body
    assert not bob.play("join").read("[data-testid=join-code]")
    assert "lock" not in bob.buttons


def test_a_player_who_is_away_is_warned_and_can_come_back(ann, bob, wait):
    bob.get(ann.open("T T 9 8", seats=2).url).play("join")
    ann.get().play("10")
    wait(30)
    assert "You are away, and may be cashed out after 2 more deals." in bob.get().text
    assert ann.get().read(".others .aside") == "away"
    assert "away" not in press(bob, "back").text


def test_the_host_deals_now_only_once_a_bet_is_down(ann, bob):
    bob.get(ann.open("T T 9 8", seats=2).url).play("join")
    assert "deal_now" not in ann.get().buttons
    assert bob.play("10").buttons == {"take_back", "leave"}
    assert press(ann, "deal_now").cards("dealer-hand") == "TD XX"
