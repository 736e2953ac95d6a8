"""Counting, the true count, bets and indices."""

import re
from importlib import import_module
from math import floor
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from gameplay import Rules
from gameplay.cards import read_cards
from gameplay.counting import COUNTS, HI_LO
from gameplay.odds import basic_strategy, indices
from gameplay.strategies import indexed_strategy
from tables.common.transactions import writing
from tables.learn import hands, schedule
from tables.learn.exercises import EXERCISES
from tables.learn.exercises.base import DrillSetup
from tables.models import Drill, Memory
from tests.factories import PlanFactory

HALVES = dict(zip("A23456789TJQK", [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, *[-1] * 4], strict=True))


def asked(pupil, exercise, question, query="", **choices):
    pupil.start(exercise, query, **choices)
    Drill.objects.update(questions=[question | {"fact": "any"}] * 2)
    pupil.get()
    return pupil


@pytest.mark.parametrize(("group", "pause"), [(1, "576"), (2, "1153")])
def test_counting_down_a_deck_is_paced_marked_and_timed(pupil, wait, group, pause):
    pupil.start("countdown", "count=halves", group=group, speed=30)
    assert not pupil.page.select("#flashes")
    wait(100)
    flashes = pupil.go_on().page.select("#flashes li")
    cards = [card["data-card"] for flash in flashes for card in flash.select(".card")]
    assert 46 <= len(set(cards)) == group * len(flashes) < 52
    assert pupil.page.select_one("#flashes")["data-pause"] == pause
    wait(31.5)
    assert "✓" in pupil.answer(sum(HALVES[card[0]] for card in cards)).said
    assert "31.5 s" in pupil.get("/learn/countdown/").read(".figures")
    assert "counting Halves" in pupil.get("/learn/").text


@pytest.mark.parametrize(
    ("running", "left", "typed"),
    [(7, 2.5, "+2"), (-1, 3.5, "−1"), (-7, 2, " -4 "), (3, 0.5, "6"), (1.5, 2, "0")],
)
def test_the_true_count_is_rounded_down(pupil, running, left, typed):
    question = {"running": running, "left": left}
    assert "✓" in asked(pupil, "true-count", question).answer(typed).said
    assert "✗" in pupil.answer(floor(running / left) + 1).said


def test_ko_is_not_divided(pupil):
    assert "True count" not in pupil.get("/learn/?count=ko").text
    assert "is not divided" in pupil.start("true-count", "count=ko").text


@pytest.mark.parametrize(
    ("left", "typed", "right"),
    [(130, "2½", True), (130, "2,5", True), (130, "2", False), (130, "1.5", False)],
)
def test_decks_left_are_judged_to_the_half_from_a_picture(pupil, left, typed, right):
    asked(pupil, "decks", {"left": left})
    assert not re.search(rf"\b({left}|{208 - left})\b", pupil.read(".felt"))
    assert pupil.page.select_one(".tray-picture")["aria-label"] == "A hopper about 38% full"
    assert ("✓" in pupil.answer(typed).said) == right


def test_bets_follow_the_ramp_as_it_is_typed(pupil):
    asked(pupil, "bets", {"running": 7, "left": 2}, ramp="+2:4, +3:8")
    assert pupil.answer("8").said == "✓ Right. At +3 your ramp bets 8 units."
    assert "'lots'" in pupil.start("bets", ramp="2:4 lots").alert


@pytest.mark.parametrize("count", [*COUNTS, "0 1 1 1 1 1 1 0 0 -1"])
@pytest.mark.parametrize("rules", [Rules(decks=1), Rules.named("house", decks=8)], ids=["1", "8"])
def test_every_fact_can_be_asked_and_has_an_answer(count, rules):
    rng, guesses = Random(1), [f"{n / 2:g}" for n in sorted(range(-24, 25), key=abs)]
    for name in ("tags", "countdown", "decks", "true-count", "bets"):
        exercise = EXERCISES[name](None, DrillSetup(rules, count))
        for fact in exercise.facts() if exercise.applies else ():
            question = exercise.ask(fact, None, rng)
            assert any(exercise.mark(question, guess).right for guess in guesses), (name, fact)


@pytest.mark.parametrize(
    ("count", "ramp", "steps"),
    [("ko", "-8:2 -6:4 -4:8", (-8, -6, -4)), ("hi-lo", "<-3:0 +12:5", (-3, 12))],
)
def test_bets_are_asked_on_both_sides_of_each_step(count, ramp, steps):
    exercise = EXERCISES["bets"](None, DrillSetup(Rules(), count, ramp))
    questions = [exercise.ask(fact, None, Random(1)) for fact in exercise.facts()]
    counts = {exercise.working(question)[0] for question in questions}
    assert all({step - 1, step} <= counts for step in steps)
    for always in "012458":
        assert sum(exercise.mark(one, always).right for one in questions) <= len(questions) / 2


@pytest.mark.parametrize(("decks", "count"), [(6, "hi-lo"), (1, "ko")])
@pytest.mark.slow
def test_an_index_card_shows_a_hand_whose_right_play_is_on_offer(decks, count):
    rules, rng = Rules.named("house", decks=decks, split=True, surrender=True), Random(1)
    exercise = EXERCISES["indices"](None, DrillSetup(rules, count))
    strategy = indexed_strategy(rules, COUNTS[count])
    for fact in exercise.facts():
        question = exercise.ask(fact, None, rng)
        if question["count"] is not None:
            play = strategy(hands.view_of(rules, read_cards(question["cards"])), question["count"])
            assert play in exercise.show(question)["plays"], fact
            assert exercise.mark(question, play).right


def test_index_cards_come_most_valuable_first_and_are_marked_by_the_index(pupil):
    best = {(one.row, one.upcard, one.above): one for one in indices(Rules(), HI_LO)[:5]}

    def answer(pupil):
        cards, upcard = pupil.held(), pupil.held("dealer-hand")[0].points
        row = basic_strategy(Rules()).row_of(cards, ())
        [index] = [one for (r, u, _), one in best.items() if (r, u) == (row, upcard)]
        count = int(pupil.read(".prompt .flag").replace("−", "-"))
        return index.above if count >= index.index else index.below

    assert "10 of 10 right" in pupil.start("indices", ask="play", length=10).finish(answer).text
    assert Memory.objects.count() == 10


def test_an_index_is_the_lowest_count_of_the_second_play(pupil):
    card = {
        "cards": "TS 6S TD",
        "situation": "16 v 10",
        "below": "hit",
        "above": "stand",
        "index": 0,
    }
    assert "✓" in asked(pupil, "indices", card | {"count": 0}).answer("stand").said
    assert "✓" in asked(pupil, "indices", card | {"count": -1}).answer("hit").said
    assert "✗" in asked(pupil, "indices", card | {"count": None}).answer("1").said


def test_the_indices_are_marked_on_the_chart(ann):
    hard = ann.get("/learn/chart/?indices=on").page.select_one(".strategy")
    rows = {
        row.th.text: [" ".join(td.text.split()) for td in row("td")] for row in hard.tbody("tr")
    }
    assert rows["16"][8] == "H S≥0"
    assert rows["12"][2] == "S H<0"
    assert "Rh H<0 s≥+4" in ann.get("/learn/chart/?game=house&surrender=on&indices=all").text
    assert not ann.get("/learn/chart/").page.select(".index")


def test_a_known_index_is_to_be_learned_again_when_the_plan_changes_its_number(pupil):
    PlanFactory(player=pupil.player, indices="16 v T: 0 stand\n12 v 3: +2 stand")
    pupil.start("indices", ask="number").finish(
        lambda p: "0" if p.held("dealer-hand")[0].points == 10 else "2"
    )
    assert "2 of 6 cards known" in pupil.get("/learn/indices/").text
    PlanFactory(player=pupil.player, indices="16 v T: 0 stand\n12 v 3: +1 stand")
    assert "1 of 6 cards known" in pupil.get().text


def test_an_index_of_a_deleted_plan_is_not_left_due_for_ever(pupil):
    plan = PlanFactory(player=pupil.player, indices="18 v 2: -20 stand")
    pupil.start("indices", ask="number").finish(lambda _: "0")
    assert "Indices 1 due" in pupil.get("/learn/").text
    pupil.post(f"/lab/plans/{plan.pk}/delete/", {"confirmed": "yes"})
    assert "Indices New" in pupil.get("/learn/").text


def test_a_ramp_that_sits_out_is_asked_with_the_way_to_say_so(pupil):
    assert "Answer 0 to sit out." in pupil.start("bets", ramp="<+1:0 +1:2").text
    assert "sit out" not in pupil.start("bets", ramp="+1:2").text


def test_another_drill_keeps_the_ramp_that_was_typed_for_the_last(pupil):
    PlanFactory(player=pupil.player, ramp="+1:2")
    pupil.start("bets", ramp="+3:9", length=10).finish(lambda _: "1")
    form = pupil.page.select_one("form.onward")
    pupil.post(form["action"], {one["name"]: one["value"] for one in form.select("input")})
    assert "Your ramp: +3:9" in pupil.answer("5").text


def test_with_no_limit_chosen_the_indices_are_the_usual_ones_and_any_already_met(pupil):
    exercise = EXERCISES["indices"](pupil.player, DrillSetup(Rules()))
    every = exercise.facts()
    assert exercise.wanted() == every[:54]
    with writing():
        memory = Memory(player=pupil.player, topic=exercise.topic, fact=every[-1])
        schedule.review(memory, False, timezone.now())
        schedule.store([memory])
    assert exercise.wanted() == [*every[:54], every[-1]]


@pytest.mark.parametrize(("count", "topics"), [("hi-lo", 1), ("ko", 2)])
def test_indices_are_learned_for_a_depth_only_where_it_changes_them(pupil, count, topics):
    setups = [DrillSetup(Rules.named("house", cut_card=cut), count) for cut in (None, 75)]
    assert len({EXERCISES["indices"](pupil.player, setup).topic for setup in setups}) == topics


@pytest.mark.parametrize("count", ["ko", "hi-lo"])
def test_the_upgrade_keeps_what_is_known_of_indices_under_a_cut_card(pupil, count):
    query = f"game=house&split=on&cut_card=75&count={count}"
    pupil.start("indices", query, ask="number", length=10).finish(lambda _: "0")
    topic = Memory.objects.earliest("pk").topic
    assert topic.endswith("cut 75") == (count == "ko")
    Memory.objects.update(topic=topic.removesuffix(" cut 75"))  # As 2.0 stored it.
    migration = import_module("tables.migrations.0016_carry_over")
    migration.note_depths(apps, SimpleNamespace(connection=connection))
    assert set(Memory.objects.values_list("topic", flat=True)) == {topic}


def test_a_plans_indices_that_the_rules_lack_are_said_to_be_missing(pupil):
    PlanFactory(player=pupil.player, indices="14 v T: +3 surrender\nSoft 21 v 6: +5 double")
    assert "none of your plan's indices" in pupil.get("/learn/indices/?game=house").text
    assert pupil.get("/learn/chart/?game=house&indices=plan").status == 200
