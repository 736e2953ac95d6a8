"""A Learn exercise, set as a group's work."""

import pytest

from tables.contests import in_groups
from tables.groups import roster, services
from tables.groups.work.forms import SETTABLE
from tables.learn import drills, setups
from tables.models import Attempt, Drill, Plan, Work
from tests.factories import PlanFactory
from tests.support.dates import in_days
from tests.support.groups import new_group
from tests.support.work import answer_tags, as_filled_in, set_exercise, start

DAY = 24 * 3600
pytestmark = pytest.mark.usefixtures("wait", "audited")


def mark():
    return Attempt.objects.values_list("answered", "right", "late").get()


@pytest.mark.parametrize("name", SETTABLE)
def test_everyone_gets_the_same_questions(group, ann, cy, di, name):
    work = set_exercise(ann, group, name, length=4, decks=2)
    asked = [sorted(map(str, start(one, work).player.drills.get().questions)) for one in (cy, di)]
    assert asked[0] == asked[1]
    assert len(asked[0]) == 4
    assert "1 of 4" in cy.text
    assert str(SETTABLE[name].title) in ann.get(f"{group.url}work/{work.pk}/").text


def test_it_is_taken_up_where_it_was_left_and_the_first_attempt_is_the_mark(group, ann, cy):
    work = set_exercise(ann, group)
    assert "1 of 3 done" in answer_tags(cy, work, False).get("/").text
    assert "0 of 3 finished, and 1 begun" in ann.get(group.url).text
    assert "This is your mark" in answer_tags(cy, work, True, True).text
    assert "This is your mark" in start(cy, work).text
    assert mark() == (3, 2, False)
    assert "2 of 3 right" in cy.get("/").text
    assert "1 of 3 finished" in ann.get(group.url).text


def test_pruning_spares_unfinished_work_and_alters_no_mark(group, ann, cy, monkeypatch):
    monkeypatch.setattr(drills, "KEPT", 1)
    work = set_exercise(ann, group)
    answer_tags(cy, work, True).post("/learn/tags/")
    answer_tags(cy, work, True, True).post("/learn/tags/")
    assert not Drill.objects.exclude(attempt=None)
    assert start(cy, work).url == group.url
    assert mark() == (3, 3, False)


def test_it_is_late_after_its_date_until_the_host_moves_that(group, ann, cy, wait):
    work = set_exercise(ann, group)
    answer_tags(cy, work, True)
    wait(8 * DAY)
    assert "Overdue: 1 of 3 done" in cy.get("/").text
    assert "it is late" in answer_tags(cy, work, True, True).text
    assert "3 of 3 right, late" in cy.get(group.url).text
    page = f"{group.url}work/{work.pk}/"
    assert "has passed" in ann.post(page, {"closes": in_days(-1)}).alert
    assert cy.post(page, {"closes": in_days(1)}).status == 404
    assert mark() == (3, 3, True)
    ann.post(page, {"closes": in_days(1)})
    assert mark() == (3, 3, False)


def test_the_hosts_settings_hold_for_the_work_and_change_nobodys_own(group, ann, cy, di):
    plan = PlanFactory(player=cy.player)
    before = [setups.own_setup(one.player) for one in (cy, di)], list(Plan.objects.values())
    work = set_exercise(ann, group, count="zen", decks=1)
    start(cy, work), start(di, work)
    assert [drill.setup["count"] for drill in Drill.objects.all()] == ["zen", "zen"] != [plan.count]
    after = [setups.own_setup(one.player) for one in (cy, di)], list(Plan.objects.values())
    assert after == before


@pytest.mark.parametrize(
    ("name", "form", "why"),
    [
        ("true-count", {"count": "ko"}, "nothing to ask"),
        ("strategy", {"hands": "Pair"}, "nothing to ask"),
        ("indices", {"top": "6", "length": 50}, "the most is 18"),
        ("bets", {"ramp": "lots"}, "lots"),
        ("tags", {"length": 101}, "100"),
        ("tags", {"closes": ""}, "Give a date"),
    ],
)
def test_what_cannot_be_asked_is_refused(group, ann, name, form, why):
    ann.post(f"{group.url}work/new/{name}/", {"length": 3, "closes": in_days(7)} | form)
    assert why in ann.alert
    assert not Work.objects.exists()


def test_a_copy_has_the_same_settings_and_date(group, ann):
    other = new_group(ann.player, name="Period 4")
    work = set_exercise(ann, group, "bets", title="Ramps", ramp="+3:5", zone="Asia/Tokyo", decks=2)
    link = ann.get(f"{group.url}work/{work.pk}/").page.select_one(f"a[href^='{other.url}']")
    typed = as_filled_in(ann.get(link["href"]))
    ann.post(data=typed).post(link["href"], typed)
    first, copy = Work.objects.order_by("pk").values("title", "setup", "length", "due_at", "zone")
    assert (copy, other.works.count()) == (first, 1)


def test_deleted_work_takes_its_marks_and_drills_along(group, ann, cy):
    work = set_exercise(ann, group)
    drill = answer_tags(cy, work, True).url
    page = f"{group.url}work/{work.pk}/delete/"
    assert "1 person has begun it" in ann.post(page).text
    for _ in range(2):
        assert "is deleted" in ann.post(page, {"confirmed": 1}).text
    assert (Attempt.objects.count(), cy.get(drill).status) == (0, 404)
    assert "has been deleted" in start(cy, work).text


def test_a_former_member_adds_nothing_to_their_mark(group, ann, cy):
    drill = answer_tags(cy, set_exercise(ann, group), True).url
    assert "Finish the drill" in cy.get("/learn/").text
    roster.remove(group, [group.member(cy.player).pk])
    assert "Finish the drill" not in cy.get("/learn/").text
    assert cy.post(drill, {"number": 1, "answer": 0}).status == 404
    assert mark() == (1, 1, False)


@pytest.mark.parametrize("why", ["archived", "1 pieces of work"])
def test_a_full_or_archived_group_takes_no_more(group, ann, monkeypatch, why):
    set_exercise(ann, group)
    if why == "archived":
        services.change(group, archived=True)
    else:
        monkeypatch.setattr(in_groups, "MAX_WORK", 1)
    form = {"length": 3, "closes": in_days(7), "group": group.token}
    for page in (f"{group.url}work/new/tags/", "/contests/new/"):
        assert why in ann.post(page, form).alert
    assert not ann.get(group.url).page.select("a[href*='/new/']")
    assert (Work.objects.count(), group.contests.count()) == (1, 0)
