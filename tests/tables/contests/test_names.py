"""An entrant's name: theirs to correct until the start, fixed after it, and erased on removal."""

import pytest

from tables.accounts import services as accounts
from tables.models import Player, Result, Table
from tables.models.players import GUEST_KEPT
from tables.play import services as play

PASSWORD = {"password1": "correct horse 9", "password2": "correct horse 9"}


def add_password(visitor, name):
    visitor.post("/accounts/signup/", {"username": name} | PASSWORD)
    assert Player.objects.get(pk=visitor.player.pk).username == name


def neighbours_in_replay(visitor):
    assert Result.objects.filter(career__player=visitor.player).exists()
    return visitor.get("/history/1/").read(".others .name")


def test_a_guest_corrects_their_name_until_the_start(new_room):
    room = new_room()
    zoe, _ = room.guest("Zeo"), room.guest("Sam")
    zoe.get(room.do("lock").url)
    zoe.get(zoe.page.find("a", string="Change my name")["href"])
    assert "has that name" in zoe.post(data=zoe.form("join", name="sam")).alert
    assert "You are in, Zoe" in zoe.post(data=zoe.form("join", name="Zoe")).text
    room.do("start")
    zoe.post(room.url, {"action": "join", "name": "Rudeness"})
    assert [line.name for line in room.board.entrants] == ["Zoe", "Sam"]


def test_an_entrant_withdraws_until_the_start(new_room, ann, bob):
    room = new_room().join(ann, bob)
    form = ann.form("withdraw")
    for _ in range(2):
        assert "join" in ann.post(room.url, form).buttons
    assert [line.name for line in room.do("start").board.entrants] == ["Bob"]
    assert "too late" in bob.post(room.url, {"action": "withdraw"}).alert
    assert room.board.line_of(bob.player).playing


@pytest.mark.parametrize("steps_before", range(3))
def test_adding_a_password_renames_no_entrant(new_room, ann, steps_before):
    room = new_room(format="chips").join(ann)
    zoe = room.guest("Zoe")
    steps = [lambda: room.do("start"), lambda: room.play_out(ann, zoe)]
    steps.insert(steps_before, lambda: add_password(zoe, "Rudeness"))
    for step in steps:
        step()
        assert "Rudeness" not in str([*Table.objects.values_list("state"), *room.board.entrants])
    assert "Zoe,1," in room.host.get(f"{room.url}results.csv").body
    assert neighbours_in_replay(ann) == "Zoe (guest)"


def test_a_guests_name_outlives_their_expiry(new_room, ann, wait):
    room = new_room(format="chips").join(ann)
    zoe = room.guest("Zoe")
    room.do("start").play_out(ann, zoe)
    wait(GUEST_KEPT.total_seconds() + 2 * 24 * 3600)
    accounts.sweep()
    assert not Player.objects.filter(is_guest=True).exists()
    assert "Zoe" in [line.name for line in room.board.lines]


def test_deleting_oneself_erases_the_name_from_results_and_replays(new_room, ann):
    room = new_room(format="chips").join(ann)
    zoe = room.guest("Zoe")
    room.do("start").play_out(ann, zoe)
    zoe.post("/accounts/delete/")
    assert "Zoe" not in room.host.get(f"{room.url}results.csv").body
    assert neighbours_in_replay(ann) == "A former player"


@pytest.mark.parametrize("who", ["account", "guest"])
def test_removal_erases_a_name_from_the_contests_replays_and_from_nowhere_else(
    new_room, ann, new_player, who
):
    room = new_room(format="chips").join(ann)
    rude = room.guest("Rudeness") if who == "guest" else new_player("Rudeness")
    room.join(rude).do("start").play_out(ann, rude)
    room.do("remove", target=room.board.line_of(rude.player).id)
    assert neighbours_in_replay(ann) == "A former player"
    assert Player.objects.get(pk=rude.player.pk).plain_name == "Rudeness"


@pytest.mark.parametrize("format", ["skill", "chips"])
@pytest.mark.parametrize("steps", ["", "start", "start end"])
def test_someone_removed_is_gone_and_can_neither_enter_nor_watch(new_room, ann, format, steps):
    room = new_room(format=format)
    rude = room.guest("Rudeness")
    room.join(ann)
    for step in steps.split():
        room.do(step)
    line = room.board.entrants[0]
    room.do("remove", target=line.id)
    assert [name for _, name in room.ranking()] == ["Ann"]
    assert "Rudeness" not in str([*Table.objects.values_list("state"), *room.board.entrants])
    assert "removed you" in rude.post(room.url, {"action": "join", "name": "Back"}).text
    for address in (room.url, *([line.table_url] if line.table else [])):
        for part in ("", "events/"):
            assert (rude.get(address + part).status, "Ann" in rude.body) == (403, False)


def test_a_table_shows_the_name_that_the_host_let_in(new_room, ann):
    room = new_room(format="chips")
    sly, _ = room.guest("Nice"), room.guest("Zed")
    sly.post(ann.open(seats=3).url, {"action": "join", "name": "Zed"})
    state = play.look(room.do("start").board.lines[0].table, ann.player)
    assert sorted(one.name for one in state.seated) == ["Nice", "Zed"]


def test_a_flood_of_guests_is_removed_in_one_go_and_the_door_locked(new_room, ann):
    room = new_room().join(ann)
    for number in range(5):
        room.guest(f"Made up {number}")
    people = room.host.get(f"{room.url}people/").page
    after = people.select_one("[name=after] option")["value"]
    room.host.get(f"{people.select_one('.flood')['action']}?after={after}")
    assert "Remove these 5 entrants?" in room.host.text
    targets = [one["value"] for one in room.host.page.select("[name=target]")]
    room.do("remove", target=targets, lock="on")
    assert ([line.name for line in room.board.lines], room.contest.locked) == (["Ann"], True)


def test_guests_among_themselves_are_marked_only_in_the_file(new_room):
    room = new_room(format="chips")
    zoe, sam = room.guest("Zoe"), room.guest("Sam")
    assert room.host.get(room.url).read(".names li") == "Sam Zoe"
    room.do("start").play_out(zoe, sam)
    assert neighbours_in_replay(sam) == "Zoe"
    assert "Zoe,1," in room.host.get(f"{room.url}results.csv").body
