"""Gives each stored thing one name: a game is a set of rules, and a player's stay is a sitting."""

import django.db.models.deletion
from django.db import migrations, models


def carry_permissions_over(apps, schema_editor):
    """Let staff keep their rights. Django renames a model's content type, but not these."""
    permissions = apps.get_model("auth", "Permission").objects.using(schema_editor.connection.alias)
    for old, new in (("game", "sitting"), ("slip", "missedcell")):
        for verb in ("add", "change", "delete", "view"):
            named = permissions.filter(content_type__app_label="tables", codename=f"{verb}_{old}")
            named.update(codename=f"{verb}_{new}")


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial"), ("contenttypes", "0002_remove_content_type_name")]

    operations = [
        migrations.RenameModel("Game", "Sitting"),
        migrations.RenameModel("Slip", "MissedCell"),
        migrations.AlterModelOptions("sitting", {"verbose_name": "game"}),
        migrations.RenameField("table", "kind", "game"),
        migrations.RemoveConstraint("result", "result_once_in_game"),
        migrations.RemoveIndex("mistake", "mistakes_of_game"),
        migrations.RenameField("result", "game", "sitting"),
        migrations.RenameField("mistake", "game", "sitting"),
        migrations.RenameField("review", "game", "sitting"),
        migrations.AddConstraint(
            "result",
            models.UniqueConstraint(fields=("sitting", "number"), name="result_once_in_sitting"),
        ),
        migrations.AddIndex(
            "mistake", models.Index(fields=["sitting", "result"], name="mistakes_of_sitting")
        ),
        *(
            migrations.AlterField(
                "sitting",
                owner,
                models.ForeignKey(
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="sittings",
                    to=f"tables.{owner}",
                ),
            )
            for owner in ("career", "table")
        ),
        migrations.AddField(
            "table",
            "stored_rules",
            models.TextField(
                default="", help_text="Every rule, so that no later preset changes them."
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "table", "code", models.CharField(max_length=8, null=True, unique=True)
        ),
        migrations.RunPython(carry_permissions_over),
    ]
