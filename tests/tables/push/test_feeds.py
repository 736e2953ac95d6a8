"""What a table's stream sends."""

import pytest

from tables.accounts.services import suspend
from tables.contests import services
from tables.contests.feed import ContestFeed
from tables.models import Table
from tables.play.feed import SkillFeed
from tests.support.server import PASSWORD


def test_a_skill_tables_stream_is_silent_until_the_table_closes(ann, bob):
    token = ann.post("/contests/new/").url.split("/")[2]
    services.enter(token, bob.player)
    services.start(token)
    table = Table.objects.get()
    bob.get(table.url).play("deal")
    assert SkillFeed.versions([table.token]) == {table.token: 0}
    assert "data:" not in bob.get(f"{table.url}events/?version=0").body
    services.end(token)
    assert SkillFeed.versions([table.token])[table.token] > 0
    assert 'data-phase="out"' in bob.get(f"{table.url}events/?version=0").body


def test_a_damaged_tables_stream_says_so(ann):
    table = ann.open(seats=2).url
    Table.objects.update(state="{")
    assert "is damaged" in ann.get(f"{table}events/").text


@pytest.mark.parametrize("change", ["a new password", "suspension"])
def test_streams_are_told_to_end_without_waiting_for_a_sweep(ann, monkeypatch, change):
    monkeypatch.setattr("tables.push.logins.announce", (told := []).append)
    if change == "suspension":
        suspend(ann.player)
    else:
        new = dict.fromkeys(["new_password1", "new_password2"], "another-felt-22")
        ann.post("/accounts/password_change/", {"old_password": PASSWORD} | new)
    assert f"player:{ann.player.pk}" in told


def test_only_a_contests_entrants_follow_it_at_the_slower_pace(ann, bob, new_player, monkeypatch):
    contest, feeds = ann.post("/contests/new/").url, []
    for entrant in (ann, bob):
        services.enter(contest.split("/")[2], entrant.player)
    monkeypatch.setattr(ContestFeed, "version", lambda feed, board: feeds.append(feed.kind))
    for visitor in (ann, bob, new_player()):
        visitor.get(f"{contest}events/")
    assert feeds == ["projected", "contest", "projected"]
