"""`close_damaged`: end the games at a table that fails the audit."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.hosting.audit import is_sound
from tables.models import Table
from tables.play import services


class Command(BaseCommand):
    help = "Cash everyone out of a damaged table, as of its last finished round."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, help="the table's number, as the audit gives it")

    def handle(self, number: int, **options: Any) -> None:
        table = Table.objects.defer("state").filter(pk=number).first()
        if table is None:
            raise CommandError(f"There is no table {number}.")
        if is_sound(table):
            raise CommandError(f"Table {number} passes the audit, and is left as it is.")
        try:
            services.close_damaged(table)
        except services.DamagedTable as error:
            raise CommandError(str(error)) from None
        left = (
            "It now passes the audit." if is_sound(table) else "Its records still fail the audit."
        )
        self.stdout.write(f"Table {number} is closed. {left}")
