"""`move_to_postgres`: carry a SQLite site over, whole."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from tables.hosting.backups import FILE_NAME
from tables.hosting.moving import move


class Command(BaseCommand):
    help = "Copy a stopped SQLite site to the empty database in DATABASE_URL, and audit it there."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            nargs="?",
            default=settings.DATA_DIR / FILE_NAME,
            help="a backup to move, rather than the database in the data folder",
        )

    def handle(self, file: Path, **options: Any) -> None:
        self.stdout.write(f"Moving {file}, which stays as it is.")
        self.stdout.flush()
        counts = move(file)
        for table, count in sorted(counts.items()):
            if count:
                self.stdout.write(f"{count:>12,}  {table}")
        self.stdout.write(f"Both databases hold these {sum(counts.values()):,} rows. Auditing.")
        self.stdout.flush()
        try:
            call_command("audit", stdout=self.stdout)
        except CommandError as error:
            raise CommandError(f"The rows were moved, but fail the audit. {error}") from None
        self.stdout.write("The site has moved. Keep DATABASE_URL set whenever you start it.")
