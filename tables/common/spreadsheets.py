"""Writing CSV that a spreadsheet reads as it is meant."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

_NOT_TEXT = re.compile(
    r"true$|false$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\W\d]*$",
    re.IGNORECASE,
)


def as_text(name: str) -> str:
    """Return `name`, behind a `'` if it would be read as a formula, number, date or truth."""
    return name if name[:1].isalpha() and not _NOT_TEXT.match(name) else f"'{name}"


def csv_chunks(
    columns: Sequence[str], batches: Iterable[Iterable[Iterable[object]]]
) -> Iterator[str]:
    """Yield a file with `columns`, and then each of the `batches` of rows."""
    yield "\ufeff" + _written([columns])  # Without the mark, Excel does not read UTF-8.
    yield from map(_written, batches)


def _written(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
