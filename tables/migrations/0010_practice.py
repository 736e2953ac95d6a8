"""Adds drills, what each player remembers, and their practice by day."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_grade_afresh"),
    ]

    operations = [
        migrations.CreateModel(
            name="Drill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("exercise", models.CharField(max_length=20)),
                (
                    "setup",
                    models.JSONField(
                        help_text="The rules, count and choices that it was begun with."
                    ),
                ),
                ("questions", models.JSONField()),
                ("answers", models.JSONField(default=list)),
                ("answered", models.PositiveSmallIntegerField(default=0)),
                (
                    "asked_at",
                    models.DateTimeField(help_text="Empty while the clock is stopped.", null=True),
                ),
                ("started_at", models.DateTimeField()),
                (
                    "occasion",
                    models.CharField(
                        help_text="No two drills of a player share one.", max_length=64
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_related_name": "drills",
            },
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        help_text="Such as the chart of one set of rules.", max_length=100
                    ),
                ),
                (
                    "fact",
                    models.CharField(help_text="Such as one cell of that chart.", max_length=100),
                ),
                ("due", models.DateTimeField()),
                ("seen_at", models.DateTimeField()),
                (
                    "state",
                    models.PositiveSmallIntegerField(
                        help_text="This and the next three are FSRS's."
                    ),
                ),
                ("step", models.PositiveSmallIntegerField(null=True)),
                ("stability", models.FloatField(null=True)),
                ("difficulty", models.FloatField(null=True)),
                (
                    "missed",
                    models.JSONField(
                        help_text="The question last missed, until it is right.", null=True
                    ),
                ),
                (
                    "fastest",
                    models.FloatField(
                        help_text="The seconds of the quickest right answer.", null=True
                    ),
                ),
                (
                    "mistake",
                    models.ForeignKey(
                        help_text="For a mistake at a table: the latest time that it was made.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.mistake",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "memories",
                "default_related_name": "memories",
            },
        ),
        migrations.CreateModel(
            name="PracticeDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("exercise", models.CharField(max_length=20)),
                ("date", models.DateField()),
                ("answers", models.PositiveIntegerField(default=0)),
                ("right", models.PositiveIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                ("given_away", models.FloatField(default=0, help_text="In stakes.")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_related_name": "practice_days",
            },
        ),
        migrations.AddConstraint(
            model_name="drill",
            constraint=models.UniqueConstraint(fields=("player", "occasion"), name="drill_once"),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=models.UniqueConstraint(
                fields=("player", "topic", "fact"), name="memory_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="practiceday",
            constraint=models.UniqueConstraint(
                fields=("player", "exercise", "date"), name="practice_day_once"
            ),
        ),
    ]
