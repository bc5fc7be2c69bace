"""A season as files: for a spreadsheet, for a program and for a printer."""

import json

from eightoff.shared.formats import spreadsheets
from eightoff.shared.formats.club.columns import season_columns
from eightoff.shared.formats.club.pages import printable
from eightoff.shared.formats.club.results import Season, SeasonRow
from eightoff.shared.formats.club.standings import standing_of
from eightoff.shared.i18n.language import language

JSON_FORMAT, JSON_VERSION = "eightoff-season", 1


def as_csv(season: Season, date: str, code: str = "en") -> bytes:
    words = language(code)
    every = season_columns(
        season.rows, words, evenings=season.evenings, season=season.name, date=date
    )
    columns = [column for column in every if column.role != "races"]
    headings = [f"{words.say(one.heading)} {one.date} {one.title}".strip() for one in columns]
    values = [[cell.value for cell in column.cells] for column in columns]
    return spreadsheets.as_csv([headings, *zip(*values, strict=True)], words)


def as_json(season: Season, date: str) -> bytes:
    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "season": season.name,
        "date": date,
        "best": season.best,
        "evenings": [
            {"number": evening.number, "date": evening.date, "title": evening.title}
            for evening in season.evenings
        ],
        "standings": list(map(_standing, season.rows)),
    }
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _standing(row: SeasonRow) -> dict[str, object]:
    line, rating = row.line, row.rating
    return standing_of(row) | {
        "rating": rating.value,
        "provisional": rating.provisional,
        "races": rating.races,
        "results": [
            {
                "evening": number,
                "place": score.place,
                "players": score.field,
                "points": score.points,
                "counted": number not in line.left_out,
            }
            for number, score in line.scores.items()
        ],
    }


def as_file(name: str, season: Season, date: str, code: str) -> bytes:
    """In the format that the name's ending asks for; CSV if none."""
    if name.lower().endswith(".json"):
        return as_json(season, date)
    if name.lower().endswith((".html", ".htm")):
        return printable(season, date, code)
    return as_csv(season, date, code)
