"""Notes when a member left, so that the work which they had missed by then stays missed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0018_first_plans")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="left_at",
            field=models.DateTimeField(help_text="Work due after this is not expected.", null=True),
        ),
    ]
