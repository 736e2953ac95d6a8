"""Version 1.0 let django-axes store failed requests, and with them passwords in clear."""

from django.db import migrations

TABLES = [
    "axes_accessattemptexpiration",
    "axes_accessattempt",
    "axes_accessfailurelog",
    "axes_accesslog",
]


def wipe(apps, schema_editor):
    """Empty the tables, and leave no copy where deleted rows linger."""
    if schema_editor.connection.vendor == "postgresql":
        statements = [
            # Unlike DELETE, this starts new files.
            f"TRUNCATE {', '.join(TABLES)}",
            # The planner keeps samples of each column, until its type is set.
            "ALTER TABLE axes_accessattempt ALTER get_data TYPE text, ALTER post_data TYPE text",
            "VACUUM FULL pg_statistic",
        ]
    else:
        statements = [
            *(f"DELETE FROM {table}" for table in TABLES),
            "VACUUM",
            "PRAGMA wal_checkpoint(TRUNCATE)",
        ]
    for statement in statements:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    atomic = False  # VACUUM cannot run in a transaction.
    dependencies = [("tables", "0006_name_keys"), ("axes", "0010_accessattemptexpiration")]
    operations = [migrations.RunPython(wipe, migrations.RunPython.noop)]
