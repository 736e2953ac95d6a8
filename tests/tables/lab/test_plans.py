"""Saving, comparing and printing plans."""

from urllib.parse import urlencode

import pytest

from tables.lab import runs
from tables.lab.forms import LabForm
from tables.models import Plan
from tests.factories import PlanFactory
from tests.support.pages import HTMX

KO = {"count": "ko", "ramp": "<-3:0 -3:1 +1:4", "unit": "25", "bankroll": "400 units"}
FIELDS = ("stored_rules", "others", "count", "indices", "ramp", "unit", "bankroll", "pace", "risk")


def save(visitor, name, current=True, **settings):
    typed = {"name": name} | ({"current": "on"} if current else {})
    return visitor.post(f"/lab/plans/save/?{urlencode(settings)}", typed)


def link(visitor, selector):
    return visitor.page.select_one(selector)["href"]


def typed(visitor, name):
    return visitor.page.select_one(f"input[name={name}]").get("value", "")


def test_only_a_press_saves_and_a_second_adds_nothing(ann):
    address = link(ann.get("/lab/", data=KO), "#save")
    assert (typed(ann.get(address), "name"), Plan.objects.count()) == ("Plan 1", 0)
    for _ in range(2):
        assert "This is your current plan" in ann.post(address, {"name": "Vegas"}).text
    plan = Plan.objects.get()
    assert (plan.name, plan.count, plan.unit, plan.bankroll) == ("Vegas", "ko", 25, 10_000)


def test_changes_to_a_plan_can_be_saved_beside_it(ann):
    save(ann, "Vegas", **KO)
    ann.get("/lab/", data=KO | {"unit": "20", "editing": Plan.objects.get().pk})
    changes, new = link(ann, "#save"), link(ann, "#save-new")
    assert [typed(ann.get(address), "name") for address in (changes, new)] == ["Vegas", "Plan 2"]


def test_a_printed_list_explains_the_lines_that_were_not_typed(ann):
    assert "two fives" in save(ann, "Ten", indices="list", index_list="10 v A: +4").text
    assert "two fives" not in save(ann, "Nine", indices="list", index_list="9 v 2: +1").text
    assert "a hand that you do not surrender" in ann.text


def test_the_lab_starts_from_the_current_plan_unless_its_address_has_settings(ann):
    save(ann, "Vegas", **KO)
    assert typed(ann.get("/lab/"), "ramp") == KO["ramp"]
    assert "This is your current plan, Vegas" in ann.text and not ann.page.select("#save")
    assert typed(ann.get("/lab/?unit=4"), "ramp") == "+1:2 +2:4 +3:8 +4:10"


def test_a_change_waits_until_it_is_saved_under_the_plans_name(ann):
    changed = link(save(ann, "Vegas", **KO), "#change").replace("pace=100", "pace=60")
    assert "stays as it was" in ann.get(changed).text
    assert Plan.objects.get().pace == 100
    address = link(ann, "#save")
    ann.post(address, {"name": typed(ann.get(address), "name")})
    assert (Plan.objects.get().pace, Plan.objects.get().current) == (60, True)


@pytest.mark.parametrize(
    "settings",
    [
        {"game": "campus", "decks": "1", "ramp": "", "unit": "1", "risk": "13.5%"},
        {"game": "casino", "hit_soft_17": "on", "indices": "on", "others": "3"},
        {"count": "own", "tags": "-1 1 1 1 1.5 1 0 0 0 -1", "indices": "top", "top": "7"},
        {"max_bet": "500", "indices": "list", "index_list": "16 v T 0\nFab 4\n14 v T +3"},
    ],
)
def test_a_plan_comes_back_to_the_lab_as_it_was_saved(ann, settings):
    save(ann, "Mine", **settings)
    stored, asked = LabForm.of(Plan.objects.get()), LabForm.from_address(settings)
    assert stored.setup == asked.setup
    assert all(getattr(stored.plan, name) == getattr(asked.plan, name) for name in FIELDS)


def test_an_eleventh_plan_or_a_bad_name_is_refused_and_bad_settings_go_back(ann):
    assert "Give the plan a name" in save(ann, " ").alert
    assert save(ann, "Bad", unit="lots").url == "/lab/"
    for n in range(10):
        save(ann, f"Plan {n}")
    assert "10 plans" in save(ann, "More").alert
    assert (typed(ann, "name"), Plan.objects.count()) == ("More", 10)


def test_plans_stand_side_by_side_with_the_labs_own_figures(ann, simulate, monkeypatch):
    monkeypatch.setattr(runs, "BATCHES", 3)
    save(ann, "<b>Spread", unit="10")
    save(ann, "Flat", current=False, ramp="")
    assert ann.get("/lab/plans/").page.select("[hx-get]")
    simulate(3)
    marks = ("win", "ruin", "n0", "score")
    in_the_lab = [ann.get("/lab/").read(f"[data-testid={mark}]") for mark in marks]
    ann.get("/lab/plans/", headers=HTMX)
    assert [ann.read(f"[aria-current] [data-testid={mark}]") for mark in marks] == in_the_lab
    assert ann.read("tbody tr:last-child td").endswith("Certain None None")
    assert "<b>Spread" in ann.text and not ann.page.select("[hx-get]")


def test_a_plans_page_has_its_bets_and_its_indices(ann):
    save(ann, "Vegas", **KO, indices="top", top="5")
    assert ann.read(".steps") == "−4 or less Sit out −3 to 0 $25 +1 or more $100"
    assert len(ann.page.select(".indices li")) == 5
    assert "starts at -20" in ann.text


def test_a_plan_is_made_current_renamed_and_deleted_however_often_that_is_pressed(ann):
    first = save(ann, "First").url
    save(ann, "Second")
    for _ in range(2):
        ann.post(first, {"action": "current"})
        assert not ann.post(first, {"action": "rename", "name": "Best"}).alert
    assert Plan.objects.get(current=True).name == "Best"
    assert "already" in ann.post(first, {"action": "rename", "name": "second"}).alert
    assert "gone for good" in ann.post(f"{first}delete/").text
    for _ in range(2):
        assert ann.post(f"{first}delete/", {"confirmed": "1"}).url == "/lab/plans/"
    assert Plan.objects.get(current=True).name == "Second"
    assert ann.post(first, {"action": "current"}).url == "/lab/plans/"


def test_settings_and_a_plan_both_lead_to_a_practice_table_with_their_bankroll(ann):
    from_the_lab = link(ann.get("/lab/", data=KO), "#practise")
    assert ann.post(from_the_lab).number("chips") == 10_000 and not Plan.objects.exists()
    from_a_plan = link(save(ann, "Vegas", bankroll="5k"), "#practise")
    assert ann.post(from_a_plan).number("chips") == 5000


def test_nobody_else_can_touch_a_plan_or_learn_its_name(ann, bob):
    address = save(ann, "Secret").url
    assert "Secret" not in bob.get(link(ann, "#change")).body
    bob.post(address, {"action": "rename", "name": "Mine"})
    bob.post(f"{address}delete/", {"confirmed": "1"})
    assert Plan.objects.get().name == "Secret"


def test_an_upgraded_plan_that_its_table_cannot_take_says_why(ann):
    plan = PlanFactory(player=ann.player, ramp="+2:50", unit=50)
    assert "over the table's maximum" in ann.get(f"/lab/plans/{plan.pk}/").text
    assert "Put this plan right" in ann.get("/lab/plans/").text
    assert "over the table's maximum" in ann.get("/lab/").text


@pytest.mark.parametrize("bankroll", ["$5000", "$25,000"])
def test_a_bankroll_is_written_alike_from_the_plan_to_the_table(ann, bankroll):
    assert f"bankroll {bankroll} " in save(ann, "Vegas", bankroll=bankroll).text
    practice = link(ann, "#practise")
    assert f"bankroll {bankroll} " in ann.get("/lab/plans/").text
    assert bankroll in ann.get(practice).read("[data-testid=method]")
    ann.post(practice)
    assert bankroll in ann.get("/").read("main")


def test_a_plan_leads_to_its_drills_and_they_lead_back(ann):
    sheet = save(ann, "Vegas", **KO).url
    ann.get(link(ann, "#learn"))
    assert "Basic strategy" in ann.read(".next")  # A counter needs no first hands.
    assert ann.read(f"main a[href='{sheet}']") == "Vegas"
    assert not save(ann, "Spare", current=False).page.select("#learn")


def test_a_guest_is_told_how_to_keep_a_plan(ann, stranger):
    stranger.post("/learn/tags/")
    assert "only by this browser. Add a password" in save(stranger, "Vegas").text
    assert "Add a password" not in save(ann, "Vegas").text
