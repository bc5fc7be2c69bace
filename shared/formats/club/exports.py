"""A season as files: for a spreadsheet, for a program and for a printer."""

import json

from eightoff.shared.formats import spreadsheets
from eightoff.shared.formats.club.pages import printable
from eightoff.shared.formats.club.results import Row, Season
from eightoff.shared.i18n.language import language

JSON_FORMAT, JSON_VERSION = "eightoff-season", 1


def as_csv(season: Season, date: str, code: str = "en") -> bytes:
    """Evenings that are left out have a column, since Excel reads (25) as minus 25."""
    words = language(code)
    tr, labels = words.tr, {one.number: f"#{at}" for at, one in enumerate(season.evenings, 1)}
    headings = [
        *(tr("Place"), tr("Name"), tr("Points"), tr("Evenings"), tr("Class")),
        *(tr("Place in class"), tr("Rating"), tr("Status"), tr("Season"), tr("Date")),
        tr("Discarded evenings"),
        *(f"{labels[one.number]} {one.date} {one.title}".strip() for one in season.evenings),
    ]
    lines = (
        [
            *(line.place, member.name, line.points, line.evenings, member.class_name),
            *(line.class_place, rating.value, tr("Provisional rating") * rating.provisional),
            *(season.name, date, " ".join(labels[n] for n in labels if n in line.left_out)),
            *(line.scores[n].points if n in line.scores else None for n in labels),
        ]
        for member, line, rating in season.rows
    )
    return spreadsheets.as_csv([headings, *lines], words)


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


def _standing(row: Row) -> dict[str, object]:
    member, line, rating = row
    return {
        "name": member.name,
        "place": line.place,
        "points": line.points,
        "evenings": line.evenings,
        "rating": rating.value,
        "provisional": rating.provisional,
        "races": rating.races,
        "member": member.id,
        "removed": member.removed,
        "class": member.class_name or None,
        "class_place": line.class_place,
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
    return (printable if name.lower().endswith((".html", ".htm")) else as_csv)(season, date, code)
