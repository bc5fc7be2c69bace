"""The formats, by the name that a plan gives."""

from eightoff.shared.errors import InputError
from eightoff.shared.text import excerpt
from eightoff.shared.tournament.book import Book, Outcome
from eightoff.shared.tournament.formats import knockout, series
from eightoff.shared.tournament.formats.format import Format
from eightoff.shared.tournament.values import Plan

FORMATS: dict[str, Format] = {
    "series": series.Series(),
    "knockout": knockout.Knockout(),
}


def format_of(plan: Plan) -> Format:
    if plan.format not in FORMATS:
        raise InputError("There is no format “{name}”.", name=excerpt(plan.format))
    return FORMATS[plan.format]


def outcome_of(book: Book) -> Outcome:
    outcome = format_of(book.plan).outcome(book)
    return outcome._replace(next=None) if any(book.in_force("finish")) else outcome
