"""The evening in a glance."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.accounts import services as accounts
from tables.models import Table
from tables.play.evening import evening_at
from tests.support.grades import grade_all

pytestmark = pytest.mark.usefixtures("audited")

ANN_WINS = "T T T 9 2 8 "
"""Ann has 19, and Bob has 12 against the dealer's 18, on which standing is a mistake."""


@pytest.fixture
def deal(ann, bob, press):
    def play_round(anns="10", bobs="10"):
        for who, move in ((ann, anns), (bob, bobs), (ann, "stand"), (bob, "stand")):
            press(who, move)

    return play_round


@pytest.fixture
def finish(ann, bob, press):
    def leave_both():
        for who in (ann, bob):
            press(who, "leave")
        grade_all()
        return ann.get(), bob.get()

    return leave_both


def lines(visitor):
    return [" ".join(line.text.split()) for line in visitor.page.select("#evening li")]


def best(visitor):
    return visitor.read("[data-testid=played-best] dd")


def test_everyone_sees_who_is_up_the_biggest_hand_and_who_played_best(sit, deal, finish, ann, bob):
    sit(ANN_WINS * 2)
    deal("10", "20")
    deal("50", "20")
    assert not ann.get().page.select("#evening section, link[href*=evening]")
    for who in (*finish(), ann.get(f"{bob.url}tv/")):
        assert lines(who) == ["Ann +$60", "Bob −$40"]
        assert re.search(r"Biggest hand Ann 10\S+ 9\S+ \+\$50", who.read("#evening"))
        assert best(who) == "Ann No mistakes."
        assert "You left the table" not in who.text
    assert "Your play Mistakes cost $" in bob.read("#evening")
    assert "Mistakes cost" not in ann.text


def test_whoever_leaves_first_sees_the_evening_so_far(sit, deal, press, ann, bob):
    sit(ANN_WINS)
    deal()
    press(bob, "leave")
    assert bob.get().read("#evening h2") == "The evening so far"
    assert lines(bob) == ["Ann +$10", "Bob −$10"]
    assert bob.buttons == {"join"}


def test_nobody_has_played_best_until_all_is_graded(sit, deal, press, ann, bob):
    sit(ANN_WINS * 2)
    deal()
    grade_all()
    deal()
    press(bob, "leave")
    assert not best(bob.get())
    assert "still grading" in bob.read("#evening")
    assert bob.page.select("#evening [hx-trigger]")
    grade_all()
    assert best(bob.get()).startswith("Ann")
    assert not bob.page.select("#evening [hx-trigger]")


def test_a_small_bet_excuses_no_mistake_and_equals_share(sit, deal, finish, ann):
    sit("T T T 2 2 8")
    deal("100", "2")
    finish()
    assert best(ann).startswith("Bob Ann Mistakes cost $")


def test_fresh_chips_hide_no_loss(sit, deal, finish, press, bob):
    sit("T T T 9 7 T  T T T 9 7 T", "campus")
    deal("10", "1000")
    assert "You are broke" in bob.get().text
    assert lines(bob) == ["Ann −$10", "Bob −$1000"]
    press(bob, "join")
    deal("10", "30")
    finish()
    assert lines(bob) == ["Ann −$20", "Bob 2 × $1000 −$1030"]
    assert "Biggest hand Bob" in bob.text
    assert "−$1000" in bob.read("#evening dl")


@pytest.mark.parametrize("why", ["hints", "hidden"])
def test_hints_or_hiding_from_the_standings_leave_a_player_out(sit, deal, finish, ann, bob, why):
    sit(ANN_WINS)
    if why == "hints":
        ann.choose(coach="first")
    else:
        accounts.set_in_standings(ann.player, False)
    deal()
    finish()
    assert best(bob).startswith("Bob Mistakes cost")
    assert best(bob).endswith("Not everyone is compared.")
    assert "Your play No mistakes." in ann.read("#evening")


def test_someone_for_whom_only_the_clock_played_is_left_out(wait, sit, press, finish, ann, bob):
    sit(ANN_WINS)
    Table.objects.update(stacked=False)
    press(ann, "10")
    press(bob, "10")
    wait(30)
    press(bob, "stand")
    finish()
    assert best(bob).startswith("Bob Mistakes cost")


def test_a_deleted_player_has_no_name(sit, deal, finish, ann, bob):
    sit(ANN_WINS)
    deal()
    finish()
    accounts.delete_account(ann.player)
    assert lines(bob.get()) == ["A former player +$10", "Bob −$10"]
    assert "Ann" not in bob.body


def test_someone_removed_is_left_out(sit, deal, press, now, ann, bob):
    sit(ANN_WINS)
    deal("10", "100")
    press(ann, "remove", target=now().occupant(bob.player.pk).sitting_id)
    press(ann, "leave")
    assert lines(ann.get()) == ["Ann +$10"]
    assert "Bob" not in ann.read("#evening")


def test_a_long_evening_takes_no_more_queries(sit, deal, press, now, bob):
    sit(ANN_WINS * 4)
    for _ in range(4):
        deal()
        press(bob, "leave")
        state = now()
        with CaptureQueriesContext(connection) as queries:
            assert evening_at(state).best == []
        assert len(queries) == 2
        press(bob, "join")


def test_a_game_for_one_keeps_its_own_summary(ann):
    ann.open("T T 9 8").play("10 stand leave leave")
    assert "You left the table with $1010, after 1 round." in ann.text
    assert not ann.page.select("#evening section, [value=again]")
