import csv
import io

import pytest
from django.db import IntegrityError, transaction

from tables.models import Result, Round, Sitting

WIN, LOSS, TIE = "T K 9 8 ", "J Q 7 9 ", "J Q 8 8 "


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
    rows = list(
        csv.DictReader(io.StringIO(player.get("/history/rounds.csv").body.lstrip("\ufeff")))
    )
    assert [(row["player"], row["staked"], row["net"], row["chips"]) for row in rows] == [
        (cell, "10", "10", "1010"),
        (cell, "20", "-20", "990"),
        (cell, "8", "8", "998"),
    ]


def test_statistics_for_a_lifetime_and_for_a_game(ann):
    ann.open(LOSS * 2 + WIN + TIE + "A 5 K 6").play("10 stand " * 4 + "10")
    ann.open(WIN + LOSS).play("10 stand 50 stand")
    assert ann.get("/statistics/").read(".figures dd").split("%") == [
        "−$35 7 3 43",
        " 1 14",
        " 3 43",
        " 1 14",
        " 3 won 2 lost",
    ]
    ann.get(f"/statistics/?sitting={Sitting.objects.last().pk}")
    assert ann.page.select_one(".chart svg")["aria-label"] == (
        "From $1000 to $960 in 2 rounds, between $960 and $1010"
    )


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
        ("/", 4),
        ("/history/", 4),
        ("/history/3/", 5),
        ("/statistics/", 6),
        ("/standings/", 4),
        ("/coach/", 4),
        ("/coach/chart/", 4),
        ("/coach/drill/", 4),
    ],
)
def test_the_queries_that_a_page_makes(ann, django_assert_num_queries, monkeypatch, page, queries):
    monkeypatch.setattr("tables.coach.grading.SLICE_SECONDS", 60)
    for _ in range(3):
        ann.open(WIN + LOSS).play("10 stand 10 stand")
    ann.get("/coach/")
    with django_assert_num_queries(queries):
        assert ann.get(page).status == 200
