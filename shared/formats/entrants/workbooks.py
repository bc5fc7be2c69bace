"""The cells of an .xlsx workbook, at a cost set by what it holds and not by where that lies."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from eightoff.shared.errors import InputError

_MAX_UNPACKED_SIZE = 10 * 1024 * 1024
_STYLES = "xl/styles.xml"
_OFF = ("0", "false")
_LONGEST_NUMBER_FORMAT = 255  # in Excel


class Record(NamedTuple):
    """A row as it was saved."""

    number: int  # from 1
    cells: dict[int, str]  # by their column from 0
    struck: frozenset[int] = frozenset()  # the columns that have a line through them


class Sheet(NamedTuple):
    """One page of a workbook."""

    name: str
    records: list[Record]
    hidden: bool


def read_sheets(data: bytes, tidy: Callable[[str], str]) -> list[Sheet] | None:
    """None for a zip file of another kind."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        if not any(re.fullmatch(r"xl/workbook\w*\.xml", part.filename) for part in parts):
            return None
        # The declared sizes can be trusted, since zipfile never unpacks beyond them.
        if sum(part.file_size for part in parts) > _MAX_UNPACKED_SIZE:
            raise _too_big()
        with warnings.catch_warnings(action="ignore"):  # They concern styles and other trimmings.
            return list(_sheets(data, tidy))
    except InputError:
        raise
    # Damage surfaces as almost any exception from zipfile, zlib, the XML parser or openpyxl.
    except Exception as error:
        raise InputError(
            "The .xlsx file is damaged: open it in a spreadsheet and save it again, or as CSV."
        ) from error


def _too_big() -> InputError:
    return InputError(
        "The workbook is too big when unpacked: copy the names to a new one, or save them as CSV."
    )


def _sheets(data: bytes, tidy: Callable[[str], str]) -> Iterator[Sheet]:
    # Late, since openpyxl is slow to import and most lists are text. These are the parts under
    # `load_workbook`, whose own sheets make up every empty row and column before a filled one.
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.worksheet._reader import ROW_TAG, WorkSheetParser

    @lru_cache(maxsize=None, typed=True)
    def text_of(value: object) -> str:
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        # Excel writes control characters as _x000D_, and openpyxl leaves them so.
        return tidy(re.sub(r"_x00[01][0-9A-F]_", " ", text))

    book: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    # Tidied once, since any number of cells can share one long string.
    strings = list(map(text_of, book.shared_strings))
    unread, characters = set(book.valid_files), 0
    styles = fromstring(book.archive.read(_STYLES) if _STYLES in unread else "<none/>")
    dates, struck_styles = _date_styles(styles), _struck_styles(styles)
    for sheet, part in book.parser.find_sheets():
        if part.target not in unread:
            continue
        unread.remove(part.target)
        records = []
        with book.archive.open(part.target) as source:
            parser: Any = WorkSheetParser(source, strings, True, book.wb.epoch, dates)
            for _, element in iterparse(source):
                if element.tag == ROW_TAG:
                    number, cells = parser.parse_row(element)
                    filled = {c["column"] - 1: c for c in cells if c["value"] is not None}
                    texts = {index: text_of(cell["value"]) for index, cell in filled.items()}
                    struck = (i for i, cell in filled.items() if cell["style_id"] in struck_styles)
                    records.append(Record(number, texts, frozenset(struck)))
                    element.clear()
                    # A shared string counts each time that it is used.
                    characters += sum(map(len, texts.values()))
                    if characters > _MAX_UNPACKED_SIZE:
                        raise _too_big()
        yield Sheet(tidy(sheet.name), records, hidden=sheet.state != "visible")


def _struck_styles(styles: Element) -> set[int]:
    lines = enumerate(font.find("{*}strike") for font in styles.iterfind("{*}fonts/*"))
    fonts = {str(i) for i, line in lines if line is not None and line.get("val") not in _OFF}
    used = enumerate(styles.iterfind("{*}cellXfs/*"))
    return {index for index, style in used if style.get("fontId") in fonts}


def _date_styles(styles: Element) -> set[int]:
    """A date is a number in a style that shows it as one."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    for custom in styles.iterfind("{*}numFmts/*"):
        codes[custom.get("numFmtId", "")] = custom.get("formatCode", "")[:_LONGEST_NUMBER_FORMAT]
    dates = {number for number, code in codes.items() if is_date_format(code)}
    used = enumerate(styles.iterfind("{*}cellXfs/*"))
    return {index for index, style in used if style.get("numFmtId") in dates}
