"""`audit`: do the books add up?"""

from argparse import ArgumentParser
from concurrent.futures import BrokenExecutor
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from tqdm import tqdm

from tables.hosting.audit import Audit
from tables.models import Player

BAR = "Auditing: {percentage:3.0f}%|{bar}| {remaining} to go"
WHERE = "Check BLACKJACK_DATA_DIR and DATABASE_URL."


class Command(BaseCommand):
    help = "Replay every round, recompute every total from the records, and count every card."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--regrade",
            action="store_true",
            help="also have the coach price every decision again, which is far slower",
        )

    def handle(self, regrade: bool, **options: Any) -> None:
        database = f"the database {connection.settings_dict['NAME']}"
        schema = MigrationLoader(connection)
        if not schema.applied_migrations:
            raise CommandError(f"Nothing was audited: there is no site in {database}. {WHERE}")
        if schema.disk_migrations.keys() - schema.applied_migrations:
            raise CommandError(
                f"Nothing was audited: {database} is from an earlier version. "
                "Start the site, or run the command `migrate`."
            )
        audit, faults = Audit(regrade), 0
        with tqdm(total=audit.work, bar_format=BAR, disable=None, leave=False, delay=0.5) as bar:
            try:
                for fault in audit.faults(bar.update):
                    faults += 1
                    bar.clear()
                    self.stdout.write(fault)
            except BrokenExecutor:
                raise CommandError(
                    "The audit did not finish: a process of it was killed."
                ) from None
        checked = ", ".join(f"{n:,} {what}{'s' * (n != 1)}" for what, n in audit.checked.items())
        if faults:
            raise CommandError(f"Mismatches: {faults:,}. Checked {checked}. See docs/data.md.")
        if audit.checked["table"]:
            self.stdout.write(f"The audit is clean: {checked}.")
        elif Player.objects.exists():
            self.stdout.write(f"Nothing was audited: {database} has players, but no tables.")
        else:
            raise CommandError(f"Nothing was audited: {database} is empty. {WHERE}")
