"""How the time to read or refuse grows with the input, for the worst shapes that are known.

python -m tests.bench.readers

Each is read at one size and at four times that: a ratio near 4 is in proportion, and 16 is not.
"""

import contextlib
import io
import zipfile
from time import process_time

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.deals import deal, parse_deal_number
from eightoff.shared.engine.notation import parse_move
from eightoff.shared.errors import InputError
from eightoff.shared.formats.movelists import parse_move_list, replay
from tests.entrant_lists import read_entrants
from tests.shared.formats.workbooks import zipped

TIMES = 4
ACCENTS = "\u0301\u0316"  # out of order, so that normalising has to sort them
NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
ODS_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0"
STRINGS_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"


def workbook(rows, sheets=1, shared=""):
    """Each sheet has these rows of XML, and the workbook has one shared string."""
    book = Workbook()
    for number in range(1, sheets):
        book.create_sheet(f"S{number}")
    book.save(empty := io.BytesIO())
    with zipfile.ZipFile(empty) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for name in parts:
        if name.startswith("xl/worksheets/"):
            parts[name] = f"<worksheet {NAMESPACE}><sheetData>{rows}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst {NAMESPACE}><si><t>{shared}</t></si></sst>"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{STRINGS_TYPE}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    return zipped(parts)


def ods(rows):
    table = f'<t:table xmlns:t="{ODS_TABLE}">{rows}</t:table>'
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", f"<a><body><spreadsheet>{table}</spreadsheet></body></a>")
    return saved.getvalue()


def cells(places):
    return "".join(
        f'<row r="{row}"><c r="{get_column_letter(column)}{row}" t="s"><v>0</v></c></row>'
        for row, column in places
    )


def play(text):
    replay(deal(1), parse_move_list(text))


def names(text):
    read_entrants(text.encode())


def lines(template, count):
    return "".join(template.format(number) + "\n" for number in range(count))


LAST_ROW = '<row r="1048576"><c r="A1048576" s="0"/></row>'
SHARING_ROW = "<row>" + '<c t="s"><v>0</v></c>' * 90 + "</row>"
REPEATED_ROW = (
    '<t:table-row t:number-rows-repeated="1000000">'
    '<t:table-cell t:number-columns-repeated="16000"><p>Bo</p></t:table-cell></t:table-row>'
)
CASES = [
    ("board: spaces", parse_board, 16_000, lambda n: "Foundations: H" + " " * n + "x"),
    ("board: accents", parse_board, 8000, lambda n: "a" + ACCENTS * n),
    ("board: lines", parse_board, 8000, lambda n: ":\n" * n),
    ("deal number: spaces", parse_deal_number, 250_000, lambda n: "#" + " " * n + "x"),
    ("deal number: accents", parse_deal_number, 50_000, lambda n: "1" + ACCENTS * n),
    ("move: accents", parse_move, 50_000, lambda n: "7S-" + ACCENTS * n),
    ("moves: open brackets", play, 25_000, lambda n: '"moves":[' * n),
    ("moves: digits", play, 250_000, lambda n: "1" * n),
    ("moves: titles", play, 20_000, lambda n: "some words\n" * n),
    ("moves: to and fro", play, 20_000, lambda n: "ae ea " * n),
    ("list: plain", names, 60, lambda n: lines("{0}. Åse Holm{0}", n)),
    ("list: table", names, 60, lambda n: "Name;Club;Status\n" + lines("Åse {};Vest;Ja", n)),
    ("list: returns", names, 70_000, lambda n: "Bo" + "\r" * n + "Cy"),
    ("list: spaces", names, 70_000, lambda n: "Bo" + " " * n + "Cy"),
    ("list: accents", names, 30_000, lambda n: "a" + ACCENTS * n),
    ("list: quotes", names, 1000, lambda n: '"a,b;c\t"d\n' * n),
    ("list: gaps and notes", names, 1000, lambda n: "Bo\n" + "\nPrice: 5\n" * n),
    ("list: titles", names, 1000, lambda n: lines("Cup {}:", n)),
    ("list: one name", names, 1000, lambda n: "Name,Club\n" + lines("Bo,C{}", n)),
    ("list: one wide row", names, 5000, lambda n: "Bo;" * n),
    ("list: wide header", names, 1000, lambda n: "Name;Club;" * n + "\n" + lines("P{};x", n)),
    ("list: wide and long", names, 1000, lambda n: "a;" * n + "\n" + lines("P{};x", n)),
    ("list: long lines", names, 150, lambda n: ("afbud x " * 48 + "\n") * n),
    ("ods: repeated cells", read_entrants, 100, lambda n: ods(REPEATED_ROW * n)),
    ("xlsx: sheets, last row", read_entrants, 40, lambda n: workbook(LAST_ROW, n)),
    ("xlsx: full rows", read_entrants, 50, lambda n: workbook(SHARING_ROW * n, shared="æb " * 99)),
    (
        "xlsx: far-right column",
        read_entrants,
        1000,
        lambda n: workbook(cells((row + 1, 16384) for row in range(n)), shared="Bo"),
    ),
    (
        "xlsx: a column for each row",
        read_entrants,
        1000,
        lambda n: workbook(cells((row + 1, row + 1) for row in range(n)), shared="Bo"),
    ),
    (
        "xlsx: one long shared string",
        read_entrants,
        1000,
        lambda n: workbook(cells((row + 1, 1) for row in range(n)), shared="æb " * 300 * n),
    ),
]


def seconds(read, given):
    times = []
    for _ in range(3):
        start = process_time()
        with contextlib.suppress(InputError):
            read(given)
        times.append(process_time() - start)
    return min(times)


if __name__ == "__main__":
    print(f"{'':30}{'size':>9}{'ms':>9}{f'at {TIMES} times':>12}{'ratio':>7}")
    for name, read, count, make in CASES:
        small, large = make(count), make(TIMES * count)
        first, second = seconds(read, small), seconds(read, large)
        figures = f"{len(small):9}{1000 * first:9.1f}{1000 * second:12.1f}{second / first:7.1f}"
        print(f"{name:30}{figures}", flush=True)
