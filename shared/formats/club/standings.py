"""How everyone stands after an evening: as a mail, as one sheet, and in the evening's export."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eightoff.shared.club.ledger import Ledger
from eightoff.shared.club.seasons import evenings_of, table_of
from eightoff.shared.formats import spreadsheets
from eightoff.shared.formats.club.columns import pick, season_columns
from eightoff.shared.formats.club.results import SeasonRow, rows_of
from eightoff.shared.i18n.language import Language, Phrase, counted, language
from eightoff.shared.race import sharing
from eightoff.shared.text import listed
from eightoff.shared.tournament.formats.format import Column, Role
from eightoff.shared.tournament.summary import FinalPlace, in_class


class EveningResult(NamedTuple):
    """Who came where."""

    title: str
    date: str
    places: Sequence[FinalPlace]
    nth: int = 1  # of the club's evenings on that date
    rules: Sequence[Phrase] = ()  # that explain the points, if the places come with any


class SeasonTable(NamedTuple):
    """A season's table by itself, without the ratings and each evening's points."""

    name: str
    best: int
    evenings: int
    rows: list[SeasonRow]
    complete: bool = True  # or else it has only those who raced in one evening

    @property
    def about(self) -> list[Phrase]:
        said = [counted("After {count} evening", "After {count} evenings", self.evenings)]
        if 0 < self.best < self.evenings:
            said.append(counted("The best evening counts", "The best {count} count", self.best))
        said.append(Phrase("Most points wins"))
        return said if self.complete else [*said, Phrase("Only this evening's players are shown")]

    @property
    def class_places(self) -> list[Phrase | None]:
        return [in_class(row.line.class_place, row.member.class_name) for row in self.rows]

    def columns(self, words: Language, *more: Role) -> list[Column]:
        return pick(season_columns(self.rows, words), "place", "name", "total", "figure", *more)


def table_with(ledger: Ledger, evening: int, *, complete: bool = True) -> SeasonTable | None:
    """That of the season which this evening counts towards, once it does."""
    season = next((one.season for one in ledger.evenings if one.number == evening), None)
    if season is None:
        return None
    lines = (line for line in table_of(ledger, season) if complete or evening in line.scores)
    rows = rows_of(lines, {member.id: member for member in ledger.members})
    count = len(evenings_of(ledger, season))
    return SeasonTable(season, ledger.seasons[season], count, rows, complete)


def as_text(evening: EveningResult | None, table: SeasonTable | None, code: str) -> str:
    """Nothing in it is lined up with spaces, since a mail is shown in any font."""
    words = language(code)
    parts = [evening and _evening_lines(evening, words), table and _season_lines(table, words)]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _evening_lines(evening: EveningResult, words: Language) -> Iterator[str]:
    day = words.evening_date(evening.date, evening.nth)
    yield listed([evening.title or words.tr("Tournament"), day], " · ")
    yield from map(words.say, evening.rules)
    yield ""
    for one in evening.places:
        yield words.say(sharing.place_line(one.place, one.name, *one.facts))


def _season_lines(table: SeasonTable, words: Language) -> Iterator[str]:
    yield words.tr("Season: {name}", name=table.name)
    yield " · ".join(map(words.say, table.about))
    yield ""
    (totals,) = pick(table.columns(words), "total")
    class_places = table.class_places
    for at, (member, line, *_) in enumerate(table.rows):
        facts = (
            Phrase("{points} points", {"points": totals.text(at, words)}),
            counted("{count} evening", "{count} evenings", line.evenings),
            class_places[at],
        )
        yield words.say(sharing.place_line(line.place, member.name, *facts))


def as_csv(table: SeasonTable, code: str) -> bytes:
    words = language(code)
    shown = table.columns(words, "class", "class_place")
    columns = [[words.say(one.heading), *(cell.value for cell in one.cells)] for one in shown]
    columns.append([words.tr("Season"), *[table.name] * len(table.rows)])
    return spreadsheets.as_csv(zip(*columns, strict=True), words)


def as_data(table: SeasonTable) -> dict[str, object]:
    """For JSON."""
    standings = [standing_of(row) for row in table.rows]
    return {
        "best": table.best,
        "evenings": table.evenings,
        "complete": table.complete,
        "standings": standings,
    }


def standing_of(row: SeasonRow) -> dict[str, object]:
    return {
        "name": row.member.name,
        "place": row.line.place,
        "points": row.line.points,
        "evenings": row.line.evenings,
        "member": row.member.id,
        "removed": row.member.removed,
        "class": row.member.class_name or None,
        "class_place": row.line.class_place,
    }
