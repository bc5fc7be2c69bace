"""A ledger's figures joined to its names, as the pages, the files and the command show them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from eightoff.shared.club.ledger import Evening, Ledger, Member
from eightoff.shared.club.ratings import NEWCOMER, Rating, Ratings, long_away, ratings_of
from eightoff.shared.club.seasons import Line, evenings_of, table_of
from eightoff.shared.race.standings import shared_places
from eightoff.shared.text import name_key

_UNRATED = Rating(NEWCOMER, 0)


class SeasonRow(NamedTuple):
    """A member in a season's table."""

    member: Member
    line: Line
    rating: Rating = _UNRATED  # as it is now, whichever the season
    away: bool = False  # for so long that the rating is left out of the lists


def rows_of(lines: Iterable[Line], members: Mapping[int, Member]) -> list[SeasonRow]:
    """Best first, and those who share a place by name. They have no ratings."""
    rows = [SeasonRow(members[line.member], line) for line in lines]
    return sorted(rows, key=lambda row: (row.line.place, name_key(row.member.name)))


def _placed(row: SeasonRow, place: int) -> SeasonRow:
    return row._replace(line=replace(row.line, place=place))


class Season(NamedTuple):
    """A season, with its table."""

    number: int  # in its link
    name: str
    best: int
    evenings: list[Evening]  # in the order played
    rows: list[SeasonRow]  # best first

    @property
    def classes(self) -> dict[str, list[SeasonRow]]:
        """Each class's own table, with the places in that."""
        classes: dict[str, list[SeasonRow]] = {}
        for row in sorted(self.rows, key=lambda row: name_key(row.member.class_name)):
            if place := row.line.class_place:
                classes.setdefault(row.member.class_name, []).append(_placed(row, place))
        return classes

    @property
    def by_rating(self) -> list[SeasonRow]:
        """Those who still come, as the ratings would place them."""
        rows = [row for row in self.rows if not row.away]
        places = shared_places({at: -row.rating.value for at, row in enumerate(rows)})
        return [_placed(rows[at], place) for at, place in places.items()]


class ClubResults:
    """The club's tables and ratings, each worked out when it is first asked for."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.members = {member.id: member for member in ledger.members}
        self._seasons: dict[str, Season] = {}

    @cached_property
    def ratings(self) -> Ratings:
        return ratings_of(self.ledger.evenings)

    def season(self, name: str) -> Season:
        if name not in self._seasons:
            ledger, ratings, away = self.ledger, self.ratings.now, long_away(self.ledger.evenings)
            rows = [
                SeasonRow(member, line, ratings.get(member.id, _UNRATED), member.id in away)
                for member, line, *_ in rows_of(table_of(ledger, name), self.members)
            ]
            number, evenings = ledger.season_numbers[name], evenings_of(ledger, name)
            self._seasons[name] = Season(number, name, ledger.seasons[name], evenings, rows)
        return self._seasons[name]

    def seasons_of(self, member: int) -> list[tuple[Season, Line]]:
        """Those that the member has raced in, the one with the latest evening first."""
        names = dict.fromkeys(evening.season for evening in reversed(self.ledger.evenings))
        seasons = map(self.season, names)
        return [(one, row.line) for one in seasons for row in one.rows if row.member.id == member]

    def ratings_through_time(self, member: int) -> list[tuple[Evening, Rating]]:
        after = self.ratings.after.get(member, {})
        return [(one, after[one.number]) for one in self.ledger.evenings if one.number in after]

    def roll(self) -> list[tuple[str, str, int | None]]:
        """As `members_csv` takes it."""
        values = {member: rating.value for member, rating in self.ratings.now.items()}
        present = (member for member in self.ledger.members if not member.removed)
        return [(member.name, member.class_name, values.get(member.id)) for member in present]
