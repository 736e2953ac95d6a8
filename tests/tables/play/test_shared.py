"""Friends at one table, through the pages."""

import re

import pytest

from tables.models import Result, Sitting, Table
from tables.play import clock, services
from tables.play.scene import Scene

pytestmark = pytest.mark.usefixtures("audited", "wait")
DAY = 24 * 3600


def deal(*players):
    for player in players:
        player.get().play("10")
    for player in players:
        player.get()


def test_an_invited_stranger_is_seated_by_one_name_and_one_press(ann, stranger):
    stranger.get(ann.open(seats=2).url)
    assert "Ann" in stranger.text
    stranger.post(data=stranger.form("join", name="Cy"))
    assert (stranger.url, stranger.number("chips")) == (ann.url, 1000)


def test_the_deal_waits_for_every_bet_and_turns_go_in_seat_order(ann, bob, sit):
    sit()
    bob.play("20")
    assert (bob.cards(), bob.read("#status")) == ("", "Waiting for Ann.")
    ann.play("10")  # From a page drawn before Bob's bet.
    assert (ann.cards(), bob.get().cards(), bob.buttons) == ("TS 9S", "TD 8S", {"leave"})
    ann.play("stand")
    assert bob.get().play("stand").number("chips") == 1020
    assert ann.get().number("chips") == 1010


def test_neither_a_neighbour_nor_a_watcher_can_act_or_see_the_hidden_card(
    ann, bob, sit, new_player
):
    sit("T T T 9 8 4H")
    deal(ann, bob)
    hit, state = ann.form("hit"), Table.objects.get().state
    del hit["csrfmiddlewaretoken"]
    for other in (bob, new_player()):
        for step in range(8):
            other.post(ann.url, hit | {"step": step, "seat": 1})
            assert other.cards("dealer-hand") == "TH XX"
            assert not re.search(r"\b4H\b|Four of hearts", other.body, re.IGNORECASE)
    assert Table.objects.get().state == state


def test_someone_who_joins_in_mid_round_plays_from_the_next(ann, bob):
    ann.open("T T 9 8", seats=2).play("10")
    assert "You play from the next round" in bob.get(ann.url).play("join").text
    ann.play("stand")
    assert "deal" in bob.get().buttons
    assert bob.cards() == ""


def test_a_full_table_can_only_be_watched(ann, bob, new_player):
    bob.get(ann.open(seats=2).url).play("join")
    late = new_player().get(ann.url)
    assert late.buttons == set()
    assert late.post(data={"action": "join"}).alert == "Every seat is taken."


def test_the_deal_comes_a_turn_after_the_first_bet(ann, bob, sit, wait):
    sit("T T 9 8")
    wait(600)
    ann.play("10")
    wait(29)
    assert (bob.get().read("[role=timer]"), bob.cards("dealer-hand")) == ("1 s", "")
    wait(1)
    assert (bob.get().cards("dealer-hand"), bob.cards()) == ("TD XX", "")
    assert ann.get().read("[role=timer]") == "30 s"


@pytest.mark.parametrize("seconds", [30, 3600])
def test_a_player_stands_when_time_is_up_and_a_late_move_is_stale(ann, bob, sit, wait, seconds):
    sit()
    deal(ann, bob)
    wait(seconds)
    ann.post(data=ann.form("hit"))
    assert (ann.cards(), ann.read("#status")) == ("TS 9S", "Bob is playing.")


def test_each_decision_has_its_own_time(ann, bob, sit, wait):
    sit("2 T T 3 8 7 2")
    deal(ann, bob)
    wait(20)
    assert ann.play("hit").read("[role=timer]") == "30 s"


def test_after_a_restart_or_an_outage_the_player_gets_a_fresh_turn(ann, bob, sit, wait):
    sit()
    deal(ann, bob)
    wait(600, loop=False)
    clock.note_outage()
    wait(0)
    assert "hit" in ann.get().buttons
    assert ann.read("[role=timer]") == "30 s"
    wait(30)
    assert "hit" not in ann.get().buttons


def test_the_coachs_page_starts_with_the_way_back_only_where_others_play_on(ann):
    for seats in (1, 2):
        table = ann.open(seats=seats).url
        links = ann.get(f"{table}options/").page.select("[data-testid=clock-runs] a")
        assert [link["href"] for link in links] == [table] * (seats - 1)


def test_an_idle_table_cashes_everyone_out(ann, bob, sit, wait):
    sit()
    deal(ann, bob)
    wait(DAY)
    assert sorted(Sitting.objects.values_list("ending", "chips")) == [("idle", 1010)] * 2


@pytest.fixture
def bob_is_lost(ann, bob, sit, wait):
    sit("T T 9 8")
    ann.play("10")
    wait(30)
    assert "is away, so the evening will soon end" in ann.get().play("stand leave leave").text


def test_a_friend_who_has_lost_their_browser_does_not_hold_up_the_evening(ann, bob_is_lost, wait):
    wait(119)
    assert Table.objects.get().seated == 1
    assert not ann.get().page.select("[role=timer]")
    wait(30)
    assert "again" in ann.get().buttons
    assert sorted(Sitting.objects.values_list("ending", "chips")) == [
        ("idle", 1000),
        ("left", 1010),
    ]


def test_the_last_player_keeps_their_seat_by_coming_back(bob, bob_is_lost, wait):
    assert "You will soon be cashed out" in bob.get().text
    bob.play("back")
    wait(3600)
    assert "deal" in bob.get().buttons


@pytest.fixture
def ann_has_left(ann, bob, sit):
    """Bob has played a round, so no clock of his has run out."""
    sit()
    deal(ann, bob)
    ann.get().play("stand")
    bob.get().play("stand")
    ann.get().play("leave leave")


def test_nor_does_one_who_vanishes_between_rounds(ann, bob, ann_has_left, wait):
    wait(299)
    told = [(ann.get().read("#controls .ask"), ann.page.select_one("#controls")["data-key"])]
    assert "the evening will end in a few minutes" in told[0][0]
    assert not bob.get().page.select("[role=timer], [value=back]")
    wait(30)
    assert "You will soon be cashed out" in bob.get().text
    told += [(ann.get().read("#controls .ask"), ann.page.select_one("#controls")["data-key"])]
    assert "is away, so the evening will soon end" in told[1][0]
    assert told[0][1] != told[1][1]  # Or a push would leave the old words on her page.
    wait(120)
    assert "again" in ann.get().buttons
    assert Sitting.objects.get(career__player=bob.player).ending == "idle"


def test_one_press_keeps_the_last_player_seated_for_the_day(ann, bob, ann_has_left, press, wait):
    wait(299)
    press(bob, "react", reaction="wow")
    for seconds in (300, 300, 3600):
        wait(seconds)
    assert "deal" in bob.get().buttons
    assert "The evening ends when everyone has left." in ann.get().text


def test_an_outage_is_no_part_of_the_last_players_five_minutes(bob, ann_has_left, wait):
    wait(600, loop=False)
    clock.note_outage()
    wait(299)
    assert not bob.get().page.select("[value=back]")


@pytest.fixture
def four(ann, bob, sit, new_player, press):
    sit("T T T T T 9 9 9 9 8 ", seats=4)
    friends = [ann, bob, *(new_player().get(ann.url).play("join") for _ in range(2))]
    for move in ("10", "stand"):
        for friend in friends:
            press(friend, move)
    return friends


@pytest.mark.parametrize(("leavers", "seated"), [(1, 3), (2, 0)])
def test_a_break_is_no_end_until_half_have_left(four, press, wait, leavers, seated):
    for friend in four[:leavers]:
        press(friend, "leave")
    for seconds in (300, 120, 3600):
        wait(seconds)
    assert Table.objects.get().seated == seated


def test_those_who_play_on_have_a_whole_turn_to_bet(four, press, wait):
    for friend in four[:2]:
        press(friend, "leave")
    wait(29)
    press(four[2], "10")
    assert four[3].get().read("[role=timer]") == "30 s"


def test_a_host_may_wait_on_for_friends_after_one_looked_in(ann, bob, sit, wait):
    sit()
    bob.play("leave leave")
    for seconds in (300, 120, 3600):
        wait(seconds)
    assert "deal" in ann.get().buttons


def test_friends_who_are_all_away_keep_their_seats(ann, bob, sit, wait):
    sit()
    deal(ann, bob)
    for seconds in (30, 30, 3600):
        wait(seconds)
    assert Table.objects.get().seated == 2


def test_the_host_leaves_in_mid_round_and_then_the_last_player(ann, bob, sit):
    sit()
    deal(ann, bob)
    assert "You are leaving" in ann.play("leave leave").text
    assert bob.get().cards("dealer-hand") == "TH XX"
    bob.play("stand")
    assert "The evening so far Ann +$10 Bob +$10" in ann.get().text
    assert "The evening Ann +$10 Bob +$10" in bob.play("leave leave").text
    assert Table.objects.get().seated == 0


def test_the_others_are_dealt_at_once_when_the_only_one_awaited_leaves(ann, bob, sit):
    sit("T T 9 8")
    ann.play("10")
    bob.play("leave leave")
    assert "hit" in ann.get().buttons


def test_sitting_down_again_is_shown(ann, bob, sit):
    sit()
    old_bet = bob.form("deal")
    bob.play("leave leave join")
    assert "Bob 2nd $1000 $0" in ann.get().read("#scores")
    assert bob.post(data=old_bet).number("stake") == 0


def test_an_old_join_form_seats_nobody_again(ann, bob):
    join = bob.get(ann.open(seats=2).url).form("join")
    assert "not seated" in bob.play("join leave leave").post(data=join).text
    assert Table.objects.get().seated == 1


def test_a_watchers_page_survives_their_sitting_down_as_it_is_drawn(ann, bob):
    before = services.look(ann.open(seats=2).table.token, bob.player)
    bob.get(ann.url).play("join")
    assert Scene.of(before, bob.player).ended is None


def test_the_host_removes_a_player_between_rounds_for_good(ann, bob, sit):
    sit()
    assert "remove" not in bob.buttons
    target = {"action": "remove", "confirmed": 1, "target": Sitting.objects.get(seat=1).pk}
    assert "Only the host" in bob.post(data=bob.form("leave") | target).alert
    deal(ann, bob)
    assert (
        "between rounds"
        in ann.post(
            data=ann.form("leave") | target | {"target": Sitting.objects.get(seat=2).pk}
        ).alert
    )
    ann.play("stand")
    bob.get().play("stand")
    ann.get().play("remove remove")
    assert "The host removed you" in bob.get().text
    assert bob.post(data={"action": "join"}).status == 403


def test_without_javascript_a_waiting_page_refreshes_and_a_form_gets_a_whole_turn(ann, bob, sit):
    sit()
    assert ann.page.select_one("noscript meta")["content"].startswith("31;")
    assert ann.play("10").page.select_one("noscript meta")["content"].startswith("2;")


def test_history_and_the_count_take_in_the_other_seats(ann, bob, sit):
    sit("T 2 T 9 3 7")
    deal(ann, bob)
    assert "Running count 0," in ann.choose(counting="show").text
    ann.play("stand")
    bob.get().play("stand")
    assert Result.objects.count() == 2
    assert "Bob will stand" in ann.get("/history/1/?step=1").text
