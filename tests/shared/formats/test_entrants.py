import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest

from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants.tables import MAX_LIST_SIZE
from tests.bench import readers as bench
from tests.entrant_lists import read_entrants, reading
from tests.shared.formats.workbooks import workbook, zipped
from tests.support import DATA

NAMES = ["Åse Holm", "Bo Berg", "Cy Lund"]
EXPECTED = json.loads((DATA / "lists" / "expected.json").read_bytes())


def filled_in(template):
    return template.format(*NAMES).encode()


@pytest.mark.parametrize(
    "template",
    [
        "{}\n{}\n{}",
        "\r  {} \r\r\t{}\r{},\r",
        "1. {}\n2) {}\n3 - {}\n4.\n",
        "Friday\n1 {}\n2 {}\n3 {}\n",
        "1.\t{}\n2.\t{}\n3.\t{}\n",
        "Coming tonight:\n• {}\n- {}\n* {}\n",
        "Autumn tournament\n\n{}\n{}\n{}\n\nRemember to bring a laptop\n",
        "Friday\nNAVN :\n{}\n{}\nNavn\n{}\nI alt: 3\n",
        "Players\n\nNo,Name,Club\n1,{},A\n\n2,{},B\n3,{},\n4,,\nTotal,3,\n",
        "Fredag;;\n;;\n;Klubnavn;Fulde navn\n;A, B;{}\n;C;{}\n;D;{}\n",
        'sep=;\nSpiller;Note\n"{}";"a\nb;c"\n{};\n{};\n',
        "Username\tTeam name\tPlayer\na\tx\t{}\nb\tx\t{}\nc\ty\t{}\n",
        "Player,Name\n1,{}\n2,{}\nPlayer,Name\n3,{}\n",
        "Efternavn;Fornavn;Mellemnavn\nHolm;Åse;\nBerg;Bo;\nLund;Cy;\n",
        "Name,Surname\nÅse,Holm\nBo,Berg\nCy,Lund\n",
        "Timestamp,What is your name?,Pizza?\n1/2/2026 9:00,{},Ham\n,{},Ham\n,{},Egg\n",
        "ID;Mail;Navn;Dit navn\n1;anonym;;{}\n2;anonym;;{}\n3;anonym;;{}\n",
        "1,{},a@b.dk,yes\n2,{},b@b.dk,no\n3,{},,no\n",
        "{},No\n{},No\n{},Yes\n",
        "{}, a@b.dk\n{}\n{}\n",
        "Who,Club\n{},A\n{},B\n{},A\n",
        "```csv\n| Name | Club |\n|---|---|\n| {} | A |\n| {} | B |\n| {} | C |\n```\n",
        "{},No\n{},Yes\n{},Yes\n",
        "Deltagerliste\n{}\n{}\n{}\n",
        "Navn;Klub\n{};A\n{};B\n\nNavn;Klub;Tlf\n{};A;1\n",
        "Name,Paid\n{},50\n{},50\n{},0\nSum,100\nPrices include pizza and drinks.\n",
        "Team name\n{}\n{}\n{}\n",
        'Name,Club\n{},"Odd\n{},B\n{},C\n',
    ],
)
def test_layouts(template):
    assert read_entrants(filled_in(template)) == NAMES


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings(encoding):
    assert read_entrants("\r\n".join(["Navn", *NAMES]).encode(encoding)) == NAMES


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_stray_nul_anywhere_in_a_short_list_changes_no_name(encoding):
    text = "Søren Kjær\r\nÅse Holm\r\nBo Berg\r\n"
    for place in range(len(text) + 1):
        data = f"{text[:place]}\0{text[place:]}".encode(encoding)
        assert read_entrants(data) == ["Søren Kjær", "Åse Holm", "Bo Berg"], place


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("row", ["{:\0<24}\r\n", "{:\0<24};Odense\0\0\n"])
def test_cells_padded_with_nuls_to_a_fixed_width(row, encoding):
    assert read_entrants("".join(map(row.format, ["Navn", *NAMES])).encode(encoding)) == NAMES


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("names", [NAMES, ["Łucja Wałęsa", "Bo Berg"], ["Иван", "Ольга"]])
def test_an_encoding_that_no_editor_or_spreadsheet_saves_is_refused(names, encoding):
    with pytest.raises(InputError, match=r"save the list as \.xlsx or CSV"):
        read_entrants("\r\n".join(names).encode(encoding))


@pytest.mark.parametrize(
    "names",
    [
        ["<script>", "=1+1", "007", "Nan", "李雷", "50 Cent", "Player", '"Ace" Bo', "Sum"],
        ["Åse Holm, Odense", "Bo Berg", "Cy Lund, Jr.", "Di", "Al", "Ea", "Fi"],
        ["Bo, Odense", "Zed, Vejle", "Al", "Di", "Ea"],
        ["Bo", "The king of cards", "Junior", "Cy"],
        ["Bo", "KH", "VH", "Cy"],
        ["Team A", "Team B", "Team Rocket"],
        ["Hei Wong", "Sum Lee", "Antal Kovács", "Total Eclipse", "Tak Lam", "Best", "Antal"],
        ["maria de los santos garcia", "Bo", "Juan de la cruz y lopez", "Martin Luther King Jr."],
        ["Per Hold", "Will Page", "An Nguyen", "Minh To", "Kan Ye", "Ole Kommer", "Nina No"],
        ["Player 1", "Player 2"],
        ["007", "42"],
        ["Bo: captain", "Al", "Cy: late"],
        ["Anna Liste", "Bo Cup", "Cy|x", "Jan van der berg"],
    ],
)
def test_names_stay_as_typed(names):
    assert read_entrants("\n".join(names).encode()) == names


def test_a_gap_makes_neither_a_header_nor_a_note():
    data = b"Bo\nAl\n\nPlayer\n\nJan van der berg"
    assert read_entrants(data) == ["Bo", "Al", "Player", "Jan van der berg"]


def test_a_bullet_makes_no_header():
    assert read_entrants(b"- Player\n- Bo") == ["Player", "Bo"]


def test_exported_standings_lose_their_formula_guards():
    data = b"Place,Name,Points\n1,'=1+1,1\n2,'t Hooft,2\n3,'- Bo,3\n"
    assert read_entrants(data) == ["=1+1", "'t Hooft", "- Bo"]


def test_the_first_sheet_with_names_is_read():
    entrants = [["Friday"], [], [None, "Nr", "Navn"], [None, 1, "Åse"], [None, 2, 42.0]]
    assert read_entrants(workbook([["Read me"]], entrants, [["Name"], ["Bo"]])) == ["Åse", "42"]


def test_a_formula_gives_its_saved_value():
    with zipfile.ZipFile(io.BytesIO(workbook([["Name"], ["=6*7"]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet2.xml"
    parts[sheet] = parts[sheet].replace(b"<v />", b"<v></v>").replace(b"<v>", b"<v>42")
    assert read_entrants(zipped(parts)) == ["42"]


@pytest.mark.parametrize("column", ["2", " SPILLER: "])
def test_a_column_can_be_chosen(column):
    assert read_entrants(filled_in("Navn,Spiller\na,{}\nb,{}\nc,{}"), column=column) == NAMES


def test_a_missing_column_lists_the_others():
    with pytest.raises(InputError, match="1 “Name”, 2 “Club”"):
        read_entrants(b"Name,Club\nBo,A", column="3")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Cup\nName,Player\nBo,Cy\n", "Row 2: .*1 “Name”, 2 “Player”"),
        (b"Bo,Odense\nCy,Vejle\n", "Row 1: .*1 “Bo”, 2 “Odense”"),
        (b"".join(b"P%d\n" % number for number in range(257)), "Row 257: .* 256"),
        (b"Bo\n" * 6000, "more than 5000 rows"),
        (b" \n", "no names"),
        (b"Name,Club\n", "no names"),
        (b"Nr,Club,Paid\n1,Odense,50\n", "no names"),
        (b"Name,Pizza\n,Ham\n,Egg\n", "no names in a column “Name”"),
        (b"x" * (MAX_LIST_SIZE + 1), "2 MB"),
        (zipped({"xl/workbook.xml": bytes(11 * 2**20)}), "when unpacked"),
        (bench.workbook(bench.SHARING_ROW * 300, shared="x" * 400), "when unpacked"),
        (zipped({"content.xml": ""}), ".xlsx or CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xlsx or CSV"),
        (b"%PDF-1.7\n", ".xlsx or CSV"),
        (bytes(range(256)), ".xlsx or CSV"),
        (workbook([["Bo"]])[:-99], "damaged"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        read_entrants(data)


@pytest.mark.parametrize("file", EXPECTED)
def test_lists_as_organisers_save_them(file):
    assert read_entrants((DATA / "lists" / file).read_bytes()) == EXPECTED[file]


def test_cells_are_read_wherever_they_lie():
    book = openpyxl.Workbook()
    book.active["XFD1"], book.active["XFD2"], book.active["XFD1048576"] = "Name", "Bo", "Cy"
    book.save(saved := io.BytesIO())
    assert read_entrants(saved.getvalue()) == ["Bo", "Cy"]


def test_an_xls_file_whose_sectors_form_a_ring_is_refused():
    data = bytearray((DATA / "workbooks" / "club.xls").read_bytes())
    chain = 512 * (int.from_bytes(data[60:64], "little") + 1)  # where the short sectors are linked
    data[chain + 4 : chain + 8] = bytes(4)
    with pytest.raises(InputError, match="damaged"):
        read_entrants(bytes(data))


def test_a_date_above_a_sheets_names_is_a_title():
    assert read_entrants(workbook([[date(2026, 12, 4)], [], ["Bo"], ["Cy"]])) == ["Bo", "Cy"]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_as_libreoffice_saves_it(kind):
    found = reading((DATA / "workbooks" / f"club.{kind}").read_bytes())
    assert found.names == ["Søren Bæk", "Åse Møller", "42"]
    assert [(one.key, str(one.left_out)) for one in found.rows if one.left_out] == [
        ("sheet2", "Another sheet"),
        ("1", "Above the header"),
        ("3", "The header"),
        ("5", "Struck through"),
        ("7", "Not playing: “Afbud”"),
    ]


@pytest.mark.parametrize(
    "data",
    [
        bench.workbook(bench.cells((row, 16384) for row in range(1, 1000)), shared="Bo"),
        bench.workbook(bench.LAST_ROW, sheets=10),
        bench.ods(bench.REPEATED_ROW * 50),
    ],
    ids=["far right", "far down", "repeated"],
)
def test_a_small_workbook_that_stands_for_millions_of_cells_is_refused(data):
    with pytest.raises(InputError, match="when unpacked"):
        read_entrants(data)
