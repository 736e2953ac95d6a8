import io
import json

import pytest
from django.core.management import call_command

from gameplay import Rules
from tables.models import Contest, Player, Result, Sitting
from tests.support.server import PASSWORD

pytestmark = pytest.mark.usefixtures("audited")


def test_a_player_downloads_their_own_data_with_no_hidden_card(ann, bob):
    bob.open("T T 9 8").play("10 stand")
    ann.open("TS TD 6S 4H KS  2S 3S 4S 5H").play("10 hit 20").get("/accounts/data.json")
    data = json.loads(ann.body)
    assert (data["name"], [game["stake"] for game in data["games"]]) == ("Ann", [20])
    assert [(one["cards"], one["dealer"]) for one in data["rounds"]] == [("TS 6S KS", "TD XX")]
    assert not any(secret in ann.body for secret in ("4H", "5H", ann.player.password))


def test_the_download_has_practice_and_contest_entries_and_no_contests_secret(ann):
    contest = Contest.objects.create(host=ann.player, rules=Rules(), format="skill", rounds=5)
    contest.entrants.create(career=ann.open().player.career, name="Ann")
    before = json.loads(ann.get("/accounts/data.json").body)["practice"]
    data = json.loads(ann.post("/learn/tags/").get("/accounts/data.json").body)
    assert data["practice"] != before
    assert [entry["contest_id"] for entry in data["contests"]] == [contest.pk]
    assert [one["rounds"] for one in data["contests_hosted"]] == [5]
    assert contest.secret not in ann.body


def test_deleting_needs_the_password(ann):
    assert ann.post("/accounts/delete/", {"password": "wrong"}).alert
    assert Player.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("by", ["the player", "the admin", "the admin's list"])
def test_deleting_settles_games_and_keeps_a_shared_tables_history(new_player, bob, boss, by):
    ann = new_player("Annabel")
    ann.open("T T 6 9").play("50")
    table = ann.open("T T T 9 8 7 " * 2, seats=2).url
    bob.get(table).play("join 10")
    ann.play("10 stand")
    bob.get().play("stand 10")
    ann.get().play("10")

    ann.post(bob.post("/contests/new/").url, {"action": "join"})
    bob.get(table)

    key = ann.player.pk
    if by == "the player":
        ann.post("/accounts/delete/", {"password": PASSWORD})
    elif by == "the admin":
        boss.post(f"/admin/tables/player/{key}/delete/", {"post": "yes"})
    else:
        form = {"action": "delete_selected", "_selected_action": key, "post": "yes"}
        boss.post("/admin/tables/player/", form)

    assert "A former player" in bob.get().play("stand").text
    assert "A former player will stand" in bob.get("/history/1/").text
    gone = Sitting.objects.filter(career__player=None).order_by("pk")
    assert list(gone.values_list("ending", "chips")) == [("left", 950), ("left", 1020)]
    assert Result.objects.count() == 5
    call_command("dumpdata", stdout=(everything := io.StringIO()))
    assert "annabel" not in everything.getvalue().lower()
