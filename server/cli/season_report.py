"""What the `season` subcommand prints."""

import json
from collections.abc import Iterable, Sequence

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from eightoff.server.club.club import Club
from eightoff.server.club.views import evening_view
from eightoff.shared.club.ratings import PROVISIONAL_RACES
from eightoff.shared.club.seasons import SCORING, evenings_of
from eightoff.shared.formats.club.results import Season
from eightoff.shared.text import isolated, listed

_FIGURES = ("Place", "Points", "Evenings", "Rating", "Number", "Players", "In class")
_UNLIMITED = 1000  # columns, for a file or a pipe


def print_standings(season: Season, date: str) -> None:
    count = len(season.evenings)
    counting = f", counting each member's best {season.best}" * (0 < season.best < count)
    click.echo(
        f"{isolated(season.name)}, as of {date}: {count} evening{'s' * (count != 1)}{counting}"
    )
    if not season.rows:
        return
    headings = ["Place", "Name", "Points", "Evenings", "Rating"]
    headings += ["Class", "In class"] if season.classes else []
    rows = (
        (
            *(line.place, member.name, f"{line.points:.1f}", line.evenings),
            f"{rating.value}{'?' if rating.provisional else ' '}",
            *(member.class_name, line.class_place or ""),
        )[: len(headings)]
        for member, line, rating in season.rows
    )
    _print_table(headings, rows)
    if any(row.rating.provisional for row in season.rows):
        click.echo(f"A rating with ? is provisional: it rests on under {PROVISIONAL_RACES} races.")
    click.echo(click.wrap_text(SCORING.text))


def print_list(club: Club) -> None:
    ledger = club.ledger()
    if ledger.seasons:
        seasons = (
            (name, len(evenings_of(ledger, name)), f"the best {best}" if best else "all")
            for name, best in ledger.seasons.items()
        )
        _print_table(("Season", "Evenings", "That count"), seasons)
    else:
        click.echo("There are no seasons.")
    if club.evenings:
        tournaments = (
            (
                *(one.number, record.code, one.date, one.title, one.players, listed(one.winners)),
                one.season + " (once it is over)" * bool(one.season and not record.evening.over),
            )
            for record in club.latest_first()
            for one in [evening_view(club, record)]
        )
        _print_table(
            ("Number", "Room", "Date", "Title", "Players", "Winner", "Season"), tournaments
        )
    else:
        click.echo("There are no tournaments.")


def print_list_as_json(club: Club) -> None:
    ledger = club.ledger()
    seasons = [
        {"name": name, "evenings": len(evenings_of(ledger, name)), "best": best}
        for name, best in ledger.seasons.items()
    ]
    tournaments = [
        {"number": one.number, "code": record.code, "date": one.date, "title": one.title}
        | {"players": one.players, "winners": one.winners, "season": one.season or None}
        | {"over": record.evening.over}
        for record in club.latest_first()
        for one in [evening_view(club, record)]
    ]
    document = {"seasons": seasons, "tournaments": tournaments}
    click.echo(json.dumps(document, ensure_ascii=False, indent=2))


def _print_table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """A long name goes on in the next line, and is never cut."""
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(
            heading, justify="right" if heading in _FIGURES else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(isolated(str(cell))) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = _UNLIMITED
    console.print("", table, "")
