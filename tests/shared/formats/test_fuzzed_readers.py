"""Any input gives a result or an `InputError`, and odd dress does not change the result."""

import csv
import io
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st

from eightoff.shared.engine.boards import format_board, parse_board
from eightoff.shared.engine.deals import MAX_DEAL, deal, parse_deal_number
from eightoff.shared.engine.moves import MOVES
from eightoff.shared.engine.notation import parse_move
from eightoff.shared.errors import InputError
from eightoff.shared.formats.entrants.reading import Choices, read_list
from eightoff.shared.formats.entrants.tables import read_sheets
from eightoff.shared.formats.movelists import parse_move_list, replay
from eightoff.shared.text import LONGEST_NAME, clean, name_key, printable
from tests.shared.formats.workbooks import workbook, zipped

DEALS = st.integers(1, MAX_DEAL)
LINE_ENDS = st.sampled_from(["\n", "\r\n", "\r"])
ANY_MOVE = st.sampled_from([move for moves in MOVES for move in moves])
PEOPLE = ["Søren Bæk", "Åse Møller", "Jørgen Kjær", "Antal", "Renée O'Neil", "Jan van der berg"]
CELLS = [
    *("", "", "Name", "Navn", "Surname", "Vorname", "Club", "Status", "No", "Total", "Hold A"),
    *("Bo", "bo", "Bo Berg", "Berg, Bo", "Berg", "Afbud", "Afbud: Bo, Cy", "Bo (afbud)", "Mvh"),
    *(
        "1",
        "1. ",
        "- ",
        "a@b.dk",
        "Bo <a@b.dk>",
        "Husk at tage mad med.",
        "Player 1",
        "²",
        "x" * 41,
    ),
    *("\u200d", "\u200d a@b.dk", "~ ~", '"', ":", "{0}", "Bo, Ann og Per", "Hej", "sep=", "> "),
]
TABLES = st.lists(st.lists(st.sampled_from(CELLS) | st.text(max_size=3), max_size=4), max_size=8)
KEYS = st.frozensets(st.sampled_from(["1", "2", "3", "2.1", "commas", "sheet2"]), max_size=3)
CHOICES = st.builds(
    Choices, st.sampled_from(["", "", "", "1", "2+1", "1,2", "Bo", "+"]), KEYS, KEYS
)


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=30).map("".join)


def outcome(read, *given):
    """The result, or None after a refusal that is fit to print."""
    try:
        return read(*given)
    except InputError as error:
        said = str(error)
    assert said == printable(said) != ""
    return None


def check_list(data, choices):
    if reading := outcome(lambda: read_list(read_sheets(data), choices)):
        # All that a room asks of its names.
        assert all(name_key(name) and clean(name) == name for name in reading.names)
        assert all(len(name) <= LONGEST_NAME for name in reading.names)
        assert len(set(map(name_key, reading.names))) == len(reading.names)
        assert all(one.entered or one.left_out for one in reading.rows)


@given(DEALS, st.integers(0, 250), st.integers(0, 9), made_of("FC:", "Founds:", "H-", "\n", " 7S"))
def test_a_damaged_board(number, at, lost, added):
    text = format_board(deal(number))
    if position := outcome(parse_board, text[:at] + added + text[at + lost :]):
        assert parse_board(format_board(position)) == position


@given(DEALS, LINE_ENDS, st.sampled_from(["  ", "\t", ", ", "\xa0"]), st.booleans())
def test_a_board_in_odd_dress(number, line_end, space, lower):
    text = format_board(deal(number)).replace(" ", space).replace("\n", line_end).replace("T", "10")
    assert parse_board(text.lower() if lower else text) == deal(number)


@given(made_of("#", "ms", " ", "1", "000", ".", ",", "²", "٣", "-"))
def test_any_deal_number(text):
    number = outcome(parse_deal_number, text)
    assert number is None or 1 <= number <= MAX_DEAL


@given(DEALS, st.sampled_from(["", "#", "ms", " # MS "]), st.sampled_from(["", *".,' \xa0"]))
def test_a_deal_number_in_odd_dress(number, prefix, grouping):
    assert parse_deal_number(prefix + f"{number:,}".replace(",", grouping)) == number


@given(made_of("7S", "10", "♥", "-", "up", "e", "3", " "))
def test_any_move(text):
    move = outcome(parse_move, text)
    assert move is None or parse_move(str(move)) == move


@settings(max_examples=300)
@given(
    made_of(
        *("Move a card from ", "Move 3 cards from ", "stack 0", "freecell 7", " to ", "\n", " "),
        *("the foundations", "-=-=\n", "====", "8e ", "12v2 ", "h1", "3D-e ", '"moves":[', "]"),
    )
)
def test_any_move_list(text):
    if listed := outcome(parse_move_list, text):
        end, played, error = replay(deal(1), listed)
        assert (deal(1).play(*played), len(played) == len(listed)) == (end, error is None)


@given(
    st.lists(ANY_MOVE, max_size=20),
    st.sampled_from([" ", ", ", ";", "\t", "\r\n", " # so\n"]),
    st.sampled_from(["-", " - ", "–"]),
)
def test_a_move_list_in_odd_dress(moves, between, dash):
    assert parse_move_list(between.join(map(str, moves)).replace("-", dash).lower()) == moves


@settings(max_examples=500)
@given(TABLES, st.sampled_from([",", ", ", ";", "\t", "|", "   "]), CHOICES)
def test_any_text_as_a_list(rows, separator, choices):
    check_list("\n".join(map(separator.join, rows)).encode(), choices)


@given(st.binary(max_size=200))
def test_any_bytes_as_a_list(data):
    check_list(data, Choices())


@settings(max_examples=60)
@given(st.data(), st.binary(max_size=3) | st.sampled_from([b"-1", b"9" * 30, b"<row/>"]), CHOICES)
def test_a_damaged_workbook(data, added, choices):
    whole = workbook([["Name", "Status"], ["Bo", 1.5], ["Ib", "Afbud"]], [["Cy"]])
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = data.draw(st.sampled_from([name for name in parts if "sheet" in name or "book" in name]))
    at = data.draw(st.integers(0, len(parts[name])))
    parts[name] = parts[name][:at] + added + parts[name][at:]
    check_list(zipped(parts), choices)


@given(
    st.permutations(PEOPLE),
    st.sampled_from(",;\t"),
    LINE_ENDS,
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "xlsx"]),
    st.sampled_from([[], [["Juleturnering 2026"], []]]),
    st.permutations(range(3)),
)
def test_a_list_in_odd_dress(people, separator, line_end, quoting, encoding, title, order):
    table = [["Klub", "NAVN ", "Status"], ["Øst", "Ib Holm", "Afbud"]]
    table += [["Vest", f" {name}", "Tilmeldt"] for name in people]
    rows = title + [[row[index] for index in order] for row in table]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    data = workbook(rows) if encoding == "xlsx" else text.getvalue().encode(encoding)
    assert read_list(read_sheets(data), Choices()).names == people
