"""What the `season` subcommand prints."""

import json

import click

from eightoff.server.cli.clubs.tables import print_table
from eightoff.server.club.club import Club
from eightoff.server.club.views import evening_view
from eightoff.shared.club.ratings import PROVISIONAL_RACES
from eightoff.shared.club.seasons import SCORING, evenings_of
from eightoff.shared.formats.club.columns import pick, season_columns
from eightoff.shared.formats.club.results import Season
from eightoff.shared.i18n.language import language
from eightoff.shared.text import isolated, listed, nth_that_day
from eightoff.shared.tournament.formats.format import Column

_ENGLISH = language("en")


def print_standings(season: Season, date: str) -> None:
    count = len(season.evenings)
    evenings = "1 evening" if count == 1 else f"{count} evenings"
    if 0 < season.best < count:
        evenings += f", counting each member's best {season.best}"
    click.echo(f"{isolated(season.name)}, as of {date}: {evenings}")
    if not season.rows:
        return
    every = season_columns(season.rows, _ENGLISH)
    columns = pick(every, "place", "name", "total", "figure", "rating")
    if season.classes:
        columns += pick(every, "class", "class_place")
    print_table(
        [_heading(column) for column in columns],
        ([_text(column, at) for column in columns] for at in range(len(season.rows))),
        left=[_heading(column) for column in pick(every, "name", "class")],
    )
    if any(row.rating.provisional for row in season.by_rating):
        click.echo(f"A rating with ? is provisional: it rests on under {PROVISIONAL_RACES} races.")
    click.echo(click.wrap_text(SCORING.text))


def _heading(column: Column) -> str:
    return _ENGLISH.say(column.brief if column.role == "class_place" else column.heading)


def _text(column: Column, row: int) -> str:
    text = column.text(row, _ENGLISH)
    if column.role == "rating" and not text.endswith("?"):
        return text + " "  # so that the digits line up
    return text


def print_list(club: Club) -> None:
    ledger = club.ledger()
    if ledger.seasons:
        seasons = (
            (name, len(evenings_of(ledger, name)), f"the best {best}" if best else "all")
            for name, best in ledger.seasons.items()
        )
        print_table(("Season", "Evenings", "That count"), seasons, left=("Season", "That count"))
    else:
        click.echo("There are no seasons.")
    if club.evenings:
        tournaments = []
        for record in club.latest_first():
            one = evening_view(club, record)
            season, winners = one.season, listed(one.winners)
            if season and not record.evening.over:
                season += " (once it is over)"
            day = nth_that_day(one.date, one.nth)
            tournaments.append(
                (one.number, record.code, day, one.title, one.players, winners, season)
            )
        headings = ("Number", "Room", "Date", "Title", "Players", "Winner", "Season")
        print_table(headings, tournaments, left=("Room", "Date", "Title", "Winner", "Season"))
    else:
        click.echo("There are no tournaments.")


def print_list_as_json(club: Club) -> None:
    ledger = club.ledger()
    seasons = [
        {"name": name, "evenings": len(evenings_of(ledger, name)), "best": best}
        for name, best in ledger.seasons.items()
    ]
    tournaments = []
    for record in club.latest_first():
        evening = evening_view(club, record)
        tournaments.append(
            {
                "number": evening.number,
                "code": record.code,
                "date": evening.date,
                "title": evening.title,
                "players": evening.players,
                "winners": evening.winners,
                "season": evening.season or None,
                "over": record.evening.over,
            }
        )
    document = {"seasons": seasons, "tournaments": tournaments}
    click.echo(json.dumps(document, ensure_ascii=False, indent=2))
