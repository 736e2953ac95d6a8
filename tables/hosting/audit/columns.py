"""What must hold of any column of any model, so that a new one is checked without being listed."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django.apps import apps
from django.db import connection, models
from django.db.models import Exists, OuterRef, Q

CALENDAR = (datetime(1970, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC))
SHOWN = 5


def faults() -> Iterator[str]:
    """Yield a line for a damaged file, and for each column that holds an impossible value."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                yield "The database fails SQLite's integrity check."
    for model in apps.get_app_config("tables").get_models(include_auto_created=True):
        if not model._base_manager.exists():
            continue
        for field in model._meta.fields:
            if not (test := _test(field)):
                continue
            allowed, complaint = test
            wrong = model._base_manager.filter(**{f"{field.name}__isnull": False}).exclude(allowed)
            if keys := list(wrong.values_list("pk", flat=True)[: SHOWN + 1]):
                rows = ", ".join(map(str, keys[:SHOWN])) + " and more" * (len(keys) > SHOWN)
                yield f"{model.__name__} {rows}: its {field.name} {complaint}."


def _test(field: "models.Field[Any, Any]") -> tuple[Q | Exists, str] | None:
    """Return what every value of `field` passes, and what to say of one that does not."""
    if isinstance(field, models.ForeignKey):
        targets = field.target_field.model._base_manager.filter(pk=OuterRef(field.attname))
        return Exists(targets), "is missing"
    if field.choices:
        choices = [value for value, _ in field.flatchoices] + [""] * field.blank
        return Q(**{f"{field.name}__in": choices}), "is none of those possible"
    if isinstance(field, models.DateField):  # SQLite would keep any text there.
        return Q(**{f"{field.name}__range": CALENDAR}), "is not a date"
    return None
