"""What the table tells a newcomer, and how it draws their bet."""

import pytest

from tables.display.chips import TALLEST, VALUES, chips_for
from tests.factories import PlayerFactory
from tests.support.pages import HTMX, Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def me():
    return Visitor(PlayerFactory())


def guest_at(table, name):
    return Visitor().post(table, {"name": name, "action": "join"})


def test_a_newcomer_is_told_the_aim_once():
    new = Visitor().get("/")
    new.post(new.page.select_one(".hero form")["action"])
    assert new.read("#aim") == "Get closer to 21 than the dealer, without going over."
    assert not new.read("#notice")
    assert not new.get().read("#aim")


@pytest.mark.parametrize(
    ("cards", "game", "moves", "tip"),
    [
        ("8 T 8 9", "casino", "10", "No splits at Casino. The House game has them."),
        ("A T A 9", "campus", "10", "No splits at Campus. The House game has them."),
        ("8 T 8 9", "house", "10", "Splits are off at this table."),
        ("8 T 8 9 8", "house split", "10 split", "A pair can be split only once."),
        ("8 T 8 9", "house split", "10", ""),
        ("K T Q 9", "casino", "10", ""),
        ("A T 6 9", "casino", "10", "A soft hand: your ace counts 1 or 11."),
        ("A T 6 9 T", "casino", "10 hit", ""),
    ],
)
def test_a_tip_is_true_of_the_hand_in_play(me, cards, game, moves, tip):
    assert me.open(cards, game).play(moves).read(".tip") == tip


def test_figures_on_buttons_are_said_to_be_averages(me):
    me.open("T T 6 9").choose(coach="first").play("10")
    assert "average" in me.read(".tip")


@pytest.mark.parametrize(
    ("game", "says", "never"),
    [
        ("casino", ["when the shoe runs out", "Stands on 17", "Pays 3:2"], "soft 17, and must"),
        ("casino hit_soft_17", ["below 17 and on soft 17"], "Stands on"),
        ("campus", ["for every deal", "Stands on 16", "Pays 1:1"], "3:2"),
    ],
)
def test_the_felts_words_are_explained_by_its_own_rules(me, game, says, never):
    terms = me.open(options=game).read("#terms")
    assert [one for one in says if one not in terms] == []
    assert never not in terms
    assert len(me.page.select("#felt [popovertarget=terms]")) == 3
    assert not me.get(headers=HTMX).read("#terms")  # No move pays for it.


def test_a_stack_is_worth_its_bet_until_it_is_too_tall():
    for amount in range(1, 1200):
        chips = chips_for(amount)
        assert sum(chips) == amount or len(chips) == TALLEST
    assert chips_for(10**9) == [VALUES[0]] * TALLEST


def test_guests_are_marked_once_an_account_is_at_their_table(me):
    gus = Visitor().post("/tables/friends/", {"name": "Gus", "game": "casino"})
    hal = guest_at(gus.url, "Hal")
    assert "Gus" in hal.read(".others")
    assert "guest" not in hal.read("#felt, #scores")
    me.get(gus.url).play("join")
    assert hal.get().read(".others").count("guest") == 1
    assert hal.read("#scores").count("guest") == 2
