from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0026_work"),
    ]

    operations = [
        migrations.AddField(
            model_name="memory",
            name="asked",
            field=models.PositiveIntegerField(
                default=0, help_text="How often drills have asked it."
            ),
        ),
        migrations.AddField(
            model_name="memory",
            name="misses",
            field=models.PositiveIntegerField(default=0, help_text="How many of those were wrong."),
        ),
        migrations.AddField(
            model_name="review",
            name="cells",
            field=models.JSONField(
                help_text="In a group's contest: how often each cell was met, and missed.",
                null=True,
            ),
        ),
    ]
