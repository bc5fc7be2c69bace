"""The visible sheets of an .xlsx, .xls or .ods workbook, row by row so that reading can stop.

python-calamine reads all three, but fills in the whole sheet first: two cells can cost it 3 GB.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from eightoff.shared.errors import InputError

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
SavedCell = tuple[object, bool]  # its value, and whether it has a line through it
SavedSheet = tuple[str, Iterable[list[SavedCell]]]  # its name and its rows

_MAX_UNPACKED_SIZE = 10 * 1024 * 1024
_MAX_TAGS, _MAX_STYLE_TAGS = 300_000, 30_000  # a style is far slower to read than a cell
_CELL_PARTS = re.compile(r"xl/worksheets/.*|xl/sharedStrings\.xml|content\.xml")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_EMPTY: SavedCell = ("", False)


def too_big() -> InputError:
    return InputError(
        "The workbook is too big when unpacked: copy the names to a new one, or save them as CSV."
    )


def saved_sheets(data: bytes) -> Iterator[SavedSheet]:
    if data.startswith(OLD_OFFICE):
        return _xls_sheets(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # The declared sizes can be trusted, since zipfile never unpacks beyond them.
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_SIZE:
            raise too_big()
        parts = {name: archive.read(name) for name in set(archive.namelist())}
    tags = {name: part.count(b"<") for name, part in parts.items()}
    style_tags = sum(count for name, count in tags.items() if not _CELL_PARTS.fullmatch(name))
    # Any number of sheets can point to the same part, which is then read for each.
    sheets = len(re.findall(rb"[<:]sheet\s", parts.get("xl/workbook.xml", b"")))
    if max(sum(tags.values()), sheets * max(tags.values()) / 2) > _MAX_TAGS:
        raise too_big()
    if style_tags > _MAX_STYLE_TAGS:
        raise too_big()
    return _xlsx_sheets(data) if sheets else _ods_sheets(fromstring(parts["content.xml"]))


def _xlsx_sheets(data: bytes) -> Iterator[SavedSheet]:
    import openpyxl  # late, since it is slow to import and most lists are text

    def saved(cell: Any) -> SavedCell:
        return _EMPTY if cell.value is None else (cell.value, cell.font.strike)

    with warnings.catch_warnings(action="ignore"):  # They concern styles and other trimmings.
        file = io.BytesIO(data)
        book: Any = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs declare too few rows, and some a million
                yield sheet.title, (list(map(saved, row)) for row in sheet.iter_rows())


def _xls_sheets(data: bytes) -> Iterator[SavedSheet]:
    import olefile  # type: ignore[import-untyped]
    import xlrd  # type: ignore[import-untyped]

    def saved(cell: Any) -> SavedCell:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode), False
        if cell.value == "":
            return _EMPTY
        return cell.value, book.font_list[book.xf_list[cell.xf_index].font_index].struck_out

    # Left to unpack a damaged file itself, xlrd can go round in it for ever.
    container = olefile.OleFileIO(io.BytesIO(data))
    stream = container.openstream("Workbook" if container.exists("Workbook") else "Book")
    book = xlrd.open_workbook(
        file_contents=stream.read(),
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    for sheet in book:
        # A hidden sheet is not read, but it has been loaded.
        yield sheet.name, ([] if sheet.visibility else list(map(saved, r)) for r in sheet)
        book.unload_sheet(sheet.name)


def _ods_sheets(content: Element) -> Iterator[SavedSheet]:
    def styles_with(setting: str) -> set[str | None]:
        styles = content.iterfind(f"{{*}}automatic-styles/*/*[@{setting}]/..")
        return {style.get(f"{_STYLE}name") for style in styles}

    def cells(row: Element) -> Iterator[SavedCell]:
        for cell in row:
            text = " ".join("".join(line.itertext()) for line in cell.iterfind("{*}p"))
            times = min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), 100)
            yield from [(text, cell.get(f"{_TABLE}style-name") in struck)] * times

    def rows(table: Element) -> Iterator[list[SavedCell]]:
        for row in table.iter(f"{_TABLE}table-row"):
            # A sheet ends with a million copies of an empty row.
            times = min(int(row.get(f"{_TABLE}number-rows-repeated", 1)), 1000)
            yield from [list(islice(cells(row), 1000))] * times

    hidden = styles_with(f"{_TABLE}display='false'")
    struck = styles_with(f"{_STYLE}text-line-through-style='solid'")
    for table in content.iterfind("{*}body/{*}spreadsheet/{*}table"):
        if table.get(f"{_TABLE}style-name") not in hidden:
            yield table.get(f"{_TABLE}name", ""), rows(table)
