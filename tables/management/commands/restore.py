"""`restore`: put a backup in place."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from tables.hosting.backups import restore
from tables.models import LoginCard


class Command(BaseCommand):
    help = "Check a backup and make it the database of a stopped SQLite site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="set the site's present data aside first"
        )

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        if kept := restore(file, replace):
            self.stdout.write(f"The data that was here is kept in {kept}.")
        self.stdout.write(f"Restored {file}.")
        if LoginCard.objects.exists():
            self.stdout.write(
                "Login cards are as they were when the backup was made. Ask the groups' hosts to "
                "replace again any card that they have replaced since."
            )
