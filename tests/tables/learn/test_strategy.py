"""The chart, its drill, and real mistakes dealt again."""

from random import Random

import pytest

from gameplay import Rules
from gameplay.cards import read_cards
from gameplay.odds import evaluate
from tables.coach.verdicts import hint_at
from tables.learn import hands
from tables.learn.exercises.base import DrillSetup
from tables.learn.exercises.strategy import Strategy
from tables.models import Drill, Mistake, PracticeDay, Round, Sitting
from tests.support.grades import grade_all

EVERYTHING = Rules.named("house", decks=6, split=True, surrender=True)
HOUSE = "game=house&decks=6&split=on&surrender=on"


def dealt(pupil, cards, query=""):
    pupil.start("strategy", query)
    Drill.objects.update(questions=[{"cards": cards, "fact": "Hard 11 v 10"}] * 2)
    pupil.get()
    return pupil


@pytest.mark.parametrize(
    ("rules", "cells"),
    [(Rules(decks=1), 280), (Rules.named("campus"), 280), (EVERYTHING, 340)],
    ids=["casino", "campus", "house"],
)
def test_every_cell_is_dealt_as_itself_and_the_charts_play_is_right(rules, cells):
    exercise, rng = Strategy(None, DrillSetup(rules)), Random(1)
    assert len(exercise.facts()) == cells
    for fact in exercise.facts():
        row, upcard = fact.split(" v ")
        cards = hands.deal(rules, row, int(upcard), rng, rng.choice((2, 3)))
        hint = hint_at(hands.position(rules, cards))
        assert (hint.row, hint.upcard) == (row, int(upcard))
        assert exercise.mark({"cards": " ".join(map(str, cards))}, hint.basic).right


def test_one_who_knows_the_chart_is_asked_each_cell_once(pupil):
    for _ in range(2):
        pupil.start("strategy", HOUSE, hands="Soft", length=20)
        pupil.finish(lambda p: p.by_the_chart(EVERYTHING))
    pupil.get(f"/learn/strategy/?{HOUSE}")
    assert "40 of 340 cells known 300 unseen" in pupil.text
    unseen = [len(table.select(".new")) for table in pupil.page.select(".map table")]
    assert unseen == [160, 40, 100]


@pytest.mark.parametrize("kind", ["Hard", "Soft", "Pair"])
def test_a_filter_deals_only_its_kind(pupil, kind):
    pupil.start("strategy", HOUSE, hands=kind)
    for question in Drill.objects.get().questions:
        assert hint_at(hands.position(EVERYTHING, read_cards(question["cards"]))).row.kind == kind


def test_pairs_are_offered_only_where_they_can_be_split(pupil):
    assert not pupil.get("/learn/strategy/").page.select("[value=Pair]")
    assert "nothing of that kind" in pupil.start("strategy", hands="Pair").text


def test_a_wrong_play_is_priced_and_stakes_nothing(pupil):
    values = evaluate(Rules(), "6 5", "T").values
    cost = values["double"] - values["stand"]
    said = dealt(pupil, "6S 5S TD").answer("stand").said
    assert f"cost ${100 * cost:.2f}. Better to double. ★ Double." in said
    assert PracticeDay.objects.get().given_away == pytest.approx(cost)
    assert pupil.get("/learn/strategy/").read(".map .shaky") == "shaky"
    assert not Sitting.objects.exists()


@pytest.mark.parametrize("play", ["stand", "hit"])
def test_a_right_answer_is_never_argued_against(pupil, play):
    # The chart stands on 12 against a four, but ten and two do better to hit.
    said = dealt(pupil, "TS 2S 4D").answer(play).said
    assert said.startswith(f"✓ Right. {play.capitalize()} on hard 12 against 4")
    assert "★" not in said


def test_the_usual_hit_on_16_against_a_ten_is_accepted_and_explained(pupil):
    assert "✓" in dealt(pupil, "7S 5S 4D TD", HOUSE).answer("hit").said
    assert "Rs*" in pupil.get(f"/learn/chart/?{HOUSE}").text
    assert "Printed charts hit hard 16 against 10 when they cannot surrender" in pupil.text
    assert "Printed charts" not in pupil.get("/learn/chart/?game=house&decks=6").text


@pytest.mark.parametrize("page", ["chart", "strategy"])
def test_pages_open_on_the_rules_last_played_or_practised(pupil, wait, page):
    pupil.open(options="house split")
    assert pupil.get(f"/learn/{page}/").read(".settings summary").startswith("House")
    wait(1)
    pupil.start("strategy", "game=campus")
    wait(1)
    pupil.post("/learn/first-hands/")
    assert pupil.get(f"/learn/{page}/").read(".settings summary").startswith("Campus")


@pytest.mark.parametrize("page", ["/learn/chart/", "/learn/strategy/", "/rules/"])
def test_a_page_shows_the_rules_of_its_form_and_keeps_the_limits(ann, page):
    ann.get(f"{page}?game=campus&decks=8")
    assert ann.read("[name=game] [selected], [name=decks] [selected]") == "Campus 4"
    assert "Casino" not in ann.read("h1, .settings summary")
    ann.get(f"{page}?game=house&max_bet=500&cut_card=75")
    assert ann.page.select_one("[name=max_bet]")["value"] == "500"
    assert ann.page.select("[name=cut_card][value='75'], [name=cut_card] [value='75'][selected]")


def test_every_kind_of_real_mistake_is_dealt_again(pupil):
    pupil.open("7 T 4 9 K 5").play("10 hit hit")
    pupil.open("TH 4D 2C QC KS").play("10 stand")
    pupil.open("8 6 8 T 9", "house split").play("10 stand")
    grade_all()
    seen = {}

    def answer(pupil):
        hand = "".join(card.rank for card in pupil.held())
        seen[hand] = pupil.read(".prompt")
        return {"74K": "stand", "T2": "hit", "88": "split", "74": "double"}[hand]

    pupil.post("/coach/options/", {"coach": "off", "counting": "off", "yardstick": "perfect"})
    pupil.start("mistakes", "game=campus").finish(answer)
    assert "4 of 4 right" in pupil.text
    assert "perfect play" in seen["T2"]
    assert seen["88"].startswith("House")


def test_only_what_ones_yardstick_calls_a_mistake_is_dealt_again(pupil):
    pupil.open("TH 4D 2C QC KS").play("10 stand")
    grade_all()
    assert "No mistakes so far" in pupil.get("/learn/mistakes/").text
    assert "nothing of that kind" in pupil.start("mistakes").text
    link = pupil.get("/coach/?against=perfect").page.find("a", string="Drill them")["href"]
    against = pupil.get(link).page.select_one("form.begin [name=against]")["value"]
    assert "Better to hit" in pupil.start("mistakes", against=against).answer("stand").said
    assert pupil.get("/learn/strategy/").read(".map .shaky") == ""


def test_the_same_play_at_a_count_that_calls_for_it_hides_no_real_mistake(pupil):
    pupil.open("6 T 5 9  6 T 5 9").play("10 stand 10 stand")
    grade_all()
    Mistake.objects.filter(result__number=2).update(cost_indices=0)
    assert "/learn/drills/" in pupil.start("mistakes", against="indices").url


def test_a_games_mistake_is_dealt_under_the_name_that_2_0_gave_it(pupil):
    pupil.open("6 T 5 9").play("10 stand")
    grade_all()
    pupil.get("/learn/mistakes/")
    Mistake.objects.update(cost_indices=0)
    game = pupil.table.sittings.get().pk
    assert "/learn/drills/" in pupil.start("mistakes", sitting=game).url


def test_a_mistake_makes_its_cell_shaky_once_and_is_badged_on_the_chart(pupil):
    pupil.open("6 T 5 9  6 T 5 9").play("10 stand 10 stand")
    grade_all()
    assert "1 shaky" in pupil.get("/learn/strategy/").text
    assert pupil.get("/learn/chart/").read("td.slipped") == "Dh, mistakes: 2"
    assert pupil.get("/learn/chart/?decks=2").read("td.slipped") == ""
    for _ in range(2):
        pupil.start("mistakes").finish(lambda _: "double")
    assert "1 of 1 mistakes known" in pupil.get("/learn/mistakes/").text


def test_drill_them_keeps_to_one_game_and_to_ones_own(pupil, bob):
    pupil.open("6 T 5 9").play("10 stand")
    pupil.open("2 T 3 9").play("10 stand")
    grade_all()
    first = Sitting.objects.earliest("pk").pk
    assert pupil.start("mistakes", sitting=first).read(".track, .mine .total") == "1 of 1 11"
    assert "nothing of that kind" in bob.post("/learn/mistakes/", {"sitting": first}).text


def test_a_damaged_or_vanished_round_spoils_no_page(pupil):
    pupil.open("6 T 5 9  2 T 3 9").play("10 stand 10 stand")
    grade_all()
    Round.objects.filter(number=1).update(log="junk")
    drill = pupil.start("mistakes").url
    assert pupil.read(".track") == "1 of 1"
    assert "0 of 1 mistakes known" in pupil.get("/learn/mistakes/").text
    Mistake.objects.all().delete()
    assert "can no longer be dealt" in pupil.get(drill).text
