"""Checking what is read back from JSON."""

from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

_T = TypeVar("_T")


def checked(value: _T) -> _T:
    """Return the dataclass `value`. Raises `TypeError` if a field is not of its declared type."""
    for name, kind in _kinds(type(value)):  # type: ignore[arg-type]
        if not isinstance(getattr(value, name), kind):
            raise TypeError(f"{name} is of the wrong type")
    return value


@cache
def _kinds(of: Any) -> list[tuple[str, Any]]:
    # JSON has one kind of number, so a whole one will do for a float.
    return [(one.name, int | float if one.type is float else one.type) for one in fields(of)]
