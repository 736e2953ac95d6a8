"""A table that Same again opens remembers the one that its people began at."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0023_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="first",
            field=models.ForeignKey(
                help_text="If Same again opened it: the table that its people began at.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tables.table",
            ),
        ),
    ]
