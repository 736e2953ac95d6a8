"""Tournament play, and finals. A Chips contest that has started goes on without a button."""

import django.db.models.deletion
from django.db import migrations, models


def seal_bets(apps, schema_editor):
    contests = apps.get_model("tables", "Contest").objects.using(schema_editor.connection.alias)
    contests.filter(format="chips", started_at=None).update(betting="sealed")


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0022_groups"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="betting",
            field=models.CharField(
                blank=True,
                choices=[("sealed", "Sealed"), ("in_turn", "In turn")],
                help_text="Empty at Skill, and at Chips begun under version 2.0, which had no button.",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="final",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tables.contest",
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="is_final",
            field=models.BooleanField(
                default=False, help_text="Whether only the invited may enter."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="through",
            field=models.BooleanField(default=False, help_text="Whether invited to its final."),
        ),
        migrations.RunPython(seal_bets, migrations.RunPython.noop),
    ]
