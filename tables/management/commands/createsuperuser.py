"""`createsuperuser`: Django's command, which here also works before the first start."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.db import connection

from tables.hosting.server import migrate


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        if not connection.introspection.table_names():
            migrate()
        return super().execute(*args, **options)
