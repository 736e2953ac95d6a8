"""Form fields that the engine reads."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy

from gameplay import BlackjackError
from gameplay.counting import COUNTS
from gameplay.numbers import read_number, read_whole
from tables.common.language import decimal_mark
from tables.common.refusals import sentence

OWN_TAGS = "own"
"""The choice of count that means the field `tags`."""
COUNT_CHOICES = [
    *((name, one.title) for name, one in COUNTS.items()),
    (OWN_TAGS, gettext_lazy("My own tags")),
]
TAGS_HELP = gettext_lazy(
    "What each card adds to the count. Give ten numbers, for the ace first, then 2 to 9 and a ten. "
    "Or name the ranks: 2-6: +1, 7-9: 0, 10-A: -1."
)

_T = TypeVar("_T")


def parsed(parse: Callable[[str], _T], text: str) -> _T:
    """Return what `parse` makes of `text`. Its refusal becomes the field's error."""
    try:
        return parse(text)
    except BlackjackError as error:
        raise ValidationError(sentence(error)) from None


class WholeNumberField(forms.IntegerField):
    """A whole number, however people write it."""

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip()
        return parsed(partial(read_whole, point=decimal_mark()), text) if text else None


class PercentField(forms.FloatField):
    """A percentage, with or without its sign."""

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value).strip()
        read = partial(read_number, unit="%", point=decimal_mark())
        return float(parsed(read, text)) if text else None
