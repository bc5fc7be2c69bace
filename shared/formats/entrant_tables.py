"""The bytes of an entrant list as rows of cells, and what English or Danish words say of a cell."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from eightoff.shared.errors import InputError
from eightoff.shared.text import clean, decode

# Rows that may hold the header, below any titles.
HEADER_ROWS = 20

_MAX_UNPACKED_SIZE = 10 * 1024 * 1024
_MAX_ROWS = 5000
_MAX_TEXT_LENGTH = 300_000
_MAX_COLUMNS = 256
_LAST_EXCEL_ROW = 1_048_576
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html[ >]|table[ >])", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"])"?[,;\t ]*', re.IGNORECASE)
_SEPARATORS = "\t;,|"


class Heading(Enum):
    """What a column's header says that it holds."""

    NAME = auto()
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    LAST_NAME = auto()
    # A team's name or a user name, which serves only where there is nothing better.
    LESSER_NAME = auto()
    OTHER = auto()


_PERSON = (
    r"(?:players?|entrants?|participants?|competitors?|contestants?|attendees?|members?"
    r"|spiller(?:e|ens?|ne)?|deltager(?:e|ens?|ne)?|medlem(?:mer)?|tilmeldte?)"
)
_ASKING = (
    r"(?:(?:please )?(?:what is|what s|enter|write|type|hvad er|skriv|indtast|angiv)"
    r"(?: venligst)? )?"
    rf"(?:(?:your|dit|{_PERSON}(?: ?s)?) ?)?"
)
_HEADINGS = {
    Heading.NAME: (
        rf"{_PERSON}|{_ASKING}(?:(?:full|fulde|fuldt) ?)?(?:names?|navne?)"
        rf"(?: (?:of|på) (?:the )?{_PERSON}| please| tak)?|hvad hedder du|who are you"
        rf"|{_ASKING}(?:first (?:name )?(?:and )?(?:last |sur)name|for(?:navn)? (?:og )?efternavn)"
    ),
    Heading.FIRST_NAME: rf"{_ASKING}(?:(?:first|given|fore|christian) ?names?|fornavne?)|first",
    Heading.MIDDLE_NAME: rf"{_ASKING}(?:middle ?names?|mellemnavne?)|middle",
    Heading.LAST_NAME: rf"{_ASKING}(?:(?:last|family|sur) ?names?|efternavne?)|last",
    Heading.LESSER_NAME: (
        rf"{_ASKING}(?:(?:club|team|user|nick|display|screen|klub|hold|bruger|kalde|kæle) ?"
        r"(?:name|navn)|alias|handle|team|hold)"
    ),
    Heading.OTHER: (
        rf"(?:(?:your|din|dit|{_PERSON}) ?)?(?:nr|no|number|nummer|id|club|klub|forening"
        r"|e ?mail(?: ?add?resse?)?|mail(?:adresse)?|(?:phone|mobile)(?: number)?|tlf(?: nr)?"
        r"|(?:telefon|mobil)(?:nummer)?)|paid|betalt|timestamp|tidsstempel|date|dato"
        r"|(?:start|completion) time|starttidspunkt|place|plads|placering|rank|seed|seedning"
        r"|rating|points?|score|age|alder|city|town|by|country|land|notes?|comments?|status"
        r"|kommentar(?:er)?|bemærkning(?:er)?|fee|gebyr|amount|beløb"
    ),
}
_HEADING_PATTERNS = {heading: re.compile(pattern) for heading, pattern in _HEADINGS.items()}
_LONGEST_HEADING = 120

_DATA = re.compile(
    r"[^\s@]+@[^\s@]+\.\w+|https?://\S+|yes|no|ja|nej|true|false|sand|falsk|x|n/a"
    r"|(?:un|not )?paid|(?:ikke )?betalt|(?:kr|dkk|eur|usd)\.? ?[\d.,-]+"
    r"|[\d., -]+(?:kr|dkk|eur|usd)\.?|\d+(?:st|nd|rd|th)"
    r"|\d+[-/.]\d+[-/.]\d+.*|\d+[-. ]+\w{3,9}[-. ]+\d{2,4}",
    re.IGNORECASE,
)
_TOTAL_OR_NOTE = re.compile(
    rf"(?:(?:grand |sub)?totalt?|i ?alt|sum(?=\W*\d|:)|antal|count(?=\W*\d|:))"
    rf"(?:[\W\d]|{_PERSON}|antal)*|\d+ {_PERSON}(?: in total| total| i alt)?\.?"
    r"|(?:notes?|nb|n\.b\.|obs|ps|bemærk(?:ning)?|source|kilde) ?[:!].*"
    r"|(?:last |sidst )?(?:updated|exported|generated|printed|opdateret|udskrevet|eksporteret)\b.+"
    rf"|{_PERSON} ?liste?|(?:list of|liste over) {_PERSON}"
    r"|(?:#|//) \D.*|[-=_*–—:]{3,}|```\w*|(?:page|side) \d+ (?:of|af) \d+",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"tournament|turnering|championship|mesterskab|eight ?off|sign.?ups?\b|tilmeld|entrants"
    r"|participants|players|deltager(?:e|liste)|spiller(?:e|liste)|\b(?:list|liste|cup)\b"
    r"|\b20\d\d\b|:(?: |$)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Row:
    """A row that is not empty, under the number that a spreadsheet or an editor gives it."""

    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def read_tables(data: bytes) -> list[list[Row]]:
    """The rows of each visible sheet of a workbook, or of the one table in a text."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _workbook_tables(data)
    text = decode(data)
    # A stray control character is no reason to refuse a list, but binary files teem with them.
    controls = len(_CONTROL.findall(text.rstrip("\0")))
    if data.startswith(_OTHER_FORMATS) or _MARKUP.match(text) or controls > 2 + len(text) / 50:
        raise _other_format()
    return [_text_table(text)]


def _other_format() -> InputError:
    return InputError(
        "This kind of file cannot be read: save the list as .xlsx or CSV, without a password."
    )


def _rows(records: Iterable[Sequence[str]], first: int = 1) -> list[Row]:
    rows: list[Row] = []
    for number, record in enumerate(records, start=first):
        if any(record) and any(cells := tuple(map(clean, record[:_MAX_COLUMNS]))):
            rows.append(Row(number, cells))
            if len(rows) > _MAX_ROWS:
                raise InputError(
                    "The list has more than {limit} rows: keep only the entrants.", limit=_MAX_ROWS
                )
    return rows


def _workbook_tables(data: bytes) -> list[list[Row]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        if not any(re.fullmatch(r"xl/workbook\w*\.xml", part.filename) for part in parts):
            raise _other_format()
        # The declared sizes can be trusted, since zipfile never unpacks beyond them.
        if sum(part.file_size for part in parts) > _MAX_UNPACKED_SIZE:
            raise InputError(
                "The workbook is too big when unpacked: copy the names to a new one, or save "
                "them as CSV."
            )
        return _sheet_tables(data)
    except InputError:
        raise
    # Damage surfaces as almost any exception from zipfile, zlib, the XML parser or openpyxl.
    except Exception as error:
        raise InputError(
            "The .xlsx file is damaged: open it in a spreadsheet and save it again, or as CSV."
        ) from error


def _sheet_tables(data: bytes) -> list[list[Row]]:
    import openpyxl  # Slow to import, and most lists are text.

    tables = []
    with warnings.catch_warnings(action="ignore"):  # They concern styles and other trimmings.
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                # Explicit bounds, since some programs record a sheet's size wrongly.
                records = sheet.iter_rows(1, _LAST_EXCEL_ROW, 1, _MAX_COLUMNS, values_only=True)
                tables.append(_rows(map(_cell_texts, records)))
        workbook.close()
    return tables


def _cell_texts(values: tuple[object, ...]) -> list[str]:
    if values.count(None) == len(values):
        return []
    texts = [
        "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
        for value in values
    ]
    while texts and not texts[-1]:
        texts.pop()
    # Excel writes control characters as _x000D_, and openpyxl leaves them so.
    return [re.sub(r"_x00[01][0-9A-F]_", " ", text) for text in texts]


def _text_table(text: str) -> list[Row]:
    if len(text) > _MAX_TEXT_LENGTH:  # trying each separator on more would take seconds
        raise InputError("That is too long for a list of entrants: keep only the names.")
    lines = re.split(r"\r*\n|[\r\v\u2028\u2029]", text)
    if declared := _SEPARATOR_LINE.fullmatch(lines[0]):
        return _rows(_records(lines[1:], declared[1]), first=2)
    whole_lines = _rows([_unquoted(line.strip(" \t;,"))] for line in lines)
    tables = {mark: _rows(_records(lines, mark)) for mark in _SEPARATORS if mark in text}
    headed = max(tables.values(), key=_header_width, default=[])
    if _header_width(headed):
        return headed
    for mark, rows in tables.items():
        if _is_table(mark, rows, whole_lines):
            return rows
    return whole_lines


def _records(lines: list[str], separator: str) -> list[list[str]]:
    ended = (line + "\n" for line in lines)
    try:
        return list(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        if len(lines) == 1:
            return [lines[0].split(separator)]
        # A stray quote must not swallow the lines below it.
        return [_records([line], separator)[0] if line else [] for line in lines]


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', line) else line


def _header_width(rows: list[Row]) -> int:
    """The most known headings in a row of several cells."""
    return max(
        (
            sum(heading_of(cell) is not None for cell in row.filled)
            for row in rows[:HEADER_ROWS]
            if len(row.filled) > 1 and all(map(_fits_in_a_header, row.filled[:2]))
        ),
        default=0,
    )


def _fits_in_a_header(cell: str) -> bool:
    return "@" not in cell and not cell.rstrip(".)").isdecimal()


def _is_table(separator: str, rows: list[Row], whole_lines: list[Row]) -> bool:
    split = [row for row in rows if len(row.filled) > 1]
    # No name holds an e-mail address after a separator, so one such row is enough.
    if any("@" in cell and not is_wordy(cell) for row in split for cell in row.filled[1:]):
        return True
    if 2 * len(split) < len(rows) or not split or separator == "|":
        return False
    if separator != ",":
        return True
    if any(heading_of(row.cell(0)) is Heading.NAME for row in whole_lines[:HEADER_ROWS]):
        return False
    # People put a space after the comma in “Holm, Åse”, and programs put none between cells.
    tight = sum(re.search(r",\S", row.cell(0)) is not None for row in whole_lines)
    with_data = sum(not all(map(is_wordy, row.filled)) for row in split)
    return len(split) == len(rows) > 1 or 2 * max(tight, with_data) > len(split)


def heading_key(cell: str) -> str:
    """A heading without its case, its punctuation and remarks such as “(required)”."""
    text = re.sub(r"\([^()]*\)", "", cell[:_LONGEST_HEADING]).casefold()
    return " ".join(re.findall(r"[^\W_]+", text)) or cell


def heading_of(cell: str) -> Heading | None:
    if cell == "#":
        return Heading.OTHER
    key = heading_key(cell)
    return next((kind for kind, words in _HEADING_PATTERNS.items() if words.fullmatch(key)), None)


def is_wordy(cell: str) -> bool:
    """Whether a cell reads as a name would, unlike a number, a date, an address or a tick."""
    return any(map(str.isalpha, cell)) and not _DATA.fullmatch(cell[:_LONGEST_HEADING])


def is_total_or_note(cell: str) -> bool:
    return _TOTAL_OR_NOTE.fullmatch(cell[:_LONGEST_HEADING]) is not None


def is_sentence(cell: str) -> bool:
    words = cell.split()
    in_lower_case = sum(word.islower() for word in words)
    # Four words can be a name, as in “Jan van der berg”, unless they end as a sentence does.
    fewest = 4 if cell.endswith((".", "!")) else 5
    return len(words) >= fewest and in_lower_case >= len(words) - 1


def is_title(cell: str) -> bool:
    return _TITLE.search(cell) is not None or is_sentence(cell)
