"""A season's table in the window, beside the same on the page, in the CSV and from the command."""

import csv
import re

import pytest
from msgspec.structs import replace

from eightoff.client.ui.screens.club import seasons
from eightoff.client.ui.toolkit.scrolling import Scroller
from eightoff.client.ui.toolkit.widgets import Label
from eightoff.server.cli.clubs import season_report
from eightoff.shared.club.tally import tally_of
from eightoff.shared.formats.club import exports, pages
from eightoff.shared.formats.club.columns import season_columns
from eightoff.shared.formats.club.results import ClubResults
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.club_messages import MemberView, SeasonView
from eightoff.shared.tournament.formats.format import Cell, Column
from tests.scenarios.club import ClubWorld
from tests.shared.club.ledgers import ledger_of

DATE = "2026-02-01"
# Yrsa and Bo share a place, Cy has an evening discarded, and Solo has raced against nobody.
LEDGER = ledger_of("Cy Yrsa=Bo Di", "Ed Cy", "Solo", best=1, rounds=5)


def in_the_window(ui):
    """Its labels by column, which is known by the edge that they are aligned to."""
    tally = tally_of(LEDGER)
    members = (
        MemberView(one.id, one.name, rating=tally.ratings.get(one.id)) for one in LEDGER.members
    )
    season = SeasonView("Winter", 1, tally.tables["Winter"])
    ui.have_own_server()
    ui.push("club")
    ui.wait()
    session = ui.shell.screen._organiser.session
    session.club = replace(session.club, members=tuple(members), seasons=(season,))
    ui.wait()
    ui.choose("tab", "seasons")
    table = next(widget.box for widget in ui.shell.widgets if isinstance(widget, Scroller))
    columns = {}
    for label in ui.shell.widgets:
        if isinstance(label, Label) and label.box.bottom >= table.y and label.box.x < table.right:
            columns.setdefault(label.box.right, []).append(label.text)
    columns[min(columns)].insert(0, "Place")  # which has no heading
    return {heading.capitalize(): cells for heading, *cells in columns.values()}


def by_heading(rows):
    return {heading: cells for heading, *cells in zip(*rows, strict=True)}


def on_the_page(season):
    """The standings, with each member's rating from the table of those."""
    page = pages.printable(season, DATE).decode()
    tables = []
    for table in re.findall(r"<table.*?</table>", page, re.S):
        rows = (re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row) for row in table.split("<tr")[1:])
        tables.append(
            by_heading([re.sub("<.*?>", "", cell).strip() for cell in row] for row in rows)
        )
    standings, ratings = tables
    marked = (re.sub(r"provisional (\d+)", r"\1?", rating) for rating in ratings["Rating"])
    rating_of = dict(zip(ratings["Name"], marked, strict=True))
    return standings | {
        "Place": standings["No."],
        "Rating": [rating_of[name] for name in standings["Name"]],
    }


def in_the_csv(season):
    table = by_heading(csv.reader(exports.as_csv(season, DATE).decode("utf-8-sig").splitlines()))
    ratings = zip(table["Rating"], table["Status"], strict=True)
    return table | {
        "Points": [f"{float(points):.1f}" for points in table["Points"]],
        "Rating": [f"{rating}?" if provisional else rating for rating, provisional in ratings],
    }


def from_the_command(season, capsys):
    season_report.print_standings(season, DATE)
    table = capsys.readouterr().out.split("\n\n")[1]
    return by_heading(line.split() for line in table.splitlines())


@pytest.fixture(params=["window", "page", "csv", "command"])
def read_table(request, open_window, capsys):
    season = ClubResults(LEDGER).season("Winter")
    readers = {
        "window": lambda: in_the_window(open_window(world=ClubWorld())),
        "page": lambda: on_the_page(season),
        "csv": lambda: in_the_csv(season),
        "command": lambda: from_the_command(season, capsys),
    }
    return readers[request.param]


def test_the_four_displays_agree(read_table):
    table = read_table()
    assert table["Place"] == ["1", "2", "3", "4", "4", "6"]
    assert table["Name"] == ["Cy", "Ed", "Solo", "Bo", "Yrsa", "Di"]
    assert table["Points"] == ["80.0", "66.7", "50.0", "50.0", "50.0", "20.0"]
    assert table["Evenings"] == ["2", "1", "1", "1", "1", "1"]


@pytest.mark.parametrize("read_table", ["page", "csv", "command"], indirect=True)
def test_those_that_have_ratings_agree_on_them(read_table):
    cy, ed, _, bo, yrsa, di = (
        row.rating.value for row in ClubResults(LEDGER).season("Winter").rows
    )
    assert read_table()["Rating"] == [str(cy), f"{ed}?", "1000?", f"{bo}?", f"{yrsa}?", f"{di}?"]


def test_a_new_column_shows_in_all_four(read_table, monkeypatch):
    def with_letters(rows, *given, **options):
        cells = [Cell(len(row.member.name)) for row in rows]
        letters = Column("figure", Phrase("Letters"), Phrase("Letters"), cells)
        return [*season_columns(rows, *given, **options), letters]

    for display in (seasons, pages, exports, season_report):
        monkeypatch.setattr(display, "season_columns", with_letters)
    table = read_table()
    assert table["Letters"] == [str(len(name)) for name in table["Name"]]
