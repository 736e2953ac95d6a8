"""Reading the names out of a pasted class list."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import regex

from tables.common.language import say
from tables.common.refusals import Refused
from tables.models.names import normalised, tidy_name

T = TypeVar("T")

MAX_CHARACTERS = 40_000
MAX_LINES = 1000
MAX_COLUMNS = 100

# Headings, without accents, spaces or capitals. A list need not be in the page's language.
_WHOSE = "(?:student|pupil|member|learner|child|player|participant)s?"
_QUIEN = "(?:alumn(?:[oa]s?|oa|osas|ado)|estudiantes?|miembros?|participantes?|jugador(?:es|as?)?)"
_DE_QUIEN = f"(?:de(?:l|la|los|las)?{_QUIEN}|{_QUIEN})?"
_WHICH = f"(?:{_WHOSE}|(?:whatis)?your)?(?:legal|preferred)?"
_GIVEN, _FAMILY = "(?:first|given|fore)(?:names?)?", "(?:last|family|sur)(?:names?)?"
_FIRST = regex.compile(f"{_WHICH}(?:{_GIVEN}|fname|vorname|prenom)|(?:primer)?nombres?(?:depila)?")
_LAST = regex.compile(
    f"{_WHICH}(?:{_FAMILY}|lname|nachname)|(?:primer|1er|1o?)?apellidos?(?:paterno|1)?{_DE_QUIEN}"
)
_SECOND_LAST = regex.compile(f"(?:(?:segundo|2d?o?)apellido|apellido(?:materno|2)){_DE_QUIEN}")
_WHOLE = regex.compile(
    f"{_WHICH}(?:full|display)?names?(?:of{_WHOSE})?|{_WHOSE}|nom|nome|naam|{_QUIEN}"
    f"|{_WHICH}(?:{_GIVEN}(?:and)?{_FAMILY}|{_FAMILY}(?:and)?{_GIVEN})"
    f"|(?:nombres?(?:completos?|y?apellidos?)?|apellidos?y?nombres?){_DE_QUIEN}"
)
_TITLE = regex.compile(
    r"\b(?:class|period|roster|register|list|year|grade|group|club|section|course|term|semester"
    r"|students|pupils|members|total|alumn[oa]s|estudiantes|miembros)\b|:$|^#\s*\D|^sep="
    # Only as the first word, since Lista and Grado are surnames too.
    r"|^(?:clase|lista|listado|curso|grado|grupo|secci[oó]n|trimestre)\b",
    regex.IGNORECASE,
)
# What gradebooks and printouts put among the names: in a row of figures, or on a line of its own.
_SUMMARY = regex.compile(
    r"(?:class )?(?:totals?|average|mean)|points(?: possible)?|date|promedio|total .*"
    r"|[\p{L} ]+:.*|(?:page|p[aá]gina|printed(?: on)?) \d.*",
    regex.IGNORECASE,
)
_SUBHEADING = regex.compile(
    r"(?:group|grupo|period|class|clase|section|table|team|equipo) (?:\w|\d\w+)|boys|girls",
    regex.IGNORECASE,
)
_BRACKETED = "<[^<>@]*@[^<>]*>"
# These may have a comma or follow a quotation mark, so they go before the columns are parted.
_ASIDE = regex.compile(
    rf" ?(?:{_BRACKETED}|\((?:last|surname|apellidos?)[ ,][^()]*\))", regex.IGNORECASE
)
_ADDRESS = regex.compile(f" ?{_BRACKETED}[,;]?")
_RECIPIENTS = regex.compile(r"^\s*(?:to|b?cc|para|cco):", regex.IGNORECASE)
_EMAIL = regex.compile(r"(?<!\S)\S+@\S+")
_BULLET = regex.compile(r"^(?:#?\d+\s?(?:\.?-(?!\d)|[.):])|[a-z]\)|[-–•*·]\s|[☐□▪●○◦])\s*")
# An id or a date after a name, and all that follows, as when a table is copied from a PDF.
_FIGURES = regex.compile(r" (?:[-–] )?[(\[#]?[A-Za-z]{0,2}\d[\d/.-]{3}.*")
_NUMBER = regex.compile(r"^\d+\s+(?:-\s+)?")
_LETTER = regex.compile(r"\p{L}")
# An id, a class such as 7B, a one-letter code, or a word that registers have a column of.
_CODE = regex.compile(
    r"(?=\S*\d)\S+|[a-z]|(?:mr|mrs|ms|miss|sr|sra|srta)\.?|(?:fe)?male|present|absent|active",
    regex.IGNORECASE,
)


class Line(NamedTuple):
    """One row of a list that is not empty."""

    number: int
    text: str
    name: str
    """Empty for a row that names nobody, such as a title or a header."""


class _Row(NamedTuple):
    number: int
    text: str
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read(pasted: str) -> list[Line]:
    """Return the rows of the list `pasted`, each with the name in it. Refuse one too large."""
    lines = pasted.splitlines()
    if len(pasted) > MAX_CHARACTERS or len(lines) > MAX_LINES:
        raise Refused(
            say(
                "A list can have {lines} lines and {characters} characters at most. "
                "Paste only the columns with the names.",
                lines=MAX_LINES,
                characters=MAX_CHARACTERS,
            )
        )
    lines = [_ASIDE.sub("", line) or line for line in _recipients_apart(lines)]
    rows = [row for row in _rows(lines, _separator(lines)) if any(map(str.isalnum, row.text))]
    if _run_on(rows):
        return [Line(row.number, cell, cell) for row in rows for cell in row.filled]
    header = max(filter(_headings, rows), key=_headings, default=None)
    body = rows
    if header:
        body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    if not _most(body, _names_nobody, share=0.75):  # Or else those are the names, as teams' are.
        body = [row for row in body if not _names_nobody(row)]
    names = _without_figures(_names(header, body))
    for row in _titles(body, names):
        del names[row.number]
    return [Line(row.number, row.text, _lettered(names.get(row.number, ""))) for row in rows]


def _recipients_apart(lines: list[str]) -> list[str]:
    """Return `lines` with a person to each, if they are an e-mail's recipients and no table."""
    several = any(len(_ADDRESS.findall(line)) > 1 and "\t" not in line for line in lines)
    if not several or _headings(_row(1, "", regex.split("[,;]", lines[0]))) > 2:
        return lines
    mark = ";" if any(">;" in line for line in lines) else ","
    bare = (_ADDRESS.sub(mark, _RECIPIENTS.sub("", line)) for line in lines)
    return [name for line in bare for row in _rows([line], mark) for name in row.filled]


def _names(header: _Row | None, body: list[_Row]) -> dict[int, str]:
    """Return what each row of `body` has in the columns of names, by its number."""
    joint = " "
    if header and len(header.cells) > 1:
        columns = _headed_columns(header, body)
    elif _most([row for row in body if row.at(1)], _is_written):
        # "Lee, Ann" is one name as a register writes it, and stays as it is.
        joint, columns = ", ", _likely_columns(body, written=True)
        if columns == [0, 1] and not _holds(body, 2, bool):
            columns.append(2)  # For the odd "King, Jr., Martin".
    else:
        columns = _likely_columns(body)
    return {row.number: joint.join(filter(None, map(row.at, columns))) for row in body}


def _without_figures(names: dict[int, str]) -> dict[int, str]:
    """Return `names` without the numbers that most have, unless only those tell them apart."""
    for figures in (_NUMBER, _FIGURES):
        bare = {number: figures.sub("", name) for number, name in names.items()}
        if _most(list(names.values()), figures.search) and _varied(list(bare.values())):
            names = bare
    return names


def _names_nobody(row: _Row) -> bool:
    first, *rest = row.filled or [""]
    if ":" not in first and rest and _is_name(row.at(1)):  # Date is a surname too.
        return False
    return bool(_SUMMARY.fullmatch(first) or (not rest and _SUBHEADING.fullmatch(first)))


def _separator(lines: list[str]) -> str:
    """Return what parts the columns of `lines`, if anything. A comma in a name or two does not."""
    filled = [line for line in lines if line.strip()]
    counts = {mark: sum(mark in line.strip() for line in filled) for mark in "\t|;,"}
    usual = (mark for mark, count in counts.items() if 2 * count >= len(filled))
    return next(usual, "\t" if counts["\t"] else "")


def _rows(lines: list[str], separator: str) -> list[_Row]:
    if not separator:
        return [_row(number, line, [_unquoted(line)]) for number, line in enumerate(lines, 1)]
    text = io.StringIO("\n".join(line.strip(" \ufeff") for line in lines))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[_Row] = []
    start = 0
    try:
        for cells in reader:
            rows.append(_row(start + 1, " ".join(lines[start : reader.line_num]), cells))
            start = reader.line_num
    except csv.Error:
        said = say("Line {line} has a stray quotation mark. Take it out.", line=start + 1)
        raise Refused(said) from None
    return rows


def _row(number: int, text: str, cells: list[str]) -> _Row:
    tidy = (tidy_name(_EMAIL.sub("", cell)).strip(",; ") for cell in cells[:MAX_COLUMNS])
    return _Row(number, tidy_name(text), [_BULLET.sub("", cell) for cell in tidy])


def _unquoted(line: str) -> str:
    line = tidy_name(line)
    return line[1:-1].replace('""', '"') if line[:1] == line[-1:] == '"' else line


def _run_on(rows: list[_Row]) -> bool:
    """Return whether `rows` have several people each, rather than the columns of one."""
    cells = [cell for row in rows for cell in row.filled]
    if not all(map(_is_name, cells)) or any(map(_headings, rows)):
        return False
    if len(rows) == 1:
        return len(cells) > 2 or (len(cells) == 2 and all(" " in cell for cell in cells))
    # Columns such as a class or a house would repeat themselves.
    several = _most(rows, lambda row: len(row.filled) > 2 and _is_written(row), share=0.6)
    return several and len(set(cells)) == len(cells)


def _is_written(row: _Row) -> bool:
    """Return whether `row` is parted by commas as a person writes them, with a space after."""
    return f"{row.at(0)}, " in row.text and f", {row.at(1)}" in row.text


def _heading(cell: str) -> str:
    return "".join(filter(str.isalnum, normalised("NFKD", cell))).lower()


def _headings(row: _Row) -> int:
    """Return how much `row` looks like a header: not at all if it has no heading for names."""
    keys = [_heading(cell) for cell in row.cells if cell]
    found = sum(any(kind.fullmatch(key) for kind in (_FIRST, _LAST, _WHOLE)) for key in keys)
    # Last and Player are surnames too, so one such word does not make a header of two.
    is_a_person = len(keys) > 1 and found == 1 and bool({"last", "player", "child"} & set(keys))
    return found + len(keys) if found and not is_a_person else 0


def _headed_columns(header: _Row, body: list[_Row]) -> list[int]:
    """Return the columns of `body` that make up a name, first name first, by their `header`."""

    def headed(kind: "regex.Pattern[str]") -> list[int]:
        return [at for at, cell in enumerate(header.cells) if kind.fullmatch(_heading(cell))]

    def under(kind: "regex.Pattern[str]") -> list[int]:
        named = [at for at in headed(kind) if _holds(body, at, _is_name)]
        return (named or [at for at in headed(kind) if _holds(body, at, _LETTER.search)])[:1]

    first, last = under(_FIRST), under(_LAST)
    # "Nombre" is a first name beside the surnames, and otherwise the whole name.
    whole = [at for at in under(_WHOLE) if at not in first]
    # Beside one half of a name, "Name" is the other half, unless it already holds that one.
    if whole and len(half := first + last) == 1:
        repeats = _most(
            body, lambda row: set(row.at(half[0]).split()) < set(row.at(whole[0]).split())
        )
        return whole if repeats else (first or whole) + (last or whole)
    if last:  # Some people have no second surname, so that column may be mostly empty.
        last += headed(_SECOND_LAST)[:1]
    return first + last or whole or _likely_columns(body)


def _likely_columns(rows: list[_Row], written: bool = False) -> list[int]:
    """Return the first column of names, and the next ones if names seem to be split among them."""
    columns = range(max((len(row.cells) for row in rows), default=0))
    table = [row for row in rows if len(row.filled) > 1] or rows
    named = [at for at in columns if _holds(table, at, _is_name)]
    if not named:
        return [at for at in columns if _holds(table, at, _LETTER.search)][:1]

    def spaced(column: int) -> bool:
        return _most(table, lambda row: " " in row.at(column), share=0.75)

    first, second = named[0], named[0] + 1
    initials = _holds(table, second, lambda cell: len(cell) == 1 and cell not in "MFXmfx")
    found = [first, second] if not spaced(first) and (second in named or initials) else [first]
    # Two surnames look like a whole name. What follows is a first name if it differs from row to
    # row, unless it is another whole name, a login in small letters or a part of what came before.
    more = found[-1] + 1
    fresh = _most(
        table, lambda row: not row.at(more).islower() and row.at(more) not in row.at(first)
    )
    if more in named and fresh and _varied([row.at(more) for row in table]):
        return [*found, more] if not spaced(more) or (written and more == second) else found
    return found


def _titles(body: list[_Row], names: dict[int, str]) -> list[_Row]:
    """Return the rows above and below the names, such as "Period 3" and "Total: 28"."""

    def lone(row: _Row) -> bool:
        return len(row.filled) <= 1

    def has_digit(row: _Row) -> bool:
        return any(map(str.isdigit, names[row.number]))

    in_columns, numbered = not _most(body, lone), _most(body, has_digit)
    found = []
    for end in (body, body[::-1]):
        for row in end:
            name = names[row.number]
            odd = (end is body and has_digit(row) and not numbered and " " in name) or (
                in_columns and len(name.split()) > 3
            )
            if _lettered(name) and not (lone(row) and (_TITLE.search(name) or odd)):
                break
            found.append(row)
    return list({row.number: row for row in found}.values())


def _varied(cells: list[str]) -> bool:
    """Return whether `cells` differ as names do, which a column of classes or houses does not."""
    return len(set(cells)) >= min(0.7 * len(cells), 15)


def _is_name(cell: str) -> bool:
    return bool(_LETTER.search(cell)) and not _CODE.fullmatch(cell)


def _lettered(name: str) -> str:
    return name if _LETTER.search(name) else ""


def _holds(rows: list[_Row], column: int, test: Callable[[str], object]) -> bool:
    """Return whether most of `rows` have something in `column` that passes `test`."""
    return _most(rows, lambda row: row.at(column) and test(row.at(column)))


def _most(things: Sequence[T], test: Callable[[T], object], share: float = 0.5) -> bool:
    return bool(things) and sum(bool(test(one)) for one in things) >= share * len(things)
