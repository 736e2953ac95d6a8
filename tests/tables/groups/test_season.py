"""The season's table. The points themselves are tested with the rankings."""

import pytest

from tables.accounts.services import delete_account
from tables.contests import services as contests
from tables.groups import roster
from tests.support.groups import as_member, new_group
from tests.support.marks import hold_for, take_part

ROUNDS = {"Avocet": 5, "Bittern": 4, "Condor": 3, "Dipper": 2, "Egret": 1}


@pytest.fixture
def club(ann, wait, audited):
    group = new_group(ann.player, [*ROUNDS, "Falcon"])
    hold_for(group, ROUNDS)
    return group


def table(visitor, group, query=""):
    places = visitor.get(f"{group.url}season/{query}").page.select(".season li")
    return " ".join(f"{one.i.text}{one.bdi.text[0]}{one.b.text}" for one in places)


def test_live_contests_and_finals_add_up_and_equals_share_a_place(ann, club):
    first = club.contests.get()
    ann.post(first.url, {"action": "final", "top": 2})
    contests.end(take_part(club.contests.latest("pk"), {"Bittern": 2, "Avocet": 1}).token)
    hold_for(club, {"Egret": 1}, days=1)
    assert table(ann, club) == "1A6 1B6 3C3 4D2 5E1"
    assert ann.read("h1") == "The season after 2 contests"
    for name, shared in (("Bittern", True), ("Egret", False)):
        assert ("You share that" in as_member(club, name).get(f"{club.url}season/").text) == shared


def test_members_see_the_top_three_and_themselves_until_a_host_shows_more(ann, club):
    egret, switch = as_member(club, "Egret"), f"{club.url}rankings/"
    assert table(egret, club) == "1A5 2B4 3C3 5E1"
    assert "Your place is 5th of 5, with 1 point." in egret.text
    assert table(as_member(club, "Falcon"), club) == table(ann, club, "?top") == "1A5 2B4 3C3"
    assert egret.post(switch, {"action": "whole"}).status == 404
    ann.post(switch, {"action": "whole"}).post(switch, {"action": "whole"})
    assert table(egret, club) == "1A5 2B4 3C3 4D2 5E1"
    ann.post(switch, {"action": "top"})
    assert table(egret, club) == "1A5 2B4 3C3 5E1"


def test_nobodys_going_changes_the_points_of_others(ann, club):
    bittern, condor, dipper = (club.members.get(name=n) for n in ("Bittern", "Condor", "Dipper"))
    contests.remove(club.contests.get().token, [bittern.entries.get().pk])
    roster.remove(club, [condor.pk])
    delete_account(dipper.player)
    assert table(ann, club) == "1A5 2E1"
    roster.lift_removal(club, [condor.pk])
    roster.join(club, condor.player, "Condor")
    assert table(ann, club) == "1A5 2C3 3E1"
