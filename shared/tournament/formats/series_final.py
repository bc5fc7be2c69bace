"""A series, and then a final for its best few."""

from math import inf

from msgspec.structs import replace

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.standings import shared_places
from eightoff.shared.tournament.book import Book, Outcome, Played, results_of, to_be_played
from eightoff.shared.tournament.formats.format import Cell, Column, Setting, numbers
from eightoff.shared.tournament.formats.series import Series
from eightoff.shared.tournament.values import Plan, Round, Row, Tournament


class SeriesThenFinal(Series):
    """The final decides the first places, and the series the rest."""

    name = Phrase("Series and final")
    summary = Phrase("Everyone races every round. The lowest totals then meet in a final.")
    scoring = Phrase(
        "A place gives that many points, and the lowest totals reach the final. "
        "The final decides their places, and the totals decide the rest."
    )

    def outcome(self, book: Book) -> Outcome:
        """A final does not count once a correction has changed who should have reached it."""
        series = super().outcome(book)
        if series.next:
            return series
        number = len(series.played) + 1
        for index, played in book.not_void():
            if played.kind == "final" and {*played.heats[0]} == {*self._finalists(book, index)}:
                return _with_final(book, series, played, number)
        finalists = self._finalists(book, len(book.played) + 1)
        rows = tuple(replace(r, reached=number * (r.player in finalists)) for r in series.standings)
        return Outcome(rows, series.played, to_be_played(number, "final", [finalists]))

    def _finalists(self, book: Book, index: int) -> list[int]:
        """For the race with this index. Who came or went after it changes nothing."""
        then = tuple(
            c
            for c in book.corrections
            if c.after <= index or c.kind not in ("add", "withdraw", "disqualify")
        )
        rows = super().outcome(replace(book, corrections=then)).standings
        return [row.player for row in rows if row.state == "in"][: self.finalists(book.plan)]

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
        final = Column("stage", Phrase("Final"), Phrase("Final"), cells)
        return super().columns(tournament) + [final] * bool(places)

    def figures(self, row: Row) -> dict[str, object]:
        return super().figures(row) | {"finalist": bool(row.reached)}


def _with_final(book: Book, series: Outcome, final: Played, number: int) -> Outcome:
    heat = final.heats[0]
    ranks = book.rank(final, heat, book.gone("disqualify"))
    keys = {
        row.player: (row.player not in heat, ranks.get(row.player, inf), row.place)
        for row in series.standings
        if row.place
    }
    places = shared_places(keys)
    rows = [
        replace(row, place=places.get(row.player), reached=number * (row.player in heat))
        for row in series.standings
    ]
    rows.sort(key=lambda row: row.place or inf)
    results = results_of(book, final, heat, ranks, [p for p in ranks if places.get(p) == 1])
    played = Round(number, "final", (results,), (), final.race, final.deal)
    return Outcome(tuple(rows), (*series.played, played), None)
