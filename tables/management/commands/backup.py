"""`backup`: a consistent copy of the database."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from tables.hosting.backups import back_up


class Command(BaseCommand):
    help = "Copy a SQLite site, running or not, to a new file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(
            f"Backed up to {file}, and checked. It holds hidden cards: keep it private."
        )
