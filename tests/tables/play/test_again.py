"""Same again."""

import pytest

from tables.models import Table
from tables.play import again
from tests.support.guests import new_guest
from tests.support.pages import HTMX

pytestmark = pytest.mark.usefixtures("audited")


@pytest.fixture
def finished(sit, press, now, new_player, ann, bob):
    """Ann and Bob have played and left a locked table, from which Rex, returned, was removed."""
    sit(options="house split", seats=4, turn_seconds=45)
    rex = new_player("Rex").get(ann.url).play("join")
    press(ann, "remove_and_lock", target=now().occupant(rex.player.pk).sitting_id)
    for move in ("10", "stand", "leave"):
        for who in (ann, bob):
            press(who, move)
    ann.get(), bob.get()
    return rex


def test_whoever_presses_first_opens_it_and_nobody_else_is_seated(finished, ann, bob):
    old, form = ann.table, bob.form("again")
    assert bob.buttons == {"again"}
    bob.play("again")
    new = Table.objects.latest("pk")
    assert bob.url == new.url != old.url
    assert (new.seated, bob.number("chips")) == (1, 1000)
    assert (new.rules, new.seats, new.turn_seconds) == (old.rules, 4, 45)
    assert bob.post(old.url, form).url == new.url
    assert ann.play("again").url == new.url
    assert "unlock" in ann.buttons - bob.get().buttons
    assert (Table.objects.count(), Table.objects.latest("pk").seated) == (2, 2)


def test_an_open_page_is_led_there(finished, ann, bob):
    version = ann.page.select_one("#table")["data-version"]
    bob.play("again")
    pushed = ann.client.get(f"{ann.url}events/?version={version}").getvalue().decode()
    assert f'id="onward" href="{bob.url}"' in " ".join(pushed.replace("data: ", "").split())
    assert ann.post(data=ann.form("again"), headers=HTMX).response["HX-Redirect"] == bob.url


def test_the_lock_and_the_removals_last_through_every_reopening(finished, new_player, ann, bob):
    first = ann.url
    bob.play("again leave leave")
    again.sit_again(bob.url.split("/")[2], bob.player)
    third = Table.objects.latest("pk")
    assert Table.objects.count() == 3
    assert "locked" in new_player().get(third.url).text
    assert finished.get(third.url).status == 403
    assert finished.post(first, {"action": "again"}).status == 403
    assert ann.get(first).play("again").url == third.url
    assert "deal" in ann.buttons


def test_the_lobby_does_not_list_the_new_table_to_someone_removed(finished, new_player, bob):
    url = bob.play("again").url
    Table.objects.update(listed=True, locked=False)
    assert [url in who.get("/").body for who in (new_player(), finished)] == [True, False]


def test_only_its_own_people_open_it_or_learn_where_it_went(finished, new_player, ann, bob):
    outsider = new_player().get(ann.url)
    assert "again" not in outsider.buttons
    assert "Only those who played" in outsider.post(data={"action": "again"}).alert
    bob.play("again")
    assert bob.url not in outsider.get().body
    assert "Only those who played" in outsider.post(data={"action": "again"}).alert


def test_the_old_table_takes_nobody_once_there_is_a_new_one(finished, ann, bob):
    form = ann.form("again") | {"action": "join"}
    bob.play("again")
    assert "moved to a new table" in ann.post(data=form).alert


def test_someone_removed_from_the_new_table_is_not_invited_to_it(finished, press, ann, bob):
    old = ann.url
    bob.play("again")
    target = ann.play("again").page.select_one("[name=target]")["value"]
    press(ann, "remove", target=int(target))
    assert ann.url not in bob.get(old).body
    assert "again" not in bob.buttons


def test_a_guest_whose_name_has_been_taken_is_asked_for_another(ann, press):
    url = ann.open("T T T 9 8 7", seats=3).url
    gus = new_guest("Gus").post(url, {"action": "join"})
    for move in ("10", "stand", "leave"):
        for who in (ann, gus):
            press(who, move)
    new_guest("Gus").post(ann.get().play("again").url, {"action": "join"})
    assert gus.get(url).play("again").page.select("input[name=name]")


def test_presses_at_once_open_one_table(at_once, finished, ann, bob):
    token = ann.table.token
    jobs = [lambda who=who: again.sit_again(token, who.player).pk for who in (ann, bob) * 2]
    assert len(set(at_once(jobs))) == 1
    assert (Table.objects.count(), Table.objects.latest("pk").seated) == (2, 2)
