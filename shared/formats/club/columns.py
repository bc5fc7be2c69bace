"""A season's columns, which the window, the page, the CSV and the command pick from and draw."""

from collections.abc import Sequence

from eightoff.shared.club.ledger import Evening
from eightoff.shared.club.seasons import Line
from eightoff.shared.formats.club.results import SeasonRow
from eightoff.shared.i18n.language import Language, Phrase
from eightoff.shared.tournament.formats.format import Cell, Column, Role

POINT_DECIMALS = 1
_BLANK = Cell()


def season_columns(
    rows: Sequence[SeasonRow],
    words: Language,
    *,
    evenings: Sequence[Evening] = (),
    season: str = "",
    date: str = "",
) -> list[Column]:
    """In the order that the CSV has them. A new `figure` shows in every display."""
    members = [row.member for row in rows]
    lines = [row.line for row in rows]
    ratings = [row.rating for row in rows]
    labels = {evening.number: f"#{at}" for at, evening in enumerate(evenings, 1)}
    provisional = Cell(words.tr("Provisional rating"))
    statuses = [provisional if rating.provisional else _BLANK for rating in ratings]
    return [
        _column(
            "place", Phrase("Place"), [Cell(line.place) for line in lines], brief=Phrase("No.")
        ),
        _column("name", Phrase("Name"), [Cell(member.name) for member in members]),
        _column("total", Phrase("Points"), [Cell(line.points) for line in lines], POINT_DECIMALS),
        _column("figure", Phrase("Evenings"), [Cell(line.evenings) for line in lines]),
        _column("class", Phrase("Class"), [Cell(member.class_name) for member in members]),
        _column(
            "class_place",
            Phrase("Place in class"),
            [Cell(line.class_place) for line in lines],
            brief=Phrase("In class"),
        ),
        _column("rating", Phrase("Rating"), [_rating(row) for row in rows]),
        _column("races", Phrase("Races"), [Cell(rating.races) for rating in ratings]),
        _column("detail", Phrase("Status"), statuses),
        _column("detail", Phrase("Season"), [Cell(season)] * len(rows)),
        _column("detail", Phrase("Date"), [Cell(date)] * len(rows)),
        # A spreadsheet gets no brackets around such points, since Excel reads (25) as minus 25.
        _column("detail", Phrase("Discarded evenings"), [_left_out(one, labels) for one in lines]),
        *(_evening(evening, labels[evening.number], lines) for evening in evenings),
    ]


def pick(columns: Sequence[Column], *roles: Role) -> list[Column]:
    """In the order of the roles."""
    return [column for role in roles for column in columns if column.role == role]


def _column(
    role: Role,
    heading: Phrase,
    cells: list[Cell],
    decimals: int | None = None,
    brief: Phrase | None = None,
) -> Column:
    return Column(role, heading, brief or heading, cells, decimals)


def _evening(evening: Evening, label: str, lines: Sequence[Line]) -> Column:
    number, heading = evening.number, Phrase(label)
    cells = [
        Cell(line.scores[number].points, number in line.left_out)
        if number in line.scores
        else _BLANK
        for line in lines
    ]
    return Column(
        "points",
        heading,
        heading,
        cells,
        POINT_DECIMALS,
        date=evening.date,
        title=evening.title,
        nth=evening.nth,
    )


def _rating(row: SeasonRow) -> Cell:
    rating = row.rating
    if row.away:
        return Cell(rating.value, label=Phrase())
    if rating.provisional:
        return Cell(rating.value, label=Phrase("{rating}?", {"rating": rating.value}))
    return Cell(rating.value)


def _left_out(line: Line, labels: dict[int, str]) -> Cell:
    if not line.left_out:
        return _BLANK
    return Cell(" ".join([labels[number] for number in labels if number in line.left_out]))
