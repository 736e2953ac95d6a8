"""`serve`: the site, on a production server."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from tables.hosting import server
from tables.management.engine import positive


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."
    requires_system_checks = []  # They would load every page into a process that serves none.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        parser.add_argument("--port", type=positive, default=8000)
        parser.add_argument(
            "--workers", type=positive, default=1, help="more than one needs PostgreSQL"
        )

    def handle(self, host: str, port: int, workers: int, **options: Any) -> None:
        server.serve(host, port, workers)
