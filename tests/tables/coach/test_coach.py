import random
from collections import Counter

import pytest

from gameplay import Action, Rules
from gameplay.odds import basic_strategy, evaluate
from tables.coach import grading
from tables.display.wording import gain, money
from tables.learn import drill, views
from tables.models import Career, MissedCell, Mistake, Review, Sitting

STANDS_ON_11 = "6 T 5 9"


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(grading, "SLICE_SECONDS", 60)


def price(hand, up, chosen, instead, stake, seen=""):
    values = evaluate(Rules(), hand, up, seen).values
    return (values[Action(instead)] - values[Action(chosen)]) * stake


def test_with_the_coach_off_no_odds_are_worked_out(ann, monkeypatch):
    monkeypatch.setattr("tables.coach.verdicts.hint_at", None)
    monkeypatch.setattr("tables.coach.commentary.hint_at", None)
    assert not ann.open(STANDS_ON_11).play("10 stand").read("#coach")


def test_show_me_first_prices_each_move_for_the_cards_left(ann):
    ann.open("K 9 Q 8  T 7 6 9").choose("first").play("10 stand 100")
    values = evaluate(Rules(), "T 6", "7", "K 9 Q 8").values
    for action, value in values.items():
        assert ann.read(f"button.{action} small").endswith(gain(100 * value))
    # Of the 201 unseen cards, 121 are a six or more.
    assert "★ Hit. A card busts you 60% of the time" in ann.read("#coach")


def test_an_approximate_value_says_about(ann):
    ann.open("8 7 8 T", "house split").choose("first").play("10")
    assert "about" in ann.read("button.split")
    assert "about" not in ann.read("button.hit")


def test_a_mistake_is_priced_afterwards_and_in_the_replay(ann):
    assert "★" not in ann.open(STANDS_ON_11).choose("after").play("100").text
    verdict = f"cost {money(price('6 5', 'T', 'stand', 'double', 100))}. Better to double."
    assert verdict in ann.play("stand").read("#coach")
    assert verdict in ann.get("/history/1/").text


@pytest.mark.parametrize(
    ("move", "perfect", "verdict"),
    [
        ("stand", {}, "is best for the cards left"),
        ("hit", {}, "Right"),
        ("hit", {"perfect": "on"}, "Better to stand"),
    ],
)
def test_a_play_that_is_best_for_the_shoe_is_never_a_mistake(ann, move, perfect, verdict):
    # With small cards gone, 16 should stand against a ten, where the chart hits.
    ann.open("2 3 4 5 4 5 5 4 3 2  T K 6 9 Q").choose("after", **perfect)
    ann.play("10 hit hit hit stand 10")
    assert verdict in ann.play(move).read("#coach")


def test_the_count_is_hidden_until_asked_for(ann):
    ann.open("2 3 4 5 6 K  T 4 6 A").play("10 hit stand 10")
    assert "count" not in ann.text
    assert "Running count +5, true +1.3" in ann.choose(counting="show").text


def test_the_quiz_shows_the_count_only_after_a_guess(ann):
    ann.open("2 3 4 5 6 K").choose(counting="quiz").play("10 hit stand")
    assert ann.read("#coach") == "Running count? Check"
    assert "✓ Right. Running count +4" in ann.get(f"{ann.url}?guess=%2B4").text
    assert "✗ Not -1. Running count +4" in ann.get(f"{ann.url}?guess=-1").text


def test_the_review_splits_a_result_into_deal_mistakes_and_luck(ann):
    ann.open(STANDS_ON_11 + " T 9 K 8").play("100 stand 50 stand")
    text = ann.get("/coach/").text
    cost, expected = price("6 5", "T", "stand", "double", 100), 150 * basic_strategy(Rules()).value
    assert f"expected to giveabout {gain(expected)}" in text
    assert f"1 mistake in 2 decisions cost{gain(-cost)}" in text
    assert f"Luck gaveabout {gain(-50 - expected + cost)}" in text
    assert "Your result−$50" in text
    assert "Stand on hard 11 against 10" in text


def test_a_backlog_is_graded_a_slice_at_a_time_and_never_twice(ann, monkeypatch):
    monkeypatch.setattr(grading, "SLICE_SECONDS", 0)
    ann.open(f"{STANDS_ON_11} " * 3).play("10 stand " * 3)
    assert "2 rounds still to grade" in ann.get("/coach/").text
    assert [grading.catch_up(Sitting.objects.get()) for _ in range(3)] == [1, 0, 0]
    assert [review.rounds for review in Review.objects.all()] == [3, 3]
    assert Mistake.objects.count() == 3
    assert MissedCell.objects.get().at_table == 3


def test_two_workers_may_grade_the_same_rounds(ann, at_once):
    ann.open(f"{STANDS_ON_11} " * 3).play("10 stand " * 3)
    at_once([lambda: grading.grade(Sitting.objects.get(), float("inf"))] * 4)
    assert [review.rounds for review in Review.objects.all()] == [3, 3]
    assert Mistake.objects.count() == 3


def test_accuracy_counts_only_decisions_made_with_no_hint_on_show(ann):
    ann.open("2 T 3 9 2 2 K", ranked=True).play("10 hit").choose("first").play("hit stand")
    ann.open(STANDS_ON_11).play("10 stand")  # Stacked, so it does not count either.
    assert grading.catch_up(career := Career.objects.get()) == 0
    assert (career.review.mistakes_basic, career.review.accuracy) == (2, 1)


def test_a_forced_stand_has_a_price_but_is_no_mark_against_the_player(ann, wait):
    ann.open(f"{STANDS_ON_11} " * 2, seats=2, ranked=True).choose("after").play("10")
    wait(30)
    assert "Time ran out. Dealer has 19" in ann.get().text
    assert "Forced: stand on hard 11 against 10 cost" in ann.text
    ann.play("10 leave leave")
    assert ann.get("/coach/").text.count("Forced stand on hard 11") == 2
    assert (Career.objects.get().review.accuracy, MissedCell.objects.count()) == (None, 0)


def test_the_chart_marks_the_players_errors_under_those_rules(ann):
    ann.open(STANDS_ON_11).play("10 stand")
    assert ann.get("/coach/chart/").read("td.slipped") == "Dh, mistakes: 1"
    assert ann.get("/coach/chart/?decks=2").read("td.slipped") == ""


def test_the_drill_marks_an_answer_and_stakes_nothing(ann):
    form = ann.get("/coach/drill/").form("stand")
    assert "0 right in a row" in ann.post(data=form | {"cards": "6S 5S TD"}).text
    assert MissedCell.objects.get().to_drill == 1
    assert "1 right in a row" in ann.post(data={"action": "double", "cards": "6S 5S TD"}).text
    assert MissedCell.objects.get().to_drill == 0
    assert ann.post(data={"action": "split", "cards": "6S 5S TD"}).alert
    assert not Sitting.objects.exists()


def test_the_drill_favours_close_calls_and_past_mistakes():
    def dealt(slips):
        rng = random.Random(1)
        hands = [drill.deal(Rules(), slips, rng) for _ in range(3000)]
        return Counter(
            (a.points + b.points, up.points) for a, b, up in hands if a.points > 1 < b.points
        )

    fresh = dealt({})
    assert fresh[16, 10] > 3 * fresh[20, 6]
    assert dealt({("Hard 20", 6): MissedCell(to_drill=1)})[20, 6] > fresh[16, 10]


def test_the_calculator_gives_the_librarys_figures(ann):
    ann.get("/coach/calculator/?decks=2&hand=10,6&up=k&seen=5+5")
    for value in evaluate(Rules(decks=2), "T 6", "T", "5 5").values.values():
        assert f"{value:+.6f}".replace("-", "−") in ann.text


@pytest.mark.parametrize(
    ("query", "cause"), [("decks=1&hand=A+A+A&up=A&seen=A", "ace"), ("hand=T+T+5&up=2", "bust")]
)
def test_the_calculator_names_what_is_impossible(ann, query, cause):
    assert cause in ann.get(f"/coach/calculator/?{query}").alert


def test_a_busy_calculator_refuses_rather_than_queues(ann):
    with views._calculators, views._calculators:
        assert ann.get("/coach/calculator/?hand=T+6&up=T").status == 429
