"""What a table's stream sends."""

from tables.contests import services
from tables.models import Table
from tables.play.feed import SkillFeed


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
