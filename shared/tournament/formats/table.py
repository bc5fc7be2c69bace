"""The formats, by the name that a plan gives."""

from msgspec.structs import replace

from eightoff.shared.errors import InputError
from eightoff.shared.text import excerpt
from eightoff.shared.tournament.book import Book, Outcome
from eightoff.shared.tournament.classes import class_places
from eightoff.shared.tournament.formats import knockout, series, series_final
from eightoff.shared.tournament.formats.format import Format
from eightoff.shared.tournament.merging import as_one, without_doubles
from eightoff.shared.tournament.turns import in_turns
from eightoff.shared.tournament.values import Plan, StandingsRow

FORMATS: dict[str, Format] = {
    "series": series.Series(),
    "knockout": knockout.Knockout(),
    "series-final": series_final.SeriesThenFinal(),
}


def format_of(plan: Plan) -> Format:
    if plan.format not in FORMATS:
        raise InputError("There is no format “{name}”.", name=excerpt(plan.format))
    return FORMATS[plan.format]


def outcome_of(book: Book) -> Outcome:
    kind = format_of(book.plan)

    def decided(book: Book) -> Outcome:
        if kind.eliminates:
            return without_doubles(kind.outcome(book), book.doubles())
        return kind.outcome(as_one(book))

    outcome = in_turns(book, decided) if book.plan.in_turns else decided(book)
    if book.classes or book.guests:
        outcome = outcome._replace(standings=_marked(outcome.standings, book))
    return (
        Outcome(outcome.standings, outcome.played, None)
        if any(book.in_force("finish"))
        else outcome
    )


def _marked(rows: tuple[StandingsRow, ...], book: Book) -> tuple[StandingsRow, ...]:
    places = class_places({row.player: row.place for row in rows}, book.classes)
    return tuple(
        replace(
            row,
            class_name=book.classes.get(row.player, ""),
            class_place=places.get(row.player),
            guest=row.player in book.guests,
        )
        for row in rows
    )
