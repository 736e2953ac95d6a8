"""Lets the lobby find a player's open games without reading all that they ever played."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0019_when_a_member_left")]

    operations = [
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["career", "ended_at"], name="open_games"),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["career", "table"], name="stays"),
        ),
    ]
