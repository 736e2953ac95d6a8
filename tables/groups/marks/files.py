"""Marks as a spreadsheet."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from tables.common.spreadsheets import as_text, csv_chunks
from tables.groups.marks.book import TOTALS, Book, Piece

COLUMNS = {
    "exercise": {"status": "state", "answered": "done", "right": "right"},
    "homework": {
        "status": "state", "rounds": "done", "mistakes": "mistakes", "given_away": "given_away",
    },
    "live": {"status": "state", "rounds": "done", "rank": "rank", "points": "points"},
}  # fmt: skip
"""For each kind of work, the ends of its headings, with the field of a mark that each holds."""


def marks_csv(book: Book) -> Iterator[str]:
    """Yield `book` as CSV, with a row for each member."""
    headings = [
        _heading(f"{title}: {ending}")
        for piece, title in zip(book.pieces, _titles(book.pieces), strict=True)
        for ending in COLUMNS[piece.kind]
    ]
    readers = [attrgetter(*COLUMNS[piece.kind].values()) for piece in book.pieces]
    rows = []
    for line in book.lines:
        totals = line.totals
        row = [as_text(line.name), line.id, *(totals[state] for state in TOTALS)]
        for read, mark in zip(readers, line.marks, strict=True):
            row += read(mark)
        rows.append(row)
    return csv_chunks(["name", "member_id", *TOTALS, *headings], [rows])


def _titles(pieces: Sequence[Piece]) -> list[str]:
    """Return a title for each of `pieces`, with a number after one that an older piece has."""
    titles: dict[int, str] = {}
    taken = set()
    for piece in sorted(pieces, key=attrgetter("id")):
        title, number = piece.name, 1
        while title.casefold() in taken:  # A spreadsheet's look-ups ignore letter case.
            number += 1
            title = f"{piece.name} ({number})"
        taken.add(title.casefold())
        titles[piece.id] = title
    return [titles[piece.id] for piece in pieces]


def _heading(text: str) -> str:
    """Return `text` guarded against being a formula. Its last word keeps it from being a number."""
    return text if text[0].isalnum() else as_text(text)
