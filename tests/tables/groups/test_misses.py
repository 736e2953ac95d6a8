"""The strategy chart, coloured by how often the group misses each cell."""

from random import Random

import pytest

from gameplay import Rules
from tables.coach.mistakes import chart_name, chart_rules
from tables.contests import services as contests
from tables.groups import roster
from tables.groups.marks.misses import Cell, misses_of
from tables.hosting.audit import Audit
from tables.learn import drills
from tables.learn.exercises.base import DrillSetup
from tables.learn.exercises.strategy import Strategy
from tables.models import Contest, Mistake, Review
from tests.support.grades import grade_all
from tests.support.marks import open_for, take_part

ELEVEN = {"cards": "6S 5S TD", "fact": "Hard 11 v 10"}
TWENTY = {"cards": "TS KS 6D", "fact": "Hard 20 v 6"}
SURRENDER = Rules.named("house", decks=6, split=True, surrender=True)


def answer(visitor, question, *plays, rules=None):
    exercise = Strategy(visitor.player, DrillSetup(rules or Rules()))
    drill = drills.begin(exercise, [question] * len(plays), str(Random().random()))
    for number, play in enumerate(plays):
        drills.go_on(drill, number)
        drills.answer(drill, exercise, number, play)


@pytest.mark.parametrize("at_a_time", [1, 10])
def test_the_chart_says_how_often_each_cell_is_missed_and_what_to_teach(
    ann, group, cy, di, monkeypatch, at_a_time
):
    monkeypatch.setattr("tables.groups.marks.misses.AT_A_TIME", at_a_time)
    answer(cy, ELEVEN, "stand", "double", "double")
    answer(di, ELEVEN, "stand", "double")
    answer(cy, TWENTY, "hit", "hit", "hit", "stand")
    answer(ann, TWENTY, "hit")
    di.open("T T T 9 5").play("10 hit")  # Play outside the group is not the hosts' to see.
    grade_all()
    assert "5 of 9 decisions were missed." in ann.get(f"{group.url}chart/").text
    assert ann.read(".teach tbody") == (
        "Hard 11 against 10 Double, or else hit 2 2 of 5 Hard 20 against 6 Stand 1 3 of 4"
    )
    assert (ann.read("td.shade3"), ann.read("td.shade4")) == ("Dh 40%", "S 75%")
    roster.remove(group, [group.member(cy.player).pk])
    assert "1 of 2 decisions" in ann.get().text


def test_each_set_of_rules_has_its_own_chart(ann, group, cy):
    answer(cy, TWENTY, "stand", "stand")
    answer(cy, ELEVEN, "stand", rules=SURRENDER)
    assert "0 of 2 decisions" in ann.get(f"{group.url}chart/?of=junk").text
    other = ann.page.select(".subjects a")[1]
    assert other.text == "House · 6 decks · split · surrender"
    assert "1 of 1 decision was" in ann.get(ann.url + other["href"]).text
    assert "Pairs" in ann.text


@pytest.mark.parametrize("rules", [Rules(), Rules.named("campus", decks=1), SURRENDER])
def test_a_charts_name_gives_its_rules_back(rules):
    assert chart_rules(chart_name(rules)) == rules


def test_homework_counts_once_it_has_ended_and_only_once(ann, group, cy, wait, monkeypatch):
    monkeypatch.setattr(Contest._meta.get_field("secret"), "_get_default", lambda: "5" * 32)
    homework = take_part(open_for(group, days=7), {"Cy Young": 5, "Di Prince": 3})
    grade_all()
    assert "Nothing to show yet" in ann.get(f"{group.url}chart/").text
    assert "missed most" not in cy.get(f"{group.url}marks/").text
    contests.end(homework.token)
    [sealed] = misses_of(group.roster)
    grade_all()
    [misses] = misses_of(group.roster)
    assert misses == sealed
    assert misses.met == sum(
        Review.objects.exclude(sitting=None).values_list("decisions", flat=True)
    )
    wrong = Mistake.objects.filter(cost_basic__gt=0).values_list("row", "upcard")
    assert sorted(wrong) == sorted(at for at, c in misses.cells.items() for _ in range(c.missed))
    assert "missed most" in cy.get().text
    assert list(Audit(True).faults()) == []


def test_shades_follow_the_legend():
    assert [Cell(20, missed).shade for missed in (0, 1, 2, 4, 5, 9, 10)] == [0, 1, 2, 2, 3, 3, 4]
