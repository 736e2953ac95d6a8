"""A round is graded by the plan that its bet was made under, on every page."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplay import Rules
from gameplay.counting import COUNTS, HI_LO
from gameplay.sight import Sight
from tables.coach import counts, study
from tables.coach.methods import Method
from tables.hosting.audit import Audit
from tables.models import Mistake, Result, Table
from tables.plans import services as plans
from tables.play import services
from tests.factories import PlanFactory
from tests.support.grades import grade_all

SMALL_CARDS = "2 3 4 5 4 5 5 4 3 2 "
"""A round of `hit hit hit stand` that counts +10. With four decks, that is a true count of +2."""
WARM_UP = "10 hit hit hit stand "


@pytest.fixture(autouse=True)
def regraded(db):
    yield
    grade_all()
    assert list(Audit(True).faults()) == []


def save(visitor, **fields):
    PlanFactory(player=visitor.player, **fields)
    visitor.get()
    study.prepare_next()
    return visitor.get()


def mistakes():
    grade_all()
    return list(Mistake.objects.order_by("pk").values_list("result__number", "action"))


def test_a_ramp_saved_in_mid_hand_holds_from_the_next_bet(ann):
    ann.open("T T 9 8 " * 2).choose("after", bets="on").play("10")
    assert "ramp" not in save(ann, ramp="-5:4").play("stand").read("#coach")
    assert "your ramp bets $40" in ann.play("10 stand").read("#coach")
    assert mistakes() == [(2, "bet")]


def test_a_bet_that_waits_for_the_deal_keeps_its_ramp(ann, bob):
    PlanFactory(player=ann.player, ramp="-5:2")
    table = ann.open("T T T 9 9 8", seats=2).url
    bob.get(table).play("join")
    save(ann.get().play("20"), ramp="-5:4")
    bob.get().play("10")
    ann.get().play("stand")
    bob.get().play("stand")
    assert Result.objects.get(career__player=ann.player).counted_by == {"ramp": "-5:2"}
    assert mistakes() == []


def test_a_new_plan_regrades_no_round_on_show(ann):
    PlanFactory(player=ann.player, indices="all", ramp="+2:4")
    table = ann.open(SMALL_CARDS + "T K 6 9 Q").url
    ann.choose("after", yardstick="indices", bets="on")
    said = ann.play(WARM_UP + "10 hit").read("#coach")
    prices = re.findall(r"cost (?:about )?\$[\d.]*\d", said)
    assert len(prices) == 2
    assert save(ann, count="zen").get(table).read("#coach") == said
    grade_all()
    assert all(price in ann.get("/history/2/").text for price in prices)


def test_indices_are_kept_whatever_the_yardstick_was(ann):
    PlanFactory(player=ann.player, indices="top 1")
    ann.open(SMALL_CARDS + "T K 6 9 Q").play(WARM_UP + "10 hit")
    grade_all()
    assert "Hit on hard 16" in ann.get("/coach/?against=indices").text
    assert "Hit on hard 16" not in ann.get("/coach/").text


@pytest.mark.parametrize(("listed", "star"), [("16 v T: +1", "Stand"), ("16 v T: +9", "Hit")])
def test_the_coach_the_chart_and_the_drill_have_the_same_list(ann, listed, star):
    PlanFactory(player=ann.player, indices=listed)
    ann.open(SMALL_CARDS + "T K 6 9").choose("first", yardstick="indices")
    assert ann.play(WARM_UP + "10").read("#coach").startswith(f"★ {star}.")
    assert ann.get("/learn/chart/?indices=plan").read("td .index") == f"S≥{listed[-2:]}"
    assert len(ann.get("/learn/chart/?indices=6").page.select("td .index")) == 6
    ann.post("/learn/indices/", {"top": "40", "length": "50"})
    assert [one["index"] for one in ann.player.drills.get().questions] == [int(listed[-1])] * 3


def test_a_counters_right_play_is_not_drilled_as_a_mistake(ann):
    PlanFactory(player=ann.player, indices="16 v T: -9")
    ann.open("T K 6 9").choose(yardstick="indices").play("10 stand")
    assert mistakes() == [(1, "stand")]  # Against the chart.
    assert "No mistakes so far" in ann.get("/learn/mistakes/").text
    assert "shaky" not in ann.get("/learn/strategy/").read(".mastery")
    assert not ann.get("/learn/chart/").read("td.slipped")


@pytest.mark.parametrize(("view", "wrong"), [({}, [(2, "bet")]), ({"realistic": "on"}, [])])
def test_a_half_deck_estimate_is_right_for_a_bet_where_the_cards_are_hidden(ann, view, wrong):
    # +10 with 42 cards left is +12. With one deck left, it is +10.
    PlanFactory(player=ann.player, ramp="+10:2 +12:4")
    ann.open(SMALL_CARDS + "T K 9 8", rules=Rules(decks=1)).choose("after", bets="on", **view)
    said = ann.play(WARM_UP + "20 stand").read("#coach")
    assert ("Off your ramp" in said) == bool(wrong)
    assert [one for one in mistakes() if one[1] == "bet"] == wrong


@pytest.mark.parametrize(("bet", "right"), [(40, True), (20, True), (10, False), (30, False)])
def test_no_other_bet_is_excused(ann, bet, right):
    PlanFactory(player=ann.player, ramp="+10:2 +11:3 +12:4")
    ann.open(SMALL_CARDS + "T K 9 8", rules=Rules(decks=1)).choose(realistic="on")
    ann.play(f"{WARM_UP} {bet} stand").choose()
    assert ((2, "bet") not in mistakes()) == right


@pytest.mark.parametrize(("view", "mark"), [({}, "Mistake"), ({"realistic": "on"}, "Right")])
def test_a_half_deck_estimate_is_right_for_a_play_too(ann, view, mark):
    # +9 with 39 cards unseen is +12. With a deck left it is +9, and with half of one, +18.
    PlanFactory(player=ann.player, indices="16 v T: +11")
    ann.open(SMALL_CARDS + "T K 6 9 Q", rules=Rules(decks=1))
    ann.choose("after", yardstick="indices", **view)
    assert mark in ann.play(WARM_UP + "10 hit").read("#coach")
    assert mark in ann.choose("after", yardstick="indices").get("/history/2/").text


def test_an_estimate_never_divides_by_nothing_and_ko_has_none():
    last_cards = Sight((0,) * 9 + (5,), 5)
    assert counts.estimates(Rules(), last_cards, HI_LO) == [10]
    assert counts.estimates(Rules(), last_cards, COUNTS["ko"]) == []


def test_saving_a_plan_unranks_no_game_and_costs_a_move_no_query(ann):
    def queries():
        with CaptureQueriesContext(connection) as made:
            ann.play("10 stand")
        return len(made)

    ann.open("T T 9 8 " * 2, ranked=True).choose("after")
    before = queries()
    save(ann, ramp="+1:4", indices="all")
    assert queries() == before
    assert ann.read("[data-testid=counted]") == "Counts for Skill and Chips"


def test_choosing_or_deleting_a_plan_reaches_open_tables(ann):
    ko = PlanFactory(player=ann.player, name="KO", count="ko")
    zen = PlanFactory(player=ann.player, name="Zen", count="zen")
    ann.open().choose(counting="show")
    plans.make_current(ann.player, ko.pk)
    assert "KO is not divided" in ann.get().read("#coach")
    for plan in (ko, zen):
        plans.delete(ann.player, plan.pk)
    assert services.look(ann.table.token, ann.player).seated[0].method == Method()


def test_someone_who_never_counts_meets_no_plan(ann):
    table = ann.open("T 6 T T 5").choose("first").play("10 hit").url
    for page in (table, f"{table}options/", "/", "/learn/", "/learn/chart/", "/coach/"):
        assert not re.search(r"\bplan", ann.get(page).text), page
    assert "method" not in Table.objects.get().state


def test_a_hand_that_version_2_0_dealt_keeps_its_count_ramp_and_indices(ann):
    ann.open(SMALL_CARDS + "T K 6 9 Q").play(WARM_UP + "10")
    state = json.loads(Table.objects.get().state)
    then = {"yardstick": "indices", "count": "hi-lo", "ramp": "+2:4", "unit": 20}
    state["occupants"][0]["options"] = then | {"coach": "after", "counting": "off"}
    Table.objects.update(state=json.dumps(state))
    ann.get()
    study.prepare_next()
    said = ann.play("hit").read("#coach")
    assert ("your indices say stand" in said, "your ramp bets $80" in said) == (True, True)
    Result.objects.filter(number=2).update(counted_by=then)
    replay = ann.get("/history/2/?against=indices").text
    assert ("your indices say stand" in replay, "your ramp bets $80" in replay) == (True, True)


def test_the_coach_says_that_it_is_working_only_when_it_holds_something_back(ann, monkeypatch):
    monkeypatch.setattr(study, "_known", {})
    monkeypatch.setattr(study, "_wanted", {})
    ann.open("T T 9 8  T T 9 8").choose(coach="after").play("10")
    PlanFactory(player=ann.player, ramp="+2:4")
    said = ann.get().play("stand").text
    assert "Right." in said
    assert "still working out" not in said
    assert "still working out" in ann.play("10").text
    study.prepare_next()
    assert "still working out" not in ann.get().text
