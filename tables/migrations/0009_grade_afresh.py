"""Fills in each tally's peak and trough, and leaves every round to be graded again."""

import json

from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce

STARTING_CHIPS = 1000


def find_extremes(apps, schema_editor):
    results = apps.get_model("tables", "Result").objects
    for model, place, gain in (
        ("sitting", "number", F("chips") - STARTING_CHIPS),
        ("career", "serial", F("career_net")),
    ):
        own = results.filter(**{model: OuterRef("pk")}).annotate(gain=gain)
        extremes = {
            "peak": own.filter(gain__gt=0).order_by("-gain", place),
            "trough": own.filter(gain__lt=0).order_by("gain", place),
        }
        apps.get_model("tables", model).objects.update(
            **{
                name + suffix: Coalesce(Subquery(found.values(column)[:1]), 0)
                for name, found in extremes.items()
                for suffix, column in (("", "gain"), ("_at", place))
            }
        )


def forget_grades(apps, schema_editor):
    apps.get_model("tables", "Mistake").objects.all().delete()
    apps.get_model("tables", "Review").objects.all().delete()
    apps.get_model("tables", "Sitting").objects.update(graded=0)


def remember_yardsticks(apps, schema_editor):
    """Hold a player's pages to perfect play if a game that they have open is held to it."""
    tables = apps.get_model("tables", "Table").objects.filter(seated__gt=0)
    careers = apps.get_model("tables", "Career").objects
    for state in tables.filter(state__contains='"perfect"').values_list("state", flat=True):
        try:
            seats = [seat for seat in json.loads(state)["occupants"] if not seat["gone"]]
            keen = [s["career_id"] for s in seats if s["options"]["yardstick"] == "perfect"]
        except (LookupError, TypeError, ValueError):
            continue  # A damaged table must not stop the upgrade.
        careers.filter(pk__in=keen).update(coach_options={"yardstick": "perfect"})


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_grades")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (find_extremes, forget_grades, remember_yardsticks)
    ]
