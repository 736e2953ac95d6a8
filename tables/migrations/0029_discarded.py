from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0028_card_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="discarded",
            field=models.BooleanField(
                default=False, help_text="Whether deleted as a group's work."
            ),
        ),
    ]
