"""A series, and then a final for its best few."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import Book, Outcome, Played, results_of, to_be_played
from eightoff.shared.tournament.formats.format import MOST_RACE_OFFS, Cell, Column, Setting, numbers
from eightoff.shared.tournament.formats.series import Series
from eightoff.shared.tournament.values import Plan, Round, StandingsRow, Tournament


class _Cut(NamedTuple):
    """Where the final's places run out."""

    through: list[int]
    tied: list[int]  # for the places that are left; nobody, unless they are too many
    places_open: int

    @property
    def by_the_list(self) -> list[int]:
        return self.through + self.tied[: self.places_open]

    def calls_for_a_race_off(self, rounds: Sequence[Round], race_offs: Sequence[Round]) -> bool:
        """Not among those who are level only by not having turned up."""
        tried = [one for one in race_offs if set(self.tied) <= set(one.players)]
        results = (result for one in tried[-1:] or rounds for heat in one.heats for result in heat)
        turned_up = any(result.place and result.player in self.tied for result in results)
        return turned_up and len(tried) < MOST_RACE_OFFS


def _cut_through(rows: Sequence[StandingsRow], finalists: int, race_offs: Sequence[Round]) -> _Cut:
    results = [{r.player: r.place or inf for r in one.heats[0]} for one in race_offs]
    keys = {
        row.player: (row.place, [places.get(row.player, inf) for places in results])
        for row in rows
        if row.state == "in"
    }
    order = sorted(keys, key=keys.__getitem__)
    if len(order) <= finalists or keys[order[finalists - 1]] != keys[order[finalists]]:
        return _Cut(order[:finalists], tied=[], places_open=0)
    tied = [player for player in order if keys[player] == keys[order[finalists]]]
    through = order[: order.index(tied[0])]
    return _Cut(through, tied, places_open=finalists - len(through))


def _race_off(book: Book, index: int, number: int, places_open: int) -> Round:
    played = book.played[index]
    heat = played.heats[0]
    # One who is disqualified later on has still kept the others out of the final.
    ranks = book.rank(played, heat, book.gone("disqualify", before=index + 1))
    sharing = Counter(ranks.values())
    through = [p for p, place in ranks.items() if place - 1 + sharing[place] <= places_open]
    results = results_of(book, played, heat, ranks, through)
    return Round(number, "race_off", (results,), race=played.race, deal=played.deal)


class SeriesThenFinal(Series):
    """The final decides the first places, and the series the rest."""

    name = Phrase("Series and final")
    summary = Phrase("Everyone races every round. Those with fewest points meet in a final.")
    scoring = Phrase(
        "A place gives that many points, and the lowest totals reach the final. "
        "The final decides their places, and the totals decide the rest."
    )

    def outcome(self, book: Book) -> Outcome:
        """A race does not count once a correction has changed who should have been in it."""
        series = super().outcome(book)
        if series.next:
            return series
        last = len(series.played)
        race_offs: list[Round] = []
        for index, played in book.not_void():
            if played.kind == "round":
                continue
            cut, drawn = self._cut(book, index, race_offs), set(played.heats[0])
            if played.kind == "final" and drawn == set(cut.by_the_list):
                so_far = series._replace(played=(*series.played, *race_offs))
                return _with_final(book, so_far, played, last + 1)
            if played.kind == "race_off" and drawn == set(cut.tied):
                race_offs.append(_race_off(book, index, last, cut.places_open))
        cut = self._cut(book, len(book.played), race_offs)
        lacks_devices = book.plan.in_turns and len(cut.tied) > book.plan.heat_size
        if cut.calls_for_a_race_off(series.played, race_offs) and not lacks_devices:
            finalists, coming = cut.through, to_be_played(last, "race_off", [cut.tied])
        else:
            finalists, coming = cut.by_the_list, to_be_played(last + 1, "final", [cut.by_the_list])
        rows = tuple(
            replace(row, reached=last + 1) if row.player in finalists else row
            for row in series.standings
        )
        return Outcome(rows, (*series.played, *race_offs), coming)

    def _cut(self, book: Book, index: int, race_offs: Sequence[Round]) -> _Cut:
        """For the race with this index. Who came or went after it changes nothing."""
        then = tuple(
            c
            for c in book.corrections
            if c.after <= index or c.kind not in ("add", "withdraw", "disqualify")
        )
        rows = super().outcome(replace(book, corrections=then)).standings
        return _cut_through(rows, self.finalists(book.plan), race_offs)

    def going_to_the_final(self, tournament: Tournament) -> list[int]:
        rows, coming = tournament.standings, tournament.next
        if coming and coming.kind == "round":
            placed = [row for row in rows if row.place]
            return _cut_through(placed, self.finalists(tournament.plan), ()).through
        return [row.player for row in rows if coming and row.reached and row.state == "in"]

    def finalists(self, plan: Plan) -> int:
        return min(plan.finalists, plan.heat_size) if plan.in_turns else plan.finalists

    def settings(self, plan: Plan) -> list[Setting]:
        most = plan.heat_size if plan.in_turns else 64
        counts = numbers(*(n for n in (2, 3, 4, 5, 6, 8, 10, plan.finalists) if n <= most))
        return [*super().settings(plan), Setting("finalists", Phrase("In the final"), counts)]

    def columns(self, tournament: Tournament) -> list[Column]:
        finals = (one for one in tournament.played if one.kind == "final")
        places = {result.player: result.place for one in finals for result in one.heats[0]}
        cells = [Cell(places.get(row.player)) for row in tournament.standings]
        columns = super().columns(tournament)
        if places:
            columns.append(Column("stage", Phrase("Final"), Phrase("Final"), cells))
        return columns

    def figures(self, row: StandingsRow) -> dict[str, object]:
        return super().figures(row) | {"finalist": bool(row.reached)}


def _with_final(book: Book, series: Outcome, final: Played, number: int) -> Outcome:
    heat = final.heats[0]
    ranks = book.rank(final, heat, book.disqualified)
    keys = {
        row.player: (row.player not in heat, ranks.get(row.player, inf), row.place)
        for row in series.standings
        if row.place
    }
    places = shared_places(keys)
    rows = [
        replace(row, place=places.get(row.player), reached=number if row.player in heat else 0)
        for row in series.standings
    ]
    rows.sort(key=lambda row: row.place or inf)
    results = results_of(book, final, heat, ranks, [p for p in ranks if places.get(p) == 1])
    played = Round(number, "final", (results,), (), final.race, final.deal)
    return Outcome(tuple(rows), (*series.played, played), None)
