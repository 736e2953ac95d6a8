"""Members see the top three of a contest and their own place, unless a host shows more."""

import json

import pytest

from tables.contests import services as contests
from tables.contests.in_groups import show_whole_rankings
from tables.hosting.audit import Audit
from tables.models import Entrant
from tests.support.grades import grade_all
from tests.support.groups import add_member, as_member, do, new_group
from tests.support.marks import hold_for, open_for, take_part

ROUNDS = {"Avocet": 5, "Bittern": 4, "Condor": 3, "Dipper": 2, "Egret": 1}


@pytest.fixture
def club(ann, wait, audited):
    return new_group(ann.player, ROUNDS)


def named(visitor, address):
    return {name[0] for name in ROUNDS if name in visitor.get(address).body}


def test_a_member_sees_the_top_three_and_their_own_place_on_every_route(club, ann):
    url, dipper = hold_for(club, ROUNDS).url, as_member(club, "Dipper")
    grade_all()
    for page in ("", "?board", "events/"):
        assert named(dipper, url + page) == set("ABC")
        assert "You came <b>4th</b> of 5" in dipper.body
        assert named(ann, url + page) == set("ABCDE")
    for page in ("deals/", "results.csv", "decisions.csv", "people/"):
        assert (named(dipper, url + page), dipper.status) == (set(), 403)
    for page in ("/history/1/", "/history/rounds.csv", "/accounts/data.json"):
        assert named(dipper, page) <= {"D"}
        assert dipper.status == 200
    [entry] = json.loads(dipper.body)["contests"]
    assert (entry["rank"], entry["points"]) == (4, 2)


def test_whole_rankings_reach_an_open_board_and_can_be_hidden_again(club):
    contest, dipper = hold_for(club, ROUNDS), as_member(club, "Dipper")
    for whole, names in ((True, "ABCDE"), (False, "ABC")):
        version = contest.version
        show_whole_rankings(club, whole)
        contest.refresh_from_db()
        assert contest.version > version
        assert named(dipper, contest.url) == set(names)
        assert dipper.get(f"{contest.url}results.csv").status == 403


def test_those_who_played_no_round_are_not_in_the_top_three(club):
    url = hold_for(club, {"Avocet": 1, "Bittern": 0, "Condor": 0}).url
    assert named(as_member(club, "Egret"), f"{url}?board") == {"A"}


def test_open_homework_tells_a_member_nothing_of_the_others(club, ann):
    url = take_part(open_for(club, days=7), ROUNDS).url
    assert named(as_member(club, "Dipper"), f"{url}?board") == set()
    assert named(ann, url) == set("ABCDE")


def test_chips_shows_three_leaders_in_play_and_no_tables_afterwards(club):
    more = [add_member(club, f"Gull {number}").name for number in range(4)]
    contest = take_part(open_for(club, format="chips"), dict.fromkeys([*ROUNDS, *more], 1))
    dipper = as_member(club, "Dipper").get(f"{contest.url}?board")
    assert len(dipper.page.select(".names li")) == 3
    contests.end(contest.token)
    top = contest.entrants.filter(rank__lte=3).count()
    assert len(dipper.get().page.select(".ranking tbody tr")) == top
    assert not dipper.page.select(".by-table")
    show_whole_rankings(club, True)
    assert len(dipper.get().page.select(".by-table li")) == 9


def points(contest):
    return dict(contest.entrants.filter(removed=False).values_list("name", "points"))


def test_a_member_gets_a_point_for_each_member_level_or_below_and_a_host_counts_for_none(club, ann):
    contest = open_for(club)
    contests.enter(contest.token, ann.player)
    contests.end(take_part(contest, {"Avocet": 3, "Bittern": 2, "Condor": 2, "Dipper": 0}).token)
    assert points(contest) == {"Avocet": 4, "Bittern": 3, "Condor": 3, "Dipper": 1, "Ann": None}


@pytest.mark.parametrize(("rounds", "days"), [(1, 7), (0, None)])
def test_homework_gives_no_points_and_nor_does_a_contest_that_nobody_played(club, rounds, days):
    assert points(hold_for(club, {"Avocet": rounds}, days=days)) == {"Avocet": None}


def test_a_removal_moves_the_ranks_and_nobodys_points(club):
    contest = hold_for(club, {"Avocet": 3, "Bittern": 2, "Condor": 1})
    contests.remove(contest.token, [contest.entrants.get(name="Bittern").pk])
    contests.end(contest.token)
    assert contest.entrants.get(name="Condor").rank == 2
    assert points(contest) == {"Avocet": 3, "Condor": 1}


@pytest.mark.parametrize("wrong", [{"Avocet": 3}, {"Avocet": 1, "Bittern": 2}])
def test_the_audit_notices_changed_points(ann, wrong):
    hold_for(new_group(ann.player, ROUNDS), {"Avocet": 2, "Bittern": 1})
    for name, number in wrong.items():
        Entrant.objects.filter(name=name).update(points=number)
    assert "has points that do not follow" in "".join(Audit().faults())


def test_a_final_does_not_wait_for_someone_who_has_left_the_group(club, ann):
    url = hold_for(club, ROUNDS).url
    do(ann, club, "remove", "Avocet")
    assert "can take part" in ann.post(url, {"action": "final", "top": 1}).alert
    assert ann.post(url, {"action": "final", "top": 3}).read(".absent bdi") == "Bittern Condor"


def test_a_removal_does_not_lock_a_groups_contest_which_nothing_could_unlock(club, ann):
    homework = take_part(open_for(club, days=7), {"Avocet": 1})
    target = {"target": homework.entrants.get().pk}
    assert not ann.get(f"{homework.url}people/remove/", data=target).page.select("[name=lock]")
    ann.post(homework.url, {"action": "remove", "confirmed": 1, "lock": "on"} | target)
    assert (
        as_member(club, "Egret").post(homework.url, {"action": "join"}).url.startswith("/tables/")
    )
