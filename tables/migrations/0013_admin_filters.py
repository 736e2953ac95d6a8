from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("tables", "0012_lab_runs"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_active", False)), fields=["id"], name="suspended"
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(condition=models.Q(("is_staff", True)), fields=["id"], name="staff"),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["ending", "id"], name="by_ending"),
        ),
    ]
