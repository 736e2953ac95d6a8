"""Fills the new columns for what version 2.0 stored."""

from contextlib import suppress

from django.db import migrations
from django.db.models import F, OuterRef, Subquery

from gameplay.counting import parse_count


def stored(apps, schema_editor, model):
    return apps.get_model(model).objects.using(schema_editor.connection.alias)


def keep_contests_rules(apps, schema_editor):
    """A contest that has started keeps its ranking, and has no button."""
    contests = stored(apps, schema_editor, "tables.Contest")
    started = contests.exclude(started_at=None)
    started.filter(format="skill").update(race=True)
    started.filter(format="chips").update(by_chips_alone=True)
    contests.filter(format="chips", started_at=None).update(betting="sealed")
    played = stored(apps, schema_editor, "tables.Sitting").filter(pk=OuterRef("sitting"))
    ranked = stored(apps, schema_editor, "tables.Entrant").exclude(rank=None)
    ranked.exclude(sitting=None).update(rounds=Subquery(played.values("rounds")))


def mark_posted(apps, schema_editor):
    """Careers now catch up with their sittings in batches. In 2.0 they were never behind."""
    sittings = stored(apps, schema_editor, "tables.Sitting")
    sittings.update(posted=F("rounds"), posted_net=F("ranked_net"))


def note_depths(apps, schema_editor):
    """An unbalanced count's indices are known for a cut card: that of the last drill of them."""
    drills = stored(apps, schema_editor, "tables.Drill").filter(exercise="indices")
    cuts = {}
    for player, setup in drills.order_by("pk").values_list("player", "setup"):
        with suppress(LookupError, TypeError, ValueError):  # Damage must not stop the upgrade.
            rules, count = setup["rules"], parse_count(setup["count"])
            switches = [name for name in ("hit_soft_17", "split", "surrender") if rules.get(name)]
            topic = " ".join(["indices", rules["game"], str(rules["decks"]), *switches, count.name])
            cuts[player, topic] = not count.balanced and rules.get("cut_card")
    memories = stored(apps, schema_editor, "tables.Memory")
    for (player, topic), cut in cuts.items():
        if cut:
            memories.filter(player=player, topic=topic).update(topic=f"{topic} cut {cut}")


def drop_unused_permissions(apps, schema_editor):
    """They allowed nothing, and had the same names as those that the admin does ask for."""
    permissions = stored(apps, schema_editor, "auth.Permission")
    permissions.filter(content_type__app_label="tables", content_type__model="round").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("tables", "0015_groups_plans_and_tournaments"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (keep_contests_rules, mark_posted, note_depths, drop_unused_permissions)
    ]
