"""The tables and columns of version 3.0. The next three migrations fill them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tables.models.venues


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0014_keep_logins"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answered", models.PositiveSmallIntegerField(default=0)),
                ("right", models.PositiveSmallIntegerField(default=0)),
                ("given_away", models.FloatField(default=0, help_text="In stakes.")),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "late",
                    models.BooleanField(
                        default=False, help_text="Whether it was finished after the date."
                    ),
                ),
            ],
            options={
                "default_related_name": "attempts",
            },
        ),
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
                (
                    "card_language",
                    models.CharField(
                        blank=True,
                        help_text="If empty, that of the host who prints them.",
                        max_length=15,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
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
                    "left_at",
                    models.DateTimeField(
                        help_text="Work due after this is not expected.", null=True
                    ),
                ),
                (
                    "absences",
                    models.JSONField(
                        default=list,
                        help_text="When hosts had them out of the group: pairs of timestamps.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "current",
                    models.BooleanField(
                        default=False, help_text="The one that Learn and the coach use."
                    ),
                ),
                ("stored_rules", models.TextField()),
                (
                    "others",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Other players at the table."
                    ),
                ),
                ("count", models.TextField(default="hi-lo", help_text="Its name, or its tags.")),
                (
                    "indices",
                    models.TextField(blank=True, help_text="Which to play. Empty for none."),
                ),
                (
                    "ramp",
                    models.TextField(
                        blank=True, help_text="Empty for a flat bet, which is not graded."
                    ),
                ),
                ("unit", models.PositiveIntegerField(default=10, help_text="In dollars.")),
                ("bankroll", models.PositiveIntegerField(default=20000, help_text="In dollars.")),
                (
                    "pace",
                    models.PositiveSmallIntegerField(default=100, help_text="Rounds an hour."),
                ),
                (
                    "risk",
                    models.FloatField(
                        default=5, help_text="The percent risk of ruin that is accepted."
                    ),
                ),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_related_name": "plans",
            },
        ),
        migrations.CreateModel(
            name="SiteKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Work",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("title", models.CharField(blank=True, max_length=60)),
                ("due_at", models.DateTimeField(help_text="After this it is late.", null=True)),
                (
                    "zone",
                    models.CharField(blank=True, help_text="That of `due_at`.", max_length=64),
                ),
                ("exercise", models.CharField(blank=True, max_length=20)),
                ("setup", models.JSONField(default=dict, help_text="As a drill's.")),
                (
                    "questions",
                    models.JSONField(default=list, help_text="Everyone gets these, in some order."),
                ),
                (
                    "length",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The number of questions."
                    ),
                ),
            ],
        ),
        migrations.AlterModelOptions(
            name="round",
            options={"default_permissions": ()},
        ),
        migrations.RemoveIndex(
            model_name="contest",
            name="undecided",
        ),
        migrations.AddField(
            model_name="contest",
            name="betting",
            field=models.CharField(
                blank=True,
                choices=[("sealed", "Sealed"), ("in_turn", "In turn")],
                help_text="Empty at Skill, and at Chips begun under version 2.0, which had no button.",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="by_chips_alone",
            field=models.BooleanField(
                default=False,
                help_text="At Chips: whether leaving costs no place, as in version 2.0.",
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="closes_at",
            field=models.DateTimeField(help_text="The date of homework.", null=True),
        ),
        migrations.AddField(
            model_name="contest",
            name="discarded",
            field=models.BooleanField(
                default=False, help_text="Whether deleted as a group's work."
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="final",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tables.contest",
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="is_final",
            field=models.BooleanField(
                default=False, help_text="Whether only the invited may enter."
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="race",
            field=models.BooleanField(
                default=False, help_text="At Skill: whether time parts equal play."
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="title",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="contest",
            name="zone",
            field=models.CharField(blank=True, help_text="That of `closes_at`.", max_length=64),
        ),
        migrations.AddField(
            model_name="entrant",
            name="dropped",
            field=models.CharField(
                blank=True,
                choices=[("left", "Left"), ("broke", "Broke"), ("away", "Away")],
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="points",
            field=models.PositiveSmallIntegerField(help_text="In the group's season.", null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="rounds",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Those that count to the rank."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="logged_out",
            field=models.BooleanField(default=False, help_text="For good, as a guest does."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="through",
            field=models.BooleanField(default=False, help_text="Whether invited to its final."),
        ),
        migrations.AddField(
            model_name="labrun",
            name="asked_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="memory",
            name="asked",
            field=models.PositiveIntegerField(
                default=0, help_text="How often drills have asked it."
            ),
        ),
        migrations.AddField(
            model_name="memory",
            name="misses",
            field=models.PositiveIntegerField(default=0, help_text="How many of those were wrong."),
        ),
        migrations.AddField(
            model_name="player",
            name="joined_from",
            field=models.CharField(blank=True, editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name="player",
            name="language",
            field=models.CharField(blank=True, editable=False, max_length=15),
        ),
        migrations.AddField(
            model_name="receipt",
            name="login_hash",
            field=models.CharField(default="", help_text="As a session has it.", max_length=64),
        ),
        migrations.AddField(
            model_name="receipt",
            name="onward",
            field=models.TextField(default="", help_text="The address that the form led to."),
        ),
        migrations.AddField(
            model_name="result",
            name="away",
            field=models.BooleanField(
                default=False, help_text="Their clock had run out by its end."
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="cut_short",
            field=models.BooleanField(default=False, help_text="A contest's end stood the hand."),
        ),
        migrations.AddField(
            model_name="review",
            name="cells",
            field=models.JSONField(
                help_text="In a group's contest: how often each cell was met, and missed.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="sitting",
            name="posted",
            field=models.PositiveIntegerField(default=0, help_text="Rounds that its career has."),
        ),
        migrations.AddField(
            model_name="sitting",
            name="posted_net",
            field=models.BigIntegerField(
                default=0, help_text="`ranked_net`, as its career has it."
            ),
        ),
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
        migrations.AddField(
            model_name="table",
            name="practice",
            field=models.BooleanField(default=False, help_text="It runs a plan, for no standing."),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="name",
            field=models.CharField(help_text="Fixed from the start.", max_length=30),
        ),
        migrations.AlterField(
            model_name="receipt",
            name="key",
            field=models.CharField(max_length=64, unique=True),
        ),
        migrations.AlterField(
            model_name="result",
            name="career_net",
            field=models.BigIntegerField(help_text="The career's gain up to here.", null=True),
        ),
        migrations.AlterField(
            model_name="result",
            name="serial",
            field=models.PositiveIntegerField(
                help_text="Its place in the career, from 1.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(
                condition=models.Q(
                    ("posted__lt", models.F("rounds")),
                    models.Q(("posted_net", models.F("ranked_net")), _negated=True),
                    _connector="OR",
                ),
                fields=["career"],
                name="unposted",
            ),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["career", "ended_at"], name="open_games"),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["career", "table"], name="stays"),
        ),
        migrations.AddField(
            model_name="drill",
            name="attempt",
            field=models.OneToOneField(
                help_text="For a group's work: the mark that it adds up to.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="drill",
                to="tables.attempt",
            ),
        ),
        migrations.AddField(
            model_name="group",
            name="hosts",
            field=models.ManyToManyField(related_name="hosted_groups", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="contest",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="contests",
                to="tables.group",
            ),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                condition=models.Q(("ranked_at", None)), fields=["closes_at"], name="undecided"
            ),
        ),
        migrations.AddField(
            model_name="logincard",
            name="player",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="login_card",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="group",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="tables.group",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to="tables.member"
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to="tables.member",
            ),
        ),
        migrations.AddField(
            model_name="plan",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="work",
            name="contest",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, to="tables.contest"
            ),
        ),
        migrations.AddField(
            model_name="work",
            name="group",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="works", to="tables.group"
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="work",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="tables.work"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("group", "player"), name="member_once"),
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(fields=("player", "name"), name="plan_named_once"),
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)), fields=("player",), name="one_current_plan"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("work", "member"), name="attempt_once"),
        ),
        migrations.AlterField(
            model_name="memory",
            name="topic",
            field=models.CharField(
                help_text="Such as the chart of one set of rules.", max_length=120
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("lesson__gt", "")), fields=["host"], name="guided"
            ),
        ),
    ]
