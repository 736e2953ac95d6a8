import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tables.models.names
import tables.models.players


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("tables", "0004_contests_and_doors"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("tables.player",),
            managers=[
                ("objects", tables.models.players.PlayerManager()),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="guest_name",
            field=models.CharField(blank=True, editable=False, max_length=30),
        ),
        migrations.AddField(
            model_name="player",
            name="seen_at",
            field=models.DateTimeField(editable=False, null=True, verbose_name="last seen"),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken."},
                max_length=30,
                unique=True,
                validators=[tables.models.names.validate_account_name],
                verbose_name="name",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_guest", True)), fields=["seen_at"], name="guests"
            ),
        ),
        migrations.AddField(
            model_name="receipt",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
