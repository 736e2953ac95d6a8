import csv
import io

import pytest
from django.db import IntegrityError, connection, transaction

from tables.history.selectors import CHART_POINTS, Scope
from tables.models import Result, Round, Sitting
from tests.support.grades import grade_all

WIN, LOSS, TIE = "T K 9 8 ", "J Q 7 9 ", "J Q 8 8 "


def csv_rows(player):
    return list(
        csv.DictReader(io.StringIO(player.get("/history/rounds.csv").body.lstrip("\ufeff")))
    )


def test_history_is_paged_with_the_latest_first(ann, bob):
    bob.open(WIN).play("10 stand")
    for _ in range(3):
        ann.open((WIN + LOSS) * 5).play("10 stand " * 9)
    assert ann.get("/history/").read("tbody th").split()[1::2] == [
        f"#{n}" for n in range(27, 2, -1)
    ]
    assert ann.get("/history/?page=2").read("tbody th") == "Replay #2 Replay #1"
    assert (
        len(ann.get(f"/history/?sitting={Sitting.objects.last().pk}").page.select("tbody tr")) == 9
    )


def test_the_chart_of_a_career_looks_up_its_points_and_reads_no_other_round(ann):
    ann.open(WIN).play("10 stand")
    points = Scope.of(ann.player).results(**{"in": range(CHART_POINTS)})
    assert [result.serial for result in points] == [1]
    if connection.vendor == "sqlite":
        assert "(career_id=? AND serial=?)" in points.explain()


def test_a_replay_goes_step_by_step(ann):
    ann.open("8S 7S 8D TS 3S KS TD", "house split").play("10 split hit stand")
    steps = [
        (ann.get(f"/history/1/?step={step}").cards(), ann.cards("dealer-hand")) for step in range(4)
    ]
    assert steps == [
        ("8S 8D", "7S XX"),
        ("8S 3S 8D", "7S XX"),
        ("8S 3S KS 8D TD", "7S XX"),
        ("8S 3S KS 8D TD", "7S TS"),
    ]
    assert ann.read("[data-testid=outcome]").endswith("You win $20.")


@pytest.mark.parametrize(
    ("name", "cell"), [("Zoë", "Zoë"), ("-2+3", "'-2+3"), ("@SUM", "'@SUM"), ("007", "'007")]
)
def test_the_csv_has_every_round_and_names_stay_text(new_player, monkeypatch, name, cell):
    monkeypatch.setattr("tables.history.exports.BATCH", 2)
    player = new_player(name).open(WIN + LOSS + "5 T 6 7 K").play("10 stand 20 stand 4 double")
    rows = csv_rows(player)
    assert [(row["player"], row["staked"], row["net"], row["chips"]) for row in rows] == [
        (cell, "10", "10", "1010"),
        (cell, "20", "-20", "990"),
        (cell, "8", "8", "998"),
    ]


def test_the_csv_agrees_with_the_pages(ann, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    ann.open("A A K Q").play("10").open("A 9 K 9", "campus").play("10 stand")
    ann.open("6 T 5 9").play("100 stand")
    Round.objects.update(finished_at="2027-01-01 20:30:05Z")
    assert csv_rows(ann)[2]["mistakes"] == ""
    grade_all()
    rows = csv_rows(ann)
    assert [(r["round"], r["history_round"], r["blackjack"], r["mistakes"]) for r in rows] == [
        ("1", "1", "1", "0"),
        ("1", "2", "1", "0"),
        ("1", "3", "0", "1"),
    ]
    local = [rows[0][name] for name in ("local_date", "local_time", "local_datetime", "time_zone")]
    assert local == ["2027-01-02", "05:30:05", "2027-01-02T05:30:05", "Asia/Tokyo"]
    text = ann.get("/history/").text
    assert f"✗ 1 mistake, ${float(rows[2]['given_away']):.2f} 2 Jan 2027, 05:30" in text
    assert text.count("✗") == 1
    assert "Asia/Tokyo" in text


def test_statistics_for_a_lifetime_and_for_a_game(ann):
    ann.open(LOSS * 2 + WIN + TIE + "A 5 K 6").play("10 stand " * 4 + "10")
    ann.open(WIN + LOSS).play("10 stand 50 stand")
    assert ann.get("/statistics/").read(".figures dd").split("%") == [
        "−$35 7 $15 −$35 3 43",
        " 1 14",
        " 3 43",
        " 1 14",
        " 3 won 2 lost",
    ]
    ann.get(f"/statistics/?sitting={Sitting.objects.last().pk}")
    assert ann.page.select_one(".plot [role=img]")["aria-label"] == (
        "From $1000 to $960 in 2 rounds, between $960 and $1010"
    )


def test_the_plot_reaches_the_true_peak_and_trough_between_its_samples(ann, monkeypatch):
    monkeypatch.setattr("tables.history.selectors.CHART_POINTS", 1)
    ann.open(WIN + LOSS * 2 + WIN).play("100 stand 100 stand 50 stand 50 stand")
    assert ann.get("/statistics/").read(".plot tbody") == "0$01$1003−$504$0"


def test_one_round_is_not_plural(ann):
    ann.open(WIN).play("10 stand")
    grade_all()
    for page in ("/history/", "/coach/", "/statistics/"):
        assert "1 round" in ann.get(page).body
        assert "1 rounds" not in ann.body


def test_a_replay_names_the_computer_neighbours(ann):
    ann.open(neighbours=2).play("10")
    while "stand" in ann.buttons:
        ann.play("stand")
    assert ann.get("/history/1/").read(".others .name").count("Computer") == 2


@pytest.mark.parametrize("model", [Round, Result])
def test_a_finished_round_cannot_be_changed_or_deleted(ann, model):
    ann.open(WIN).play("10 stand")
    record = model.objects.get()
    for change in (record.save, record.delete, Sitting.objects.all().delete):
        with pytest.raises(IntegrityError), transaction.atomic():
            change()


@pytest.mark.parametrize("change", [{"chips": -1}, {"stake": -1}])
def test_the_database_refuses_negative_chips(ann, change):
    ann.open()
    with pytest.raises(IntegrityError), transaction.atomic():
        Sitting.objects.update(**change)


@pytest.mark.parametrize(
    ("page", "queries"),
    [
        ("/history/", 6),
        ("/history/3/", 6),
        ("/statistics/", 7),
        ("/standings/", 5),
        ("/coach/", 4),
    ],
)
def test_the_queries_that_a_page_makes(ann, django_assert_max_num_queries, page, queries):
    for _ in range(3):
        ann.open(WIN + LOSS).play("10 stand 10 stand")
    grade_all()
    with django_assert_max_num_queries(queries):
        assert ann.get(page).status == 200
