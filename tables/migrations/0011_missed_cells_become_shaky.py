"""Puts each miss that a player had not yet made good into their schedule, as a shaky cell."""

from itertools import islice

from django.db import migrations
from django.utils import timezone

BATCH = 500
LEARNING = 1
"""FSRS's state for a fact that is not yet known. It sets the rest at the next answer."""


def carry_over(apps, schema_editor):
    alias, now = schema_editor.connection.alias, timezone.now()
    Memory = apps.get_model("tables", "Memory")
    cells = apps.get_model("tables", "MissedCell").objects.using(alias)
    missed = cells.filter(to_drill__gt=0, career__player__isnull=False)
    memories = (
        Memory(
            player_id=player,
            topic=f"strategy {chart}",
            fact=f"{row} v {upcard}",
            due=now,
            seen_at=now,
            state=LEARNING,
            step=0,
        )
        for player, chart, row, upcard in missed.values_list(
            "career__player", "chart", "row", "upcard"
        )
    )
    while batch := list(islice(memories, BATCH)):
        Memory.objects.using(alias).bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_practice")]

    operations = [
        migrations.RunPython(carry_over, migrations.RunPython.noop),
        migrations.DeleteModel("MissedCell"),
    ]
