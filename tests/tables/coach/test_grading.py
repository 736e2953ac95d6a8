import json

import pytest
from django.db import connection
from django.utils import timezone

from gameplay import Action, Rules
from gameplay.odds import basic_strategy, evaluate, round_value
from tables.coach import grading, mistakes, records, recount
from tables.coach.marking import mark
from tables.coach.verdicts import judge
from tables.common import priority
from tables.models import Career, Contest, Day, Mistake, Review, Round, Sitting, Standing, Table
from tests.support.grades import grade_all

STANDS_ON_11, WIN = "6 T 5 9 ", "T K 9 8 "


def review():
    return Review.objects.get(sitting=None)


def shortfall(hand, up, chosen, instead, seen=""):
    values = evaluate(Rules(), hand, up, seen).values
    return values[Action(instead)] - values[Action(chosen)]


def in_a_contest(format):
    contest = Contest.objects.create(format=format, rounds=5, rules=Rules())
    Table.objects.update(contest=contest)
    Sitting.objects.update(ranked=False, ranked_rounds=0, ranked_net=0)
    sitting = Sitting.objects.get()
    Contest.objects.get().entrants.create(career=sitting.career, sitting=sitting)


def test_pages_grade_nothing(ann):
    ann.open(STANDS_ON_11).play("10 stand")
    for page in ("/coach/", "/history/", "/standings/", "/history/1/", "/history/rounds.csv"):
        ann.get(page)
    assert "1 round still to grade" in ann.get("/coach/").text
    assert not Review.objects.exists()


def test_the_totals_of_a_review(ann):
    ann.open(STANDS_ON_11 + "T 9 K 8", ranked=True).play("100 stand 50 stand")
    grade_all()
    chart, cost = basic_strategy(Rules()), shortfall("6 5", "T", "stand", "double")
    expected = {
        "rounds": 2, "net": -50, "wagered": 150, "decisions": 2,
        "expected_basic": 150 * chart.value, "expected_perfect": 150 * round_value(Rules()),
        "variance": chart.deviation**2 * (100**2 + 50**2),
        "mistakes_basic": 1, "mistakes_indices": 1, "mistakes_perfect": 1,
        "cost_basic": 100 * cost, "cost_indices": 100 * cost, "cost_perfect": 100 * cost,
        "unaided": 2, "unaided_right": 1, "unaided_cost": cost,
        "ranked_rounds": 2, "ranked_net": -50,
    }  # fmt: skip
    for grades in (*Review.objects.all(), Day.objects.get()):
        totals = {name: getattr(grades, name) for name in Review.TOTALS if getattr(grades, name)}
        assert totals == pytest.approx(expected)


@pytest.mark.parametrize(
    ("cards", "moves", "row"),
    [
        # With $100 before the deal there was nothing to double with, though a win left $200.
        ("J Q 7 9 " * 9 + "6 6 5 T 9 T", "100 stand " * 9 + "100 hit stand", None),
        # With $200 there was, though the loss left $100.
        ("J Q 7 9 " * 8 + "6 6 5 T 5", "100 stand " * 8 + "100 stand", "Hard 11"),
    ],
    ids=["short", "enough"],
)
def test_a_round_is_graded_with_the_chips_held_before_it(ann, cards, moves, row):
    ann.open(cards).play(moves)
    grade_all()
    [first, *_] = records.verdicts_of(Sitting.objects.get().results.order_by("number").last())
    assert first.star == ("double" if row else "hit")
    assert list(Mistake.objects.values_list("row", flat=True)) == [row] * bool(row)


def test_a_backlog_is_graded_a_slice_at_a_time_with_the_least_behind_first(ann, bob, monkeypatch):
    monkeypatch.setattr(grading, "SLICE_SECONDS", 0)
    ann.open(STANDS_ON_11 * 3).play("10 stand " * 3)
    bob.open(STANDS_ON_11).play("10 stand")
    graded = []
    while grading.grade_backlog():
        graded.append(list(Sitting.objects.order_by("pk").values_list("graded", flat=True)))
    assert graded == [[0, 1], [1, 1], [2, 1], [3, 1]]
    assert Mistake.objects.count() == 4


def test_an_idle_grader_reads_only_its_two_indexes(ann, django_assert_num_queries):
    ann.open(WIN).play("10 stand")
    grade_all()
    with django_assert_num_queries(2) as made:
        assert not grading.grade_backlog()
    if connection.vendor == "sqlite":
        for query, index in zip(list(made), ("ungraded", "sealed"), strict=True):
            plan = connection.cursor().execute("EXPLAIN QUERY PLAN " + query["sql"]).fetchall()
            assert f"INDEX {index}" in str(plan)


def test_a_slice_that_is_killed_is_done_again(ann, monkeypatch):
    ann.open(STANDS_ON_11).play("10 stand")
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr("tables.coach.standings.refresh", None)
        grading.grade_backlog()
    grade_all()
    assert (review().rounds, Mistake.objects.count(), Day.objects.get().rounds) == (1, 1, 1)


def test_several_servers_may_grade_the_same_rounds(ann, at_once):
    ann.open(STANDS_ON_11 * 3).play("10 stand " * 3)
    at_once([grade_all] * 4)
    assert [review.rounds for review in Review.objects.all()] == [3, 3]
    assert Mistake.objects.count() == 3


def test_a_slice_that_another_server_has_stored_is_dropped(ann):
    ann.open(STANDS_ON_11).play("10 stand")
    late = mark(Sitting.objects.get(), 0, 1)
    grade_all()
    grading._store([late])
    grading._store([late], unseal=True)
    assert (review().rounds, Mistake.objects.count()) == (1, 1)


def test_only_decisions_with_no_hint_on_show_are_unaided(ann):
    ann.open("2 T 3 9 2 2 K", ranked=True).play("10 hit").choose("first").play("hit stand")
    ann.choose().open(STANDS_ON_11).play("10 stand")  # Stacked, so it does not count either.
    grade_all()
    assert (review().mistakes_basic, review().unaided, review().unaided_right) == (2, 1, 1)


def test_a_forced_stand_has_a_price_but_is_no_mark_against_the_player(ann):
    ann.open(STANDS_ON_11, ranked=True).choose("after").play("10 leave leave")
    assert "Forced. Stand on hard 11 against 10 cost" in ann.text
    grade_all()
    assert "Forced stand on hard 11" in ann.get("/coach/").text
    career = Career.objects.get()
    assert (review().unaided, mistakes.errors_by_cell(career, Rules())) == (0, {})
    assert not mistakes.to_practise(career.pk)


def test_rounds_fall_on_the_sites_own_days(ann, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    ann.open(WIN * 2).play("10 stand 10 stand")
    for number, hour in ((1, 14), (2, 15)):
        Round.objects.filter(number=number).update(finished_at=f"2027-01-01 {hour}:30Z")
    grade_all()
    assert [str(day.date) for day in Day.objects.order_by("date")] == ["2027-01-01", "2027-01-02"]


@pytest.mark.parametrize(
    "junk",
    [
        {"log": "junk"},
        {"log": ""},
        {"log": "1:10 1:6S D:TS 1:5S D:XX"},
        {"log": "2:10 2:6S D:TS 2:5S D:XX 2:stand D:turns D:9S"},
        {"log": "1:10 1:6S D:TS 1:5S D:XX 1:split"},
        {"sight": "junk"},
        {"sight": "unseen=1,2 shoe=3"},
        {"sight": "unseen=99,9,9,9,9,9,9,9,9,9 shoe=180"},
    ],
    ids=str,
)
def test_one_junk_round_is_logged_and_spoils_nothing_else(ann, caplog, junk):
    ann.open(STANDS_ON_11 * 3).play("10 stand " * 3)
    Round.objects.filter(number=2).update(**junk)
    grade_all()
    assert f"stored as {Round.objects.get(number=2).pk} is damaged" in caplog.text
    assert (review().rounds, review().damaged, review().mistakes_basic) == (3, 1, 2)
    assert "The record of 1 round is damaged" in ann.get("/coach/").text
    assert "is damaged" in ann.get("/history/2/").text
    for page in ("/standings/", "/history/", "/history/3/", "/statistics/", "/history/rounds.csv"):
        assert ann.get(page).status == 200


def test_a_missing_round_does_not_hold_up_the_rest(ann, caplog):
    ann.open(WIN * 3).play("10 stand " * 3)
    Sitting.objects.get().results.filter(number=2).delete()
    grade_all()
    assert (review().rounds, review().damaged, review().decisions) == (3, 1, 2)
    assert "Round 2 of game" in caplog.text


@pytest.mark.parametrize(
    ("cards", "options", "moves", "yardstick", "star"),
    [
        ("T 7 6 9 5 K", "casino", "10 hit hit", "basic", "stand"),
        ("T 4 2 Q K", "casino", "10 stand", "perfect", "hit"),
        ("8 7 8 T", "house split", "10 stand", "basic", "split"),
    ],
)
def test_every_mistake_can_be_dealt_again(ann, cards, options, moves, yardstick, star):
    ann.open(cards, options).play(moves)
    grade_all()
    [mistake] = mistakes.to_practise(Career.objects.get().pk)
    decision = mistakes.decision_of(mistake)
    verdict = judge(decision.hint, Action(mistake.action), mistake.yardstick)
    assert (mistake.yardstick, verdict.right, verdict.star) == (yardstick, False, star)
    assert star in decision.view.actions
    assert not mistakes.to_practise(mistake.career_id, after=mistake.pk)


def test_errors_are_counted_by_cell_under_their_own_rules(ann):
    ann.open(STANDS_ON_11 * 2).play("10 stand " * 2)
    grade_all()
    career = Career.objects.get()
    assert mistakes.errors_by_cell(career, Rules()) == {("Hard 11", 10): 2}
    assert mistakes.errors_by_cell(career, Rules(decks=2)) == {}


@pytest.mark.parametrize("graded", [False, True])
def test_a_skill_contest_shows_nothing_until_it_ends(ann, graded):
    ann.open(STANDS_ON_11, ranked=True).play("10 stand")
    in_a_contest("skill")
    if graded:
        grade_all()
        assert Sitting.objects.get().review.mistakes_basic == 1
    for query in ("", f"?sitting={Sitting.objects.get().pk}"):
        for page in ("/coach/", "/history/"):
            assert "1 round of a Skill contest" in ann.get(page + query).text
            assert "mistake" not in ann.text
            assert "to grade" not in ann.text
            assert not ann.page.select("tbody tr")
        assert len(ann.get("/history/rounds.csv" + query).body.splitlines()) == 1
    assert ann.get("/history/1/").status == 403
    data = json.loads(ann.get("/accounts/data.json").body)
    assert data["rounds"] == data["reviews"] == data["days"] == []
    assert not (Mistake.objects.exists() or Day.objects.exists())

    Contest.objects.update(ended_at=timezone.now(), ranked_at=timezone.now())
    grading.grade_now(Sitting.objects.all())
    assert Sitting.objects.get().review.mistakes_basic == 1
    grade_all()
    assert "1 wrong play in 1 decision" in ann.get("/coach/").text
    assert "Mistake" in ann.get("/history/1/").text
    assert [review.rounds for review in Review.objects.all()] == [1, 1]
    assert list(recount.faults(Career.objects.get())) == []


@pytest.mark.parametrize("format", ["skill", "chips"])
def test_a_contest_has_no_effect_on_the_standings(ann, format):
    ann.open(STANDS_ON_11, ranked=True).play("10 stand")
    in_a_contest(format)
    Contest.objects.update(ended_at=timezone.now(), ranked_at=timezone.now())
    grade_all()
    assert review().decisions == 1
    assert set(Standing.objects.values_list("decisions", "rounds", "net")) == {(0, 0, 0)}


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Review, {"cost_basic": 0}),
        (Day, {"unaided_right": 9}),
        (Mistake, {"row": "Hard 5"}),
        (Standing, {"given_away": 0}),
    ],
    ids=["review", "day", "mistake", "standing"],
)
def test_a_recount_finds_an_edited_grade(ann, model, change):
    ann.open(STANDS_ON_11, ranked=True).play("10 stand")
    grade_all()
    assert list(recount.faults(Career.objects.get())) == []
    model.objects.update(**change)
    assert list(recount.faults(Career.objects.get()))


def test_grading_gives_way_to_moves_but_is_not_stopped_by_them(ann, monkeypatch):
    ann.open("T T 9 8").play("10 stand")
    waits = []
    monkeypatch.setattr(priority.no_moves, "wait", waits.append)
    grading.grade_backlog()
    assert waits == [priority.GIVE_WAY_SECONDS]
    assert Sitting.objects.get().graded == 1
