"""The practice table runs a plan, and neither it nor any drill changes a setting."""

from random import Random

import pytest

from gameplay import Rules, shoe
from tables.coach.methods import Method
from tables.hosting.audit import Audit
from tables.models import Career, Plan, Result, Round, Sitting, Table
from tables.play import services
from tests.factories import PlanFactory
from tests.support.grades import grade_all

HOUSE = Rules.named("house", decks=2, max_bet=200)
SITS_OUT = "<+30:0 +30:1"


@pytest.fixture(autouse=True)
def regraded(db, monkeypatch):
    monkeypatch.setattr(shoe, "SystemRandom", lambda: Random(3))
    yield
    grade_all()
    assert list(Audit(True).faults()) == []


def sit(visitor, choices=(), **plan):
    PlanFactory(player=visitor.player, **{"rules": HOUSE} | plan)
    return visitor.post("/learn/practice/", choices)


def play_a_round(visitor, bet):
    visitor.play(bet)
    while "stand" in visitor.buttons:
        visitor.play("stand")
    return visitor


def seat(visitor):
    return services.look(Table.objects.latest("pk").token, visitor.player).seated[0]


def test_it_has_the_plans_bankroll_limits_and_neighbours(ann):
    for _ in range(2):
        sit(ann, {"once": "1"}, bankroll=25_000, others=2)
    table = Table.objects.get()
    assert (ann.number("chips"), table.rules, table.neighbours) == (25_000, HOUSE, 2)


@pytest.mark.parametrize(("unit", "bet"), [(50, "50"), (25, "24")])
def test_the_bet_starts_at_the_plans_unit_or_as_near_as_the_table_takes(ann, unit, bet):
    assert sit(ann, unit=unit).form("deal")["bet"] == bet


def test_it_counts_for_no_standing_even_with_no_help(ann):
    sit(ann, {"coach": "off"}, rules=Rules())
    for _ in range(3):
        play_a_round(ann, "10")
    assert ann.read("[data-testid=counted]") == "Counts for no standings"
    grade_all()
    review = Career.objects.get().review
    assert review.decisions > 0
    assert (review.unaided, review.ranked_rounds, Sitting.objects.get().ranked) == (0, 0, False)


def test_a_round_that_the_ramp_sits_out_can_be_watched_once(ann):
    assert "★ Watch." in sit(ann, {"coach": "first"}, ramp=SITS_OUT).read("#coach")
    watch = ann.form("sit_out")
    for _ in range(2):
        ann.post(data=watch)
    assert (Round.objects.count(), Result.objects.count()) == (1, 0)
    assert (ann.number("chips"), ann.cards()) == (20_000, "")
    assert ann.number("shoe-count") <= 100
    assert "✗" not in ann.read("#coach")
    assert "your ramp sits out" in play_a_round(ann, "2").read("#coach")
    grade_all()
    assert "0 of 1 bet followed your ramp" in ann.get("/coach/").text


def test_watching_a_round_that_the_ramp_plays_is_pointed_out(ann):
    assert "round to play" not in sit(ann, ramp="-30:2", others=1).read("#coach")
    assert "That was a round to play" in ann.play("sit_out").read("#coach")


def test_nobody_watches_in_mid_hand_with_a_tied_stake_or_alone(ann):
    ann.open("T T T T 9 9", practice=True, neighbours=1).play("10")
    watch = {"action": "sit_out"}
    assert "Play this hand first" in ann.post(data=ann.form("stand") | watch).alert
    assert "sit_out" not in ann.play("stand").buttons
    assert "tied stake" in ann.post(data=ann.form("deal") | watch).alert
    assert "sit_out" not in sit(ann).buttons
    assert "Nobody sits out" in ann.post(data=ann.form("deal") | watch).alert


def test_it_says_where_it_cannot_take_a_bet_as_planned(ann):
    sit(ann, {"coach": "first"}, unit=25, ramp="+1:2 +2:10")
    odd = "Your ramp bets $25, but bets here go in steps of $2, which makes it $24."
    assert "★ Bet $24." in ann.read("#coach")
    assert odd in ann.read("#coach")
    said = ann.get("/learn/practice/").read("[data-testid=obstacles] li")
    assert said == f"{odd} Your ramp bets $250, but this table takes $200 at most."


def test_it_keeps_its_plan_when_another_is_saved(ann):
    sit(ann, {"counting": "quiz"}, count="ko", indices="top 6", ramp=SITS_OUT).play("sit_out")
    PlanFactory(player=ann.player, count="zen")
    assert seat(ann).method == Method("ko", "top 6", SITS_OUT)
    assert seat(ann).options.yardstick == "indices"
    play_a_round(ann.get(), "2").play("leave leave")
    assert ann.page.find("a", string="Review it")["href"].endswith("&against=indices")


def test_the_labs_settings_are_run_as_they_are_without_being_saved(ann):
    ann.post("/learn/practice/?game=house&decks=2&others=3&count=zen&ramp=2:4&bankroll=5000")
    assert (seat(ann).method, Table.objects.get().neighbours) == (Method("zen", "", "+2:4"), 3)
    assert (ann.number("chips"), Plan.objects.count()) == (5000, 0)
    assert ann.get("/learn/practice/?ramp=junk").url == "/lab/"
    assert "junk" in ann.alert


@pytest.mark.parametrize("planned", [True, False])
@pytest.mark.parametrize(
    ("step", "choices"),
    [
        ("bets/?count=ko", {"ramp": "+2:9"}),
        ("table/?count=zen", {"graded": "plays", "view": "hidden"}),
        ("table/", {"graded": "counting", "ramp": "+1:3"}),
        ("practice/?ramp=3:3", {"counting": "quiz"}),
        ("first-hands/", {}),
    ],
)
def test_no_drill_or_table_changes_a_setting(ann, planned, step, choices):
    def settings():
        chosen = Career.objects.exclude(coach_options={})
        return list(Plan.objects.values()), list(chosen.values("coach_options"))

    if planned:
        PlanFactory(player=ann.player, ramp="+2:4")
    before = settings()
    assert ann.post(f"/learn/{step}", choices).url.startswith(("/tables/", "/learn/drills/"))
    assert settings() == before


def test_only_what_is_changed_at_a_lessons_table_carries_over(ann):
    ann.post("/learn/table/").choose("after", "quiz", yardstick="indices", bets="on", pace=200)
    ann.open()
    me = seat(ann)
    assert (me.options.pace, me.options.hinted, me.options.yardstick) == (200, False, "basic")
