"""Restarts, double presses, people who vanish, and people who should not be there."""

from functools import partial

import pytest

from tables.accounts.services import delete_account, suspend
from tables.coach import grading
from tables.contests import admission, ranking, services, timekeeping
from tables.models import Contest, Player, Review, Sitting, Table
from tests.factories import PlayerFactory
from tests.support.grades import grade_all
from tests.support.pages import Visitor


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"rounds": 4}, "5"),
        ({"rounds": 201}, "200"),
        ({"minutes": 0}, "1"),
        ({"format": "poker"}, "valid choice"),
        ({"decks": 8}, "1 to 4 decks"),
    ],
)
def test_a_wrong_setting_is_named(ann, form, cause):
    assert cause in ann.post("/contests/new/", form).alert
    assert not Contest.objects.exists()


def test_the_form_sent_twice_opens_one_contest(ann):
    form = {"once": ann.get("/contests/new/").page.select_one("[name=once]")["value"]}
    assert ann.post("/contests/new/", form).url == ann.post("/contests/new/", form).url


@pytest.mark.parametrize("format", ["skill", "chips"])
def test_starting_and_ending_many_times_at_once_gives_one_seat_and_one_result(
    new_room, ann, bob, at_once, format
):
    room = new_room(format=format)
    at_once([partial(services.enter, room.token, one.player) for one in (ann, ann, bob, bob)])
    at_once([partial(services.start, room.token)] * 4 + [timekeeping.finish_due])
    assert Sitting.objects.count() == 2
    room.move(ann)
    at_once([partial(services.end, room.token)] * 4)
    decided = room.contest.ranked_at, room.board.lines
    room.tick(4).do("end").do("start")
    ranking.decide(room.contest)
    assert (room.contest.ranked_at, room.board.lines) == decided
    assert (
        len({one.token for one in at_once([partial(services.rematch, room.token, ann.player)] * 3)})
        == 1
    )


def test_only_the_host_runs_it_and_ending_asks_first(new_room, ann):
    room = new_room().join(ann)
    for action in ("start", "end", "rematch", "lock", "new_code", "remove"):
        assert ann.post(room.url, {"action": action, "confirmed": 1}).status == 403
    assert "Cancel the contest?" in room.host.post(room.url, {"action": "end"}).text
    assert room.board.phase == "gathering"


def test_with_its_host_deleted_the_first_entrant_runs_it_but_gets_no_files(new_room, ann, bob):
    room = new_room().join(ann, bob)
    delete_account(room.host.player)
    assert bob.post(room.url, {"action": "start"}).status == 403
    ann.post(room.url, {"action": "start"})
    assert room.play_out(ann, bob).board.phase == "decided"
    assert ann.get(f"{room.url}decisions.csv").status == 403


def test_a_deleted_entrant_keeps_their_result_under_no_name(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start").play_out(ann)
    delete_account(ann.player)
    assert room.tick(2).play_out(bob).ranking() == [(1, "A former player"), (1, "Bob")]


def test_two_guests_cannot_share_a_name_but_one_may_share_an_accounts(new_room, ann):
    room = new_room().join(ann)
    assert [bool(room.guest(name).alert) for name in ("Ann", "ann ")] == [False, True]
    assert [li.text for li in room.host.get(room.url).page.select(".names li")] == [
        "Ann guest",
        "Ann",
    ]
    assert Player.objects.filter(is_guest=True).count() == 1


def test_the_entrant_past_the_limit_is_told_so(new_room, monkeypatch):
    monkeypatch.setattr(admission, "MAX_ENTRANTS", 3)
    room = new_room()
    for player in PlayerFactory.create_batch(3):
        services.enter(room.token, player)
    assert "is full" in room.guest("Late").alert


def test_locking_and_a_new_code(new_room):
    room = new_room()
    old = room.contest.code
    new = room.do("new_code", code=old).contest.code
    assert old != new == room.do("new_code", code=old).contest.code
    assert Visitor().post("/join/", {"code": old}).alert
    assert Visitor().post("/join/", {"code": new.lower()}).url == room.url
    assert "locked" in room.do("lock").guest("Zed").alert
    assert not room.do("unlock").guest("Zed").alert


def link_back(room):
    """Press the only Link back on the host's list of people, if there is one."""
    people = room.host.get(f"{room.url}people/")
    if buttons := people.page.find_all("a", string="Link back"):
        [button] = buttons
        return people.get(people.url + button["href"]).page.select_one(".way-back input")["value"]
    return None


def test_a_guest_who_has_played_alone_comes_back_by_the_hosts_link_once(new_room, ann):
    room = new_room().join(ann)
    room.guest("Zed").post("/tables/first/")
    account, zed = room.do("start").board.entrants
    assert not room.host.get(f"{room.url}people/?back={account.id}").page.select(".way-back")
    link = link_back(room)
    assert Visitor().post(link).url == zed.table_url
    assert Visitor().post(link).url != zed.table_url


@pytest.mark.parametrize("elsewhere", ["hosting", "contest"])
def test_no_link_back_is_offered_for_a_guest_with_other_ties(new_room, elsewhere):
    room = new_room()
    zed = room.guest("Zed")
    again = room.do("start").do("end").rematch().join(zed)
    link = link_back(again)
    assert Visitor().get(link).status == 200
    zed.post("/contests/new/" if elsewhere == "hosting" else new_room().url, {"action": "join"})
    assert (link_back(again), Visitor().post(link).status) == (None, 404)
    again.host.get(f"{again.url}people/?back={again.board.lines[0].id}")
    assert not again.host.page.select(".way-back")


def test_a_damaged_table_does_not_keep_the_room_from_its_result(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start").play_out(ann)
    Table.objects.filter(seated=1).update(state="{")
    assert room.do("end").ranking() == [(1, "Ann"), (2, "Bob")]


def test_one_damaged_contest_stops_no_others_clock(new_room, ann, bob, caplog):
    first = new_room(minutes=1).join(ann).do("start")
    second = new_room(minutes=2).join(bob).do("start")
    table = Table.objects.filter(contest=first.contest)
    rules = table.get().stored_rules
    table.update(stored_rules="{")
    assert second.tick(120).board.phase == "decided"
    assert caplog.text.count("cannot go on") == 1
    table.update(stored_rules=rules)
    assert first.tick(2).board.phase == "decided"


def test_grading_in_the_background_cannot_take_a_last_hand_out_of_the_ranking(
    new_room, ann, monkeypatch
):
    room = new_room().join(ann).do("start")
    while not Sitting.objects.get().rounds or not room.state(ann).engine.turn:
        room.move(ann)
    grade_all()
    with monkeypatch.context() as patch:
        patch.setattr(ranking, "decide", lambda contest: None)
        room.do("end")
        slow = []
        patch.setattr(grading, "_store", lambda *batch, **how: slow.append((batch, how)))
        grading.grade_backlog()

    def grade_and_be_overtaken(sittings):
        grading.grade_now(sittings)
        for batch, how in slow:
            grading._store(*batch, **how)

    monkeypatch.setattr(ranking, "grade_now", grade_and_be_overtaken)
    ranking.decide(room.contest)
    assert Review.objects.get(sitting__isnull=False).rounds == Sitting.objects.get().rounds


def test_the_form_brought_out_by_back_opens_another_contest_once_the_first_has_begun(ann):
    form = {"once": "the same"}
    first = ann.post("/contests/new/", form).url
    ann.post(first, {"action": "end", "confirmed": 1})
    assert ann.post("/contests/new/", form).url != first


def test_a_suspended_entrant_gets_no_seat_and_no_place(new_room, ann, bob):
    room = new_room(format="chips").join(ann, bob)
    suspend(room.host.player)
    suspend(ann.player)
    assert bob.post(room.url, {"action": "start"}).status == 200
    assert [one.name for one in room.state(bob).seated] == ["Bob"]
    assert room.play_out(bob).ranking() == [(1, "Bob")]


def test_the_running_of_a_contest_passes_over_a_suspended_entrant(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start")
    suspend(room.host.player)
    suspend(ann.player)
    assert bob.post(room.url, {"action": "end", "confirmed": 1}).status == 200


@pytest.mark.parametrize("format", ["skill", "chips"])
@pytest.mark.parametrize("steps", ["end", "start end"])
def test_the_teachers_pages_open_when_nobody_has_played(new_room, ann, format, steps):
    room = new_room(format=format).join(ann)
    for step in steps.split():
        room.do(step)
    for part in ("", "people/", "deals/", "results.csv", "decisions.csv"):
        assert room.host.get(room.url + part).status == 200


@pytest.mark.parametrize("started", [False, True])
def test_no_guest_who_has_logged_out_is_left_to_run_a_contest(new_room, ann, started):
    room = new_room()
    Contest.objects.update(host=(gus := room.guest("Gus")).player)
    hal = room.guest("Hal")
    room.join(ann).host = gus
    if started:
        room.do("start")
    for guest in (hal, gus):
        guest.post("/accounts/logout/", {"confirmed": "yes"})
    assert room.board.may_run(ann.player)
    assert len(room.board.lines) == 2 + started


def test_a_host_who_removes_their_own_entry_still_watches_its_table(new_room, ann):
    room = new_room(format="chips")
    room.join(room.host, ann).do("start")
    services.remove(room.token, [room.board.line_of(room.host.player).id])
    assert room.host.get(f"{room.board.line_of(ann.player).table_url}tv/").status == 200
