"""One-row reads and writes for the path of a move, with their SQL built only once.

The ORM compiles each query afresh, which costs several times what running it does. These do what
`get()`, `save(update_fields=...)` and `create()` would. Everything else uses the ORM.
"""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def fetch(model: type[M], field: str, value: object, lock: bool = False) -> M:
    """Return the `model` whose unique `field` is `value`, with its row held if `lock`."""
    db = connections[DEFAULT_DB_ALIAS]
    sql, names, converters = _select(model, field, lock)
    with db.cursor() as cursor:
        cursor.execute(sql, [value])  # type: ignore[list-item]
        row = list(cursor.fetchone() or ())
    if not row:
        raise model.DoesNotExist  # type: ignore[attr-defined]
    for place, convert, column in converters:
        row[place] = convert(row[place], column, db)
    return model.from_db(DEFAULT_DB_ALIAS, names, row)


def update(instance: Model, *fields: str) -> None:
    """Store the named `fields` of `instance`."""
    db = connections[DEFAULT_DB_ALIAS]
    sql, columns = _update(type(instance), fields)
    with db.cursor() as cursor:
        cursor.execute(sql, [*_values(instance, columns, db), instance.pk])


def insert(instance: Model) -> None:
    """Store the new `instance`, and give it its primary key."""
    db = connections[DEFAULT_DB_ALIAS]
    sql, columns = _insert(type(instance))
    with db.cursor() as cursor:
        cursor.execute(sql, _values(instance, columns, db))
        instance.pk = cursor.lastrowid if db.vendor == "sqlite" else cursor.fetchone()[0]


def _values(instance: Model, fields: list[Any], db: Any) -> list[Any]:
    values = [(field, getattr(instance, field.attname)) for field in fields]
    return [v if type(v) in (int, str) else field.get_db_prep_save(v, db) for field, v in values]


@cache
def _select(model: type[Model], field: str, lock: bool) -> tuple[str, list[str], list[Any]]:
    db, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields: Any = meta.concrete_fields
    sql = f'SELECT {_names(fields)} FROM "{meta.db_table}" WHERE "{field}" = %s'
    if lock and db.features.has_select_for_no_key_update:
        sql += " FOR NO KEY UPDATE"
    converters = [
        (place, convert, column)
        for place, column in enumerate(f.get_col(meta.db_table) for f in fields)
        for convert in db.ops.get_db_converters(column) + column.get_db_converters(db)
    ]
    return sql, [f.attname for f in fields], converters


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    settings = ", ".join(f'"{f.column}" = %s' for f in fields)
    return f'UPDATE "{model._meta.db_table}" SET {settings} WHERE "id" = %s', fields


@cache
def _insert(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [f for f in model._meta.concrete_fields if not f.primary_key]
    slots = ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{model._meta.db_table}" ({_names(fields)}) VALUES ({slots})'
    if connections[DEFAULT_DB_ALIAS].vendor != "sqlite":
        sql += ' RETURNING "id"'
    return sql, fields


def _names(fields: list[Any]) -> str:
    return ", ".join(f'"{f.column}"' for f in fields)
