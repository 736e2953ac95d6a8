"""The language that a player has chosen."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0024_same_again"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="language",
            field=models.CharField(blank=True, editable=False, max_length=15),
        ),
    ]
