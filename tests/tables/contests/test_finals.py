"""Results by table, and the final that follows them."""

import pytest

from tables.accounts import services as accounts
from tables.contests import seating
from tests.support.groups import as_member, new_group
from tests.support.marks import hold_for
from tests.support.pages import Visitor
from tests.tables.contests.conftest import Room
from tests.tables.contests.test_names import add_password


@pytest.fixture
def four(new_player):
    return [new_player(name) for name in ("Ann", "Bob", "Cat", "Dan")]


@pytest.fixture
def decided(new_room, four, stack):
    """Ends a Chips contest after one round at one table, which everyone loses with their bet."""

    def play(bets=(10, 20, 30, 40), host_plays=False):
        stack("9 8 9 8 T 8 9 8 9 T")
        room = new_room(format="chips", title="Tuesday")
        players = [*four[:3], room.host] if host_plays else four
        room.join(*players).do("start")
        for _ in ("bet", "stand"):
            for visitor, bet in zip(players, bets, strict=True):
                room.move(visitor, "stand", bet)
        return room.do("end")

    return play


def final_of(room, top):
    room.do("final", top=top)
    return Room(room.host, room.wait, room.contest.final.url)


def accept(visitor, room):
    """Press what an open page would, if anything."""
    if button := visitor.get(f"{room.url}?board").page.select_one("button[data-goto]"):
        visitor.post(button["formaction"], {button["name"]: button["value"]})
    return bool(button)


def names(room):
    return sorted(line.name for line in room.board.lines)


def test_the_top_are_invited_to_fresh_chips_and_the_rest_may_only_watch(decided, four):
    room, (ann, bob, cat, _) = decided(), four
    room.host.get(room.url)
    assert room.host.read("#top option") == "The top 2 The top 3"
    final = final_of(room, 2)
    assert (room.host.url, names(final)) == (final.url, [])
    assert "Tuesday: the final" in room.host.text
    assert room.host.read(".absent bdi") == "Ann Bob"
    assert [accept(one, room) for one in four] == [True, True, False, False]
    assert "You did not go through" in cat.text
    assert "You are through" in ann.get(room.url).text
    assert "This is a final" in cat.post(final.url, {"action": "join"}).alert
    assert "This is a final" in final.guest("Eve").alert
    final.do("start")
    assert [one.get(final.url).number("chips") for one in (ann, bob)] == [1000, 1000]
    cat.get(cat.get(room.url).page.find("a", string="Watch the final")["href"])
    assert "You are watching" in cat.get(cat.page.select_one("a[data-goto]")["href"]).text


def test_start_says_whom_it_would_shut_out_and_they_are_told_that_it_did(decided, four):
    room, (ann, bob, cat, _) = decided(), four
    final = final_of(room, 3).join(ann)
    assert final.host.get(final.url).read("#start:not(.primary)") == "Start without 2 players"
    assert final.join(bob, cat).host.get(final.url).read("#start.primary") == "Start"
    cat.post(final.url, {"action": "withdraw"})
    final.do("start")
    assert "being played without you" in cat.get(room.url).read(".verdict")
    assert "invites you" not in Visitor().get(final.url).text
    final.do("end")
    assert ann.get(room.url).read(".verdict") == "You went through to the final."


@pytest.fixture
def guests_through(new_room):
    """A final that the guests Zoe and Sam have yet to join."""
    room = new_room()
    guests = room.guest("Zoe"), room.guest("Sam")
    return final_of(room.do("start").play_out(*guests), 2), *guests


def test_a_finalist_who_has_lost_their_browser_gets_a_link_back_from_the_final(guests_through):
    final, _, _ = guests_through
    host = final.host.get(f"{final.url}people/")
    host.get(f"{final.url}people/{host.page.select_one('.absent a')['href']}")
    phone = Visitor().post(host.page.select_one(".way-back input")["value"])
    assert "You are in, Zoe" in phone.post(final.url, phone.form("join")).text


def test_a_finalist_who_adds_a_password_keeps_the_name_that_went_through(guests_through):
    final, zoe, _ = guests_through
    add_password(zoe, "zed99")
    assert names(final.join(zoe, zoe)) == ["Zoe"]


def test_a_finalist_whose_old_name_has_been_taken_enters_under_their_accounts(guests_through):
    final, zoe, sam = guests_through
    add_password(zoe, "zed99")
    sam.post(final.url, {"action": "join", "name": "Zoe"})
    assert names(final.join(zoe)) == ["Zoe", "zed99"]


def test_equals_at_the_line_all_go_through(decided, four):
    room = decided(bets=(10, 20, 20, 40))
    final_of(room, 2)
    assert [accept(one, room) for one in four] == [True, True, True, False]


def test_each_table_has_a_winner_who_can_be_sent_through(new_room, four, monkeypatch):
    monkeypatch.setattr(seating, "most_seats", lambda rules: 2)
    room = new_room(format="chips").join(*four).do("start")
    for bet, visitor in enumerate(four, 1):
        room.move(visitor, bet=10 * bet)
    room.do("end")
    tables = [[line for line in room.board.lines if line.table == token] for token in
              room.contest.tables.order_by("pk").values_list("token", flat=True)]  # fmt: skip
    best = [one.name for at in tables for one in at if one.net == max(x.net for x in at)]
    page = room.host.get(room.url)
    assert page.read(".by-table h2") == "Table 1 Table 2"
    assert page.read(".by-table .winner bdi").split() == best
    final = final_of(room, page.page.select_one("#top option")["value"])
    for visitor in four:
        accept(visitor, room)
    assert names(final) == sorted(best)


@pytest.mark.parametrize(("bets", "entered"), [((20, 30, 40, 10), 1), ((10, 20, 30, 40), 0)])
def test_a_host_who_played_is_in_it_only_by_going_through(decided, bets, entered):
    final = final_of(decided(bets, host_plays=True), 2)
    assert len(names(final)) == entered
    assert not {"join", "lock"} & final.host.buttons


def test_pressing_twice_gives_one_final_and_cancelling_it_allows_another(decided, four):
    room = decided()
    first = final_of(room, 3)
    assert final_of(room, 2).url == first.url
    assert "final" not in room.host.get(room.url).buttons
    assert accept(four[2], room)
    assert "Back to the results" in first.do("end").host.text
    assert "final" in room.host.get(room.url).buttons
    assert final_of(room, 2).url != first.url
    assert [accept(one, room) for one in four] == [True, True, False, False]


def test_it_keeps_the_lock_and_the_removals_and_unlocking_lets_nobody_in(decided, four):
    room, (ann, bob, cat, dan) = decided(), four
    room.do("lock").do("remove", target=room.board.line_of(ann.player).id)
    final = final_of(room, 2)
    assert final.contest.locked
    assert ann.get(f"{final.url}?board").status == 403
    final.do("unlock").join(bob, cat, dan)
    assert names(final) == ["Bob", "Cat"]


def test_a_deleted_finalist_is_not_waited_for_or_replaced(decided, four):
    room = decided()
    accounts.delete_account(four[0].player)
    assert "can take part any more" in room.do("final", top=1).host.alert
    final = final_of(room, 3).join(*four[1:])
    accounts.delete_account(four[1].player)
    assert (names(final), final.host.get(final.url).read(".absent")) == (["Cat"], "")
    assert final.do("start").board.phase == "playing"


def test_a_contest_may_have_a_rematch_too_and_a_finals_rematch_stays_closed(decided, four):
    room = decided()
    final, again = final_of(room, 2), room.rematch()
    assert names(again.join(*four)) == ["Ann", "Bob", "Cat", "Dan"]
    replay = final.join(*four).do("start").do("end").rematch()
    assert names(replay.join(*four)) == ["Ann", "Bob"]


def test_a_final_of_a_skill_contest_is_for_the_top_who_played(new_room, four):
    room = new_room().join(*four).do("start").play_out(*four[:2]).do("end")
    assert "a table of their own" in room.do("final", top="tables").host.alert
    final = final_of(room, 4).join(*four)
    assert (final.contest.skill, names(final)) == (True, ["Ann", "Bob"])


@pytest.mark.parametrize("top", ["", "0", "-1", "2.5", "many"])
def test_it_needs_to_be_told_who_goes_through(decided, top):
    room = decided().do("final", top=top)
    assert "Choose who goes through" in room.host.alert
    assert room.contest.final is None


def test_only_the_host_calls_it_and_only_on_a_result(new_room, ann):
    room = new_room(format="chips").join(ann).do("start")
    assert "has a result" in room.do("final", top=2).host.alert
    assert "Nobody played" in room.do("end").do("final", top=2).host.alert
    assert ann.post(room.url, {"action": "final", "top": 2}).status == 403


def test_more_than_seven_finalists_sit_at_several_tables(new_room, new_player):
    players = [new_player() for _ in range(9)]
    room = new_room(format="chips").join(*players).do("start")
    for player in players:
        room.move(player)
    room.do("end")
    final = final_of(room, 9).join(*players).do("start")
    assert [len(table.lines) for table in final.board.tables] == [5, 4]


@pytest.mark.parametrize("days", [None, 7])
def test_a_groups_final_stays_in_it_and_is_played_live(ann, bob, wait, audited, days):
    group = new_group(ann.player, ["Cy", "Di", "Ed"])
    room = Room(ann, wait, hold_for(group, {"Cy": 3, "Di": 2, "Ed": 1}, days=days).url)
    final, members = final_of(room, 2), [as_member(group, name) for name in ("Cy", "Di", "Ed")]
    assert (final.contest.group, final.contest.homework) == (group, False)
    assert [accept(member, room) for member in members] == [True, True, False]
    assert names(final) == ["Cy", "Di"]
    assert [one.get(f"{final.url}?board").status for one in (members[2], bob)] == [200, 404]
