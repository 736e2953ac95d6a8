"""What `upgrades.py` runs in a site's own shell."""

import os
import signal
from datetime import datetime, timedelta
from itertools import count
from multiprocessing import get_context

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

WRITES = ("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER", "DROP", "VACUUM")
SCHEMA = {
    "sqlite": "SELECT name, sql FROM sqlite_master",
    "postgresql": """
        SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default)
        FROM information_schema.columns WHERE table_schema = 'public'
        UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace""",
}


def upgrade_through_kills(growth: int) -> int:
    """Upgrade, and return how often that was killed.

    Each step is killed at its first write, and then `growth` times further in until it is through.
    """
    kills, steps, writes = 0, 0, 1
    while True:
        done = len(MigrationRecorder(connection).applied_migrations())
        steps, writes = done, 1 if done > steps else growth * writes
        connection.close()
        child = get_context("fork").Process(target=_upgrade, args=[writes])
        child.start()
        child.join()
        if child.exitcode == 0:
            return kills
        assert child.exitcode == -signal.SIGKILL, "the upgrade failed after a kill"
        kills += 1


def _upgrade(writes: int) -> None:
    """Upgrade, and die after so many `writes`, or at the first once a step has been committed."""
    made, committed = count(1), []

    def die_after_a_write(run, sql, *more):
        result = run(sql, *more)
        if sql.lstrip().upper().startswith(WRITES) and (committed or next(made) == writes):
            os.kill(os.getpid(), signal.SIGKILL)
        if sql.startswith('INSERT INTO "django_migrations"'):
            connection.on_commit(lambda: committed.append(True))
        return result

    with connection.execute_wrapper(die_after_a_write):
        call_command("migrate", verbosity=0, skip_checks=True)


def contents() -> list[str]:
    """Return the schema and every row, but for what no two upgrades have in common.

    That is the time, a new join code, and the keys that PostgreSQL spends on a rollback.
    """
    models = [one for one in apps.get_models(include_auto_created=True) if not one._meta.proxy]
    rows = {model: list(model._base_manager.order_by("pk").values()) for model in models}
    places = {
        model: {row[model._meta.pk.attname]: place for place, row in enumerate(rows[model])}
        for model in models
    }

    def settled(field, value):
        if isinstance(value, datetime) and abs(timezone.now() - value) < timedelta(hours=1):
            return "now"
        if field.is_relation or field.primary_key:
            return places[(field.related_model or field.model)._meta.concrete_model].get(value)
        return bool(value) if field.name == "code" else value

    with connection.cursor() as cursor:
        cursor.execute(SCHEMA[connection.vendor])
        schema = sorted(map(str, cursor.fetchall()))
    steps = MigrationRecorder(connection).migration_qs.values_list("app", "name")
    return [
        *schema,
        *sorted(map(str, steps)),
        *(
            f"{model._meta.label} {[settled(f, row[f.attname]) for f in model._meta.fields]}"
            for model in models
            for row in rows[model]
        ),
    ]
