"""The grid, its file and a member's page, and that a mark is a record."""

import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.accounts.services import delete_account
from tables.contests import services as contests
from tables.groups import roster
from tables.groups.marks import views
from tables.learn import drills
from tables.models import Attempt, Drill, Review
from tests.support.activity import play_rounds, practise
from tests.support.groups import add_member, as_member, do, new_group
from tests.support.marks import hold_for, open_for, take_part
from tests.support.pages import Visitor
from tests.support.server import PASSWORD
from tests.support.work import answer_tags, set_exercise

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def _steady(wait, audited):
    wait(3600)  # Members join by the real clock, and so before anything that a test does.


def grid(host, group, query=""):
    """Each member's cells, the totals first."""
    rows = host.get(f"{group.url}marks/{query}").page.select(".sheet tbody tr")
    return {row.th.text: [" ".join(td.text.split()) for td in row.select("td")] for row in rows}


def sheet(host, group, query=""):
    text = host.get(f"{group.url}marks.csv{query}").body.removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text)))


def page_of(group, name):
    return f"{group.url}marks/{group.members.get(name=name).pk}/"


def test_done_late_unfinished_missing_and_not_yet_due_differ_in_words(ann, group, cy, di, wait):
    add_member(group, "Flo Rida")
    work, flo = set_exercise(ann, group), as_member(group, "Flo Rida")
    answer_tags(cy, work, True, True, False)
    answer_tags(di, work, True)
    answer_tags(flo, work, True, False)
    assert grid(ann, group) == {
        "Cy Young": ["1", "0", "0", "0", "✓ 66%"],
        "Di Prince": ["0", "0", "0", "0", "1 of 3 So far"],
        "Ed Wood": ["0", "0", "0", "0", "Not due"],
        "Flo Rida": ["0", "0", "0", "0", "2 of 3 So far"],
    }
    wait(8 * DAY)
    answer_tags(di, work, True, True)
    group.members.filter(pk=add_member(group, "Al Newman").pk).update(joined_at=timezone.now())
    assert list(grid(ann, group).items()) == [
        ("Al Newman", ["0", "0", "0", "0", "–"]),
        ("Cy Young", ["1", "0", "0", "0", "✓ 66%"]),
        ("Di Prince", ["0", "1", "0", "0", "100% Late"]),
        ("Ed Wood", ["0", "0", "0", "1", "Missing"]),
        ("Flo Rida", ["0", "0", "1", "0", "2 of 3 Unfinished"]),
    ]
    assert "2 of 4 done" in ann.read("thead")
    assert [list(row.values())[2:] for row in sheet(ann, group)] == [
        ["0", "0", "0", "0", "excused", "", ""],
        ["1", "0", "0", "0", "done", "3", "2"],
        ["0", "1", "0", "0", "late", "3", "3"],
        ["0", "0", "0", "1", "missing", "", ""],
        ["0", "0", "1", "0", "unfinished", "2", "1"],
    ]


def test_homework_has_no_grade_anywhere_until_it_ends(ann, group, cy):
    homework = take_part(open_for(group, days=7, title="Week 1"), {"Cy Young": 5, "Di Prince": 2})
    assert Review.objects.filter(sealed=False).count() == 0
    assert [cells[4] for cells in grid(ann, group).values()] == [
        "✓ Done", "2 of 5 So far", "Not due",
    ]  # fmt: skip
    assert list(sheet(ann, group)[0].values())[6:] == ["done", "5", "", ""]
    assert cy.get(f"{group.url}marks/").read(".detail") == "The grade comes when it ends."
    contests.end(homework.token)
    entrant = homework.entrants.get(name="Cy Young")
    assert [cells[4] for cells in grid(ann, group).values()] == [
        f"✓ ${entrant.given_away:.2f}", "2 of 5 Unfinished", "Missing",
    ]  # fmt: skip
    row = sheet(ann, group)[0]
    figures = int(row["Week 1: mistakes"]), float(row["Week 1: given_away"])
    assert figures == (entrant.mistakes, entrant.given_away)
    assert f"{entrant.mistakes} mistake" in cy.get().read(".detail")


def test_live_contests_count_but_not_a_cancelled_one_or_a_final_for_others(ann, group, wait):
    contests.end(open_for(group).token)
    ann.post(hold_for(group, {"Cy Young": 5, "Di Prince": 4}).url, {"action": "final", "top": 2})
    wait(60)
    contests.end(take_part(group.contests.latest("pk"), {"Cy Young": 5}).token)
    assert [cells[4:] for cells in grid(ann, group).values()] == [
        ["✓ Place 1", "✓ Place 1"], ["–", "4 of 5 Unfinished"], ["–", "Missing"],
    ]  # fmt: skip


def test_chips_ended_early_is_done_by_all_who_stayed(ann, group):
    hold_for(group, {"Cy Young": 2, "Di Prince": 2}, format="chips")
    assert [row["Chips contest: status"] for row in sheet(ann, group)] == [
        "done", "done", "missing",
    ]  # fmt: skip


def test_names_and_titles_stay_text_and_two_of_one_title_stay_apart(ann):
    group = new_group(ann.player, ["=1+1", "Mar 3", "Zoë, <b>"])
    for title in ("Quiz", "quiz", "Quiz (2)", '=A1,"x"', "1. Basics"):
        set_exercise(ann, group, title=title)
    rows = sheet(ann, group)
    assert [row["name"] for row in rows] == ["'=1+1", "'Mar 3", "Zoë, <b>"]
    assert [heading for heading in rows[0] if heading.endswith("status")] == [
        "Quiz: status", "quiz (2): status", "Quiz (2) (2): status", '\'=A1,"x": status',
        "1. Basics: status",
    ]  # fmt: skip
    assert "Zoë, <b>" in grid(ann, group)


def test_older_work_is_on_further_pages_and_all_is_in_the_file(ann, group, wait, monkeypatch):
    monkeypatch.setattr(views, "PIECES_A_PAGE", 2)
    for title in "ABC":
        set_exercise(ann, group, title=title)
    wait(8 * DAY)
    assert grid(ann, group)["Cy Young"][3] == "2"
    assert (ann.read("thead bdi"), "this page's work only" in ann.text) == ("C B", True)
    assert grid(ann, group, "?page=2")["Cy Young"][3:] == ["1", "Missing"]
    assert sheet(ann, group)[0]["missing"] == "3"


def test_the_number_of_queries_does_not_grow(ann, group, cy):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for page in ("marks/", "marks.csv"):
                assert ann.get(group.url + page).status == 200
        return len(made)

    set_exercise(ann, group)
    hold_for(group, {"Cy Young": 1})
    before = queries()
    for number in range(3):
        add_member(group, f"Gull {number}")
        answer_tags(cy, set_exercise(ann, group), True)
        hold_for(group, {"Cy Young": 1, f"Gull {number}": 1}, days=number or None)
    take_part(open_for(group, days=1), {"Cy Young": 1})
    assert queries() == before


def test_a_members_page_has_their_practice_for_them_and_the_hosts_alone(ann, group, cy, di):
    right = sum(answer["right"] for answer in practise(cy.player).answers)
    page = page_of(group, "Cy Young")
    for visitor in (ann, cy):
        assert f"Basic strategy 5 {20 * right}% 5 1" in visitor.get(page).text
    assert di.get(page).status == 404
    assert di.get(f"{group.url}marks/").url == page_of(group, "Di Prince")
    other = new_group(ann.player)
    assert ann.get(page.replace(group.token, other.token)).status == 404
    roster.remove(group, [group.member(cy.player).pk])
    assert "Basic strategy" not in ann.get(page).text
    assert (ann.status, cy.get(page).status) == (200, 404)


@pytest.fixture
def marked(ann, group, cy):
    """Returns a check that Cy has the marks that he earned, in the file with a given query."""
    answer_tags(cy, set_exercise(ann, group), True, False, True)
    hold_for(group, {"Cy Young": 5, "Di Prince": 1}, days=7)
    hold_for(group, {"Cy Young": 5, "Di Prince": 1})
    key = str(group.member(cy.player).pk)

    def marks(query=""):
        rows = [row for row in sheet(ann, group, query) if row["member_id"] == key]
        return [list(row.values())[2:] for row in rows]

    earned = marks()
    assert earned[0][:4] == ["3", "0", "0", "0"]
    return lambda query="": marks(query) == earned


def test_a_mark_outlasts_its_drill_a_name_a_card_and_a_password(ann, group, cy, marked):
    member = group.member(cy.player)
    for _ in range(drills.KEPT + 1):
        cy.post("/learn/tags/", {"once": Drill.objects.latest("pk").pk})
    assert not Drill.objects.exclude(attempt=None)
    assert marked()
    roster.rename(member, "Cyrus Young")
    assert marked()
    assert "Cyrus Young" in grid(ann, group)
    roster.replace_cards(group, [member.pk], roster.latest_card(group), "a" * 32)
    assert marked()
    roster.release(group, [member.pk])
    form = {"username": "cy", "password1": PASSWORD, "password2": PASSWORD}
    cy = as_member(group, "Cyrus Young").post("/accounts/signup/", form)
    assert not group.members.get(pk=member.pk).player.is_guest
    assert marked()
    assert cy.get(f"{group.url}marks/").read(".figures").startswith("On time3")


def test_a_mark_stays_behind_in_a_move_or_a_removal_and_is_there_on_return(ann, group, cy, marked):
    key, other = group.member(cy.player).pk, new_group(ann.player)
    roster.move(group, [key], other)
    assert (marked(), marked("?former")) == (False, True)
    assert grid(ann, other) == {"Cy Young": ["0"] * 4}
    roster.move(other, [other.member(cy.player).pk], group)
    assert marked()
    roster.remove(group, [key])
    assert list(grid(ann, group, "?former")) == ["Cy Young"]
    roster.lift_removal(group, [key])
    roster.join(group, cy.player, "Someone Else")
    assert (marked(), marked("?former")) == (True, False)


@pytest.mark.parametrize("by", ["themselves", "a host"])
def test_a_mark_goes_with_its_member_and_no_other_does(ann, group, cy, marked, by):
    def others():
        rows = [row for row in sheet(ann, group) if row["name"] != "Cy Young"]
        return [{k: v for k, v in row.items() if not k.endswith("rank")} for row in rows]

    before, member = others(), group.member(cy.player)
    roster.release(group, [member.pk])
    if by == "a host":
        roster.erase_member(member)
    else:
        delete_account(member.player)
    assert (len(sheet(ann, group)), sheet(ann, group, "?former")) == (2, [])
    assert (others(), Attempt.objects.count()) == (before, 0)
    assert Visitor(ann.player).get(f"{group.url}marks/{member.pk}/").status == 404
    for contest in group.contests.all():
        assert list(contest.entrants.filter(removed=False).values_list("name", "rank")) == [
            ("Di Prince", 1)
        ]
        for page in ("?board", "results.csv", "decisions.csv"):
            assert "former player" not in ann.get(contest.url + page).body


def test_what_a_member_had_missed_stays_missed_when_they_go(ann, group, cy, wait):
    set_exercise(ann, group, title="Before")
    wait(8 * DAY)
    set_exercise(ann, group, title="After")
    roster.move(group, [group.member(cy.player).pk], other := new_group(ann.player))
    wait(8 * DAY)
    assert grid(Visitor(ann.player), group, "?former") == {
        "Cy Young": ["0", "0", "0", "1", "–", "Missing"]
    }
    roster.move(other, [other.member(cy.player).pk], group)
    set_exercise(ann := Visitor(ann.player), group, title="Back")
    assert grid(ann, group)["Cy Young"][4:] == ["Not due", "–", "Missing"]


@pytest.mark.parametrize(("why", "mark"), [("removed", "–"), ("left", "Missing")])
def test_work_is_excused_while_a_host_keeps_someone_out_but_not_by_leaving_for_a_day(
    ann, group, cy, wait, why, mark
):
    set_exercise(ann, group)
    roster.remove(group, keys := [group.member(cy.player).pk], why)
    wait(8 * DAY)
    roster.lift_removal(group, keys)
    roster.join(group, cy.player, "Cy Young")
    assert grid(Visitor(ann.player), group)["Cy Young"][4] == mark
    assert ("Overdue" in Visitor(cy.player).get(group.url).text) == (mark == "Missing")


def test_homework_that_was_begun_is_excused_by_a_move_or_a_removal_from_it(ann, group, cy, wait):
    homework = take_part(open_for(group, days=7), {"Cy Young": 2, "Di Prince": 2})
    roster.move(group, [group.member(cy.player).pk], new_group(ann.player))
    contests.remove(homework.token, [homework.entrants.get(name="Di Prince").pk])
    wait(60)
    contests.end(homework.token)
    assert grid(ann, group, "?former")["Cy Young"][3:] == ["0", "–"]
    assert [row[4] for row in grid(ann, group).values()] == ["–", "Missing"]


def test_walking_out_of_a_tournament_that_goes_on_is_not_done(group, cy, di):
    contest = open_for(group, format="chips")
    take_part(contest, {"Cy Young": 0, "Di Prince": 0})
    play_rounds(table := contest.tables.get(), 1, max)
    cy.get(table.url).play("leave leave")
    assert cy.get(group.url).read(".works span").startswith("Unfinished")


def test_someone_deleted_and_back_is_not_missing_from_homework_that_is_shut_to_them(
    ann, bob, group
):
    add_member(group, "Bob", bob.player)
    homework = take_part(open_for(group, days=7), {"Bob": 2})
    contests.enter((waiting := open_for(group)).token, bob.player)
    do(ann, group, "delete", "Bob")
    roster.join(group, bob.player, "Bob")
    assert bob.get(group.url).read(".works b") == waiting.name
    contests.end(homework.token)
    assert [grid(ann, group)[name][3:] for name in ("Bob", "Cy Young")] == [
        ["0", "–"], ["1", "Missing"],
    ]  # fmt: skip


def test_a_members_list_of_work_agrees_with_their_marks(group):
    hold_for(group, {"Cy Young": 5, "Di Prince": 2, "Ed Wood": 0})
    said = [as_member(group, one.name).get(group.url).read(".works span") for one in group.roster]
    assert sorted(said) == ["Done", "Missed", "Unfinished: 2 of 5 rounds"]
