"""`audit`: do the books add up?"""

from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.hosting.audit import Audit


class Command(BaseCommand):
    help = "Recompute every balance from the records, and check every table's cards."

    def handle(self, **options: Any) -> None:
        audit, faults = Audit(), 0
        for fault in audit.faults():
            faults += 1
            self.stdout.write(fault)
        checked = ", ".join(f"{count:,} {what}" for what, count in audit.checked.items())
        if faults:
            raise CommandError(f"Mismatches: {faults:,}. Checked {checked}.")
        self.stdout.write(f"The audit is clean: {checked}.")
