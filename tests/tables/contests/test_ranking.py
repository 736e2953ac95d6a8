"""Who wins, and that nobody wins by leaving, by hurrying or by knowing the deals."""

import pytest

from tables.contests import ranking
from tables.models import Contest, Entrant, Mistake, Review, Sitting
from tests.support.grades import grade_all

DEALER_WINS = "T T 8 9 "


def standing(room):
    entrants = room.contest.entrants.filter(removed=False).order_by("rank", "pk")
    return list(entrants.values_list("rank", "name", "rounds", "dropped"))


def play_round(room, *visitors, bet=10):
    for visitor in visitors:
        room.move(visitor, "stand", bet)
    for _ in visitors:  # From the button, wherever it is.
        for visitor in visitors:
            state = room.state(visitor)
            if state.engine.turn:
                room.move(visitor, "stand")


def test_leaving_before_any_deal_ranks_below_staying_and_losing(new_room, ann, bob, stack):
    stack(DEALER_WINS * 5)
    room = new_room(format="chips").join(ann, bob).do("start")
    ann.get(room.url).play("leave leave")
    room.play_out(bob, action="stand")
    assert standing(room) == [(1, "Bob", 5, ""), (2, "Ann", 0, "left")]


def test_those_who_drop_out_rank_by_rounds_played_whatever_their_chips(
    new_room, ann, bob, new_player, stack
):
    cy = new_player("Cy")
    # Ann wins and leaves. Bob ties, and then loses all. Cy loses every round.
    stack("T T T T K 9 8 9  T T T 8 8 9  " + DEALER_WINS * 3)
    room = new_room(format="chips", game="campus").join(ann, bob, cy).do("start")
    play_round(room, ann, bob, cy, bet=100)
    ann.get(room.url).play("leave leave")
    room.move(bob, bet=1000)
    room.play_out(cy, bob, action="stand")
    assert standing(room) == [(1, "Cy", 5, ""), (2, "Bob", 2, "broke"), (3, "Ann", 1, "left")]


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        (2, [(1, "Bob", 5, ""), (2, "Ann", 2, "away")]),
        (3, [(1, "Ann", 5, ""), (2, "Bob", 5, "")]),
    ],
)
def test_being_away_for_the_last_three_rounds_is_leaving(
    new_room, ann, bob, stack, played, expected
):
    stack("T J Q K 8 9  T J Q 8 K 9 " * 3)
    room = new_room(format="chips").join(ann, bob).do("start")
    for _ in range(played):
        play_round(room, ann, bob)
    room.move(bob)
    room.tick(20).play_out(bob, action="stand")
    assert standing(room) == expected


def test_a_contest_played_before_that_rule_keeps_its_ranking_by_chips(new_room, ann, bob, stack):
    stack(DEALER_WINS * 5)
    room = new_room(format="chips").join(ann, bob).do("start")
    Contest.objects.update(by_chips_alone=True)
    ann.get(room.url).play("leave leave")
    assert room.play_out(bob, action="stand").ranking() == [(1, "Ann"), (2, "Bob")]


@pytest.mark.parametrize(("race", "ranks"), [("", [1, 1]), ("on", [1, 2])])
def test_speed_parts_equal_play_only_in_a_race(new_room, ann, bob, race, ranks):
    room = new_room(race=race).join(ann, bob).do("start").play_out(ann).tick(30).play_out(bob)
    assert room.ranking() == list(zip(ranks, ["Ann", "Bob"], strict=True))


def test_a_round_that_the_end_cuts_short_is_neither_finished_nor_a_mistake(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start")
    for visitor in (ann, bob):
        while not Sitting.objects.get(career__player=visitor.player).rounds:
            room.move(visitor)
    room.move(bob)
    assert room.state(bob).engine.turn.total < 17
    room.do("end")
    grade_all()
    assert standing(room) == [(1, "Ann", 1, ""), (1, "Bob", 1, "")]
    assert set(Entrant.objects.values_list("mistakes", "given_away")) == {(0, 0)}
    assert not Mistake.objects.exists()
    assert "The contest ended during this round" in bob.get("/history/2/").text


def test_leaving_in_mid_hand_escapes_no_mistake(new_room, ann):
    room = new_room().join(ann).do("start")
    while not ((turn := room.state(ann).engine.turn) and turn.total < 12):
        room.move(ann)
    ann.get(room.url).play("leave leave")
    assert room.tick().board.lines[0].mistakes == 1


def test_one_dear_mistake_ranks_below_two_cheap_ones(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start").play_out(ann, bob)
    for name, mistakes, cost in (("Ann", 1, 5.0), ("Bob", 2, 0.5)):
        review = Review.objects.filter(sitting__entrant__name=name)
        review.update(mistakes_basic=mistakes, cost_basic=cost)
    assert [entrant.name for entrant in ranking.ranked(room.contest)] == ["Bob", "Ann"]
    Review.objects.update(mistakes_basic=0, cost_basic=0)
