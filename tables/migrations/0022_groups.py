import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tables.models.venues


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0021_plans"),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "token",
                    models.CharField(
                        default=tables.models.venues.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=tables.models.venues.new_code, max_length=8, unique=True
                    ),
                ),
                (
                    "locked",
                    models.BooleanField(
                        default=False, help_text="Whether its code is turned away."
                    ),
                ),
                (
                    "archived",
                    models.BooleanField(default=False, help_text="Whether it takes nothing new."),
                ),
                (
                    "whole_rankings",
                    models.BooleanField(
                        default=False,
                        help_text="Whether members see more than the top three and their own place.",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "hosts",
                    models.ManyToManyField(
                        related_name="hosted_groups", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name": "class or club",
                "verbose_name_plural": "classes and clubs",
                "permissions": [("make_members", "Can make members while sign-up is closed")],
            },
        ),
        migrations.CreateModel(
            name="LoginCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        help_text="SHA-256 of the card's code.", max_length=64, unique=True
                    ),
                ),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="login_card",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="The roster name, which a host sets.", max_length=30
                    ),
                ),
                (
                    "managed",
                    models.BooleanField(
                        default=False, help_text="Whether the hosts hold their login."
                    ),
                ),
                (
                    "departure",
                    models.CharField(
                        blank=True,
                        choices=[("left", "Left"), ("moved", "Moved"), ("removed", "Removed")],
                        max_length=7,
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="tables.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "player"), name="member_once")
                ],
            },
        ),
    ]
