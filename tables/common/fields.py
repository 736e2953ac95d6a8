"""Form fields that the engine reads."""

from collections.abc import Callable
from typing import TypeVar

from django.core.exceptions import ValidationError

from gameplay import BlackjackError
from gameplay.counting import COUNTS

OWN_TAGS = "own"
"""The choice of count that means the field `tags`."""
COUNT_CHOICES = [*((name, one.title) for name, one in COUNTS.items()), (OWN_TAGS, "My own tags")]

_T = TypeVar("_T")


def parsed(parse: Callable[[str], _T], text: str) -> _T:
    """Return what `parse` makes of `text`. Its refusal becomes the field's error."""
    try:
        return parse(text)
    except BlackjackError as error:
        raise ValidationError(str(error)) from None
