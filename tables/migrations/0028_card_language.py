from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0027_cells_met"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="card_language",
            field=models.CharField(
                blank=True, help_text="If empty, that of the host who prints them.", max_length=15
            ),
        ),
    ]
