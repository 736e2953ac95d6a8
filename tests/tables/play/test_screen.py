"""A table on a TV."""

import re

import pytest

from tables.accounts import services as accounts
from tables.models import Player, Table
from tables.play import clock
from tests.support.guests import new_guest
from tests.support.pages import HTMX, Visitor

pytestmark = pytest.mark.usefixtures("audited")


def drawings(visitor, url):
    """All that a TV at the table `url` is sent: its page, its fragment and its stream."""
    asked = (("tv/", {}), ("tv/", HTMX), ("tv/events/", {}))
    bodies = [visitor.client.get(url + part, headers=how).getvalue() for part, how in asked]
    return [body.decode() for body in bodies]


def open_for_tv(host, **form):
    host.post("/tables/new/", {"game": "casino", "seats": 3, "screen": 1} | form)
    return Table.objects.latest("pk")


def test_a_host_who_plays_gets_no_more_on_it_than_a_watcher(sit, press, wait, new_player, ann, bob):
    sit("T T 5 6 8 K", seats=2)
    url = ann.url
    assert ann.page.select(f'a[href="{url}tv/"]')
    ann.choose(coach="first", counting="show")
    for who in (ann, bob):
        press(who, "10")
    assert ann.get(url).read("#coach")
    assert drawings(ann, url) == drawings(new_player(), url)
    for body in drawings(ann, url):
        assert [code[0] for code in re.findall(r'data-card="(..)"', body)] == list("5XT6T8")
        assert "Ann is playing." in body
        assert not re.search('id="coach"|name="action"|Your (turn|hand)', body)


def test_it_is_not_a_player_being_present(sit, press, now, wait, ann, bob):
    sit()
    press(bob, "10")
    wait(31)
    before = now().table
    assert now().occupant(ann.player.pk).away
    drawings(ann, ann.url)
    assert (now().table.state, now().table.active_at) == (before.state, before.active_at)


def test_the_code_is_for_the_host_and_only_while_someone_could_use_it(ann, bob, new_player):
    table = ann.open(seats=2).table
    Table.objects.update(code="CDFHJKMN")  # A random one may be found in DOCTYPE, or a token.
    table.refresh_from_db()

    def shows_code(who):
        [found] = {table.code[:4] in body for body in drawings(who, table.url)}
        return found

    assert shows_code(ann)
    assert not shows_code(new_player())
    ann.play("lock")
    assert not shows_code(ann)
    ann.play("unlock")
    bob.get(table.url).play("join")
    assert not shows_code(ann)


def test_a_host_opens_a_table_without_sitting_and_the_first_to_sit_runs_it(ann, bob):
    table = open_for_tv(ann)
    assert (ann.url, table.seated) == (table.screen_url, 0)
    assert "Waiting for the first player." in ann.text
    code = ann.read("[data-testid=join-code]")
    assert "Ann invites you" in Visitor().post("/join/", {"code": code}).text
    assert ann.get("/").page.select(f'a[href="{table.screen_url}"]')
    bob.get(table.url).play("join")
    assert ann.get(table.screen_url).read("[data-testid=join-code]") == code
    bob.play("lock")
    assert "unlock" in ann.get(table.url).play("join").buttons - bob.get().buttons


def test_a_guest_opens_one_from_play_with_friends(db):
    host = Visitor().post("/tables/friends/", {"name": "Hal", "game": "campus", "screen": "on"})
    assert host.url.endswith("/tv/")
    assert host.read("[data-testid=join-code]")


def test_a_tv_opens_a_table_with_no_name_and_invites_under_none(db):
    tv = Visitor().post("/tables/friends/", {"name": " ", "screen": "on"})
    code = tv.read("[data-testid=join-code]")
    assert tv.url == Table.objects.get().screen_url
    assert Visitor().post("/join/", {"code": code}).read(".invitation").startswith("Casino table")
    assert "Type a name" in Visitor().post("/tables/friends/", {"name": ""}).alert


def test_a_tv_that_types_the_code_shows_the_table_with_no_name_or_seat(ann):
    table = ann.open(seats=3).table
    tv = Visitor().post("/join/", {"code": table.code})
    tv.get(tv.page.find("a", string="Show on a TV")["href"])
    assert not Player.objects.filter(is_guest=True).exists()
    for _ in range(2):
        assert "Ann" in tv.post(table.screen_url).read(".player")
        assert (tv.url, tv.alert, tv.read("[data-testid=join-code]")) == (table.screen_url, "", "")
    assert (Table.objects.get().seated, Player.objects.get(is_guest=True).guest_name) == (1, "")


@pytest.mark.parametrize("signup", ["code", "closed"])
def test_a_strangers_tv_is_let_in_only_as_a_guest_would_be(ann, settings, signup):
    table = ann.open(seats=3).table
    settings.SIGNUP = signup
    assert "Ann" not in Visitor().post(table.screen_url).text
    assert not Player.objects.filter(is_guest=True).exists()


def test_a_table_for_one_has_no_tv(ann):
    assert open_for_tv(ann, seats=1).seated == 1
    assert ann.get(f"{ann.url}tv/").status == 404


def test_a_table_where_nobody_ever_sits_closes_after_a_day(wait, ann):
    open_for_tv(ann)
    wait(clock.IDLE.total_seconds() - 60)
    assert ann.get().read("[data-testid=join-code]")
    wait(120)
    assert "the table is closed" in ann.get().text
    assert not Table.objects.get().code


def test_it_says_that_the_table_has_closed_and_follows_it_to_the_next(ann, bob, press):
    table = open_for_tv(ann)
    bob.get(table.url).play("join leave leave")
    assert "the table is closed" in ann.get().text
    new = ann.play("again").url
    assert (new, 0) == (Table.objects.latest("pk").screen_url, Table.objects.latest("pk").seated)
    assert ann.read("[data-testid=join-code]")
    assert ann.get(table.screen_url).page.select_one("#onward")["href"] == new


def test_the_table_outlives_a_host_who_never_sat(bob):
    host = new_guest("Hal")
    table = open_for_tv(host)
    bob.get(table.url).play("join")
    accounts.delete_account(host.player)
    assert "lock" in bob.get().buttons


def test_someone_removed_gets_no_tv(sit, press, now, ann, bob):
    sit()
    press(ann, "remove", target=now().occupant(bob.player.pk).sitting_id)
    assert {bob.get(ann.url + part).status for part in ("tv/", "tv/events/")} == {403}
