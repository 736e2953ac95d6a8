"""A page offers a seat exactly when it would be given, and nothing to someone who was removed."""

import pytest
from django.test import RequestFactory

from tables.common.refusals import Refused
from tables.contests import services as contests
from tables.models import Entrant
from tables.play import admission
from tables.play.admission import NoSeat
from tables.play.feed import events
from tables.push.feeds import FOLLOWERS, Redirect
from tests.support.pages import HTMX, Visitor

pytestmark = pytest.mark.usefixtures("audited", "wait")


@pytest.mark.parametrize(
    ("was_here", "door", "why"),
    [
        (False, "open", None),
        (True, "open", None),
        (False, "locked", NoSeat.LOCKED),
        (True, "locked", None),
        (False, "full", NoSeat.FULL),
        (True, "full", NoSeat.FULL),
        (False, "limit", NoSeat.TOO_MANY),
        (True, "limit", NoSeat.TOO_MANY),
    ],
)
def test_the_page_the_invitation_and_the_service_agree(ann, bob, monkeypatch, was_here, door, why):
    table = ann.open(seats=2).url
    guest = Visitor().post("/tables/friends/", {"name": "Zed"}).get(table)
    if was_here:
        guest.play("join leave leave")
    join = guest.form("join")
    if door == "locked":
        ann.get().play("lock")
    elif door == "full":
        bob.get(table).play("join")
    elif door == "limit":
        monkeypatch.setattr(admission, "MAX_OPEN_SITTINGS", 1)
    for page in (f"{table}?rename", table):
        assert ("join" in guest.get(page).buttons) == (why is None)
        assert why is None or why.sentence in guest.text
    assert guest.post(data=join).alert == (why.sentence if why else "")


def test_the_game_past_the_limit_is_refused(ann, monkeypatch):
    monkeypatch.setattr(admission, "MAX_OPEN_SITTINGS", 2)
    ann.open().open()
    with pytest.raises(Refused, match="open games"):
        ann.open()


@pytest.mark.parametrize("removal", ["remove", "remove_and_lock"])
def test_someone_removed_gets_no_page_and_keeps_their_rounds(ann, bob, sit, now, removal):
    sit(listed=True)
    table = ann.url
    for player, move in ((ann, "10"), (bob, "10"), (ann, "stand"), (bob, "stand")):
        player.get().play(move)
    assert "unless you lock" in ann.get().play("remove").text
    ann.play(removal)
    assert now().table.locked == (removal == "remove_and_lock")
    assert ("join" in Visitor().get(table).buttons) == (removal == "remove")

    assert table not in bob.get("/").body
    assert bob.client.get(table, headers=HTMX)["HX-Redirect"] == table
    for page in ("events/", "options/", ""):
        assert (bob.get(table + page).status, "Ann" in bob.body) == (403, False)
    assert "The host removed you from this table" in bob.text
    assert bob.get(bob.page.find("a", string="Review your rounds")["href"]).status == 200


def test_a_removal_sends_an_open_stream_away(ann, bob, sit, now):
    sit()
    followers = []
    request = RequestFactory().get("/", **{"asgi.scope": {FOLLOWERS: followers}})
    request.user, request.session = bob.player, bob.client.session
    events(request, ann.table.token)
    assert "Ann" in followers[0].draw(now())
    ann.play("remove remove")
    assert followers[0].draw(now()) == Redirect(ann.url)


def test_someone_removed_from_a_contest_sees_none_of_its_tables(ann, bob, new_player):
    host, unseated = new_player(), new_player()
    contest = host.post("/contests/new/", {"rounds": 5, "format": "chips"}).url
    for entrant in (ann, bob, unseated):
        entrant.post(contest, {"action": "join"})

    def remove(visitor):
        entrant = Entrant.objects.get(career__player=visitor.player)
        contests.remove(entrant.contest.token, [entrant.pk])

    remove(unseated)
    host.post(contest, {"action": "start", "confirmed": 1})
    table = ann.get(contest).url
    remove(bob)
    for visitor in (bob, unseated):
        assert [visitor.get(table + page).status for page in ("events/", "")] == [403, 403]
        assert "removed you from this contest" in visitor.text
    assert host.get(table).status == 200


def test_a_contests_page_moves_on_only_as_ones_game_or_the_table_ends(ann, bob, new_player, wait):
    host = new_player()
    contest = host.post("/contests/new/", {"rounds": 5, "format": "chips"}).url
    for entrant in (ann, bob):
        entrant.post(contest, {"action": "join"})
    host.post(contest, {"action": "start", "confirmed": 1})
    table = bob.get(contest).url
    bob.play("10")
    ann.get(table).play("10")
    bob.get().play("leave leave")
    while "stand" in ann.get().buttons:
        ann.play("stand")
    assert bob.get().page.select("#onward")
    wait(5)
    assert not bob.get().page.select("#onward")
    ann.play("10")
    assert not bob.get().page.select("#onward")
    ann.play("leave leave")
    assert bob.get().page.select("#onward")
