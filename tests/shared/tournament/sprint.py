"""The format of the worked example in `docs/technical/architecture.md`: one race decides it all."""

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.tournament.book import Outcome, results_of, to_be_played
from eightoff.shared.tournament.formats.format import Cell, Column, Format
from eightoff.shared.tournament.values import Round, StandingsRow


class Sprint(Format):
    name = Phrase("Sprint")

    def outcome(self, book):
        names, places, played = book.names(), {}, []
        for _, race in book.not_void()[:1]:
            places = book.rank(race, race.heats[0], book.gone("disqualify"))
            results = results_of(book, race, race.heats[0], places, ())
            played.append(Round(1, "final", (results,), race=race.race, deal=race.deal))
        rows = [
            StandingsRow(p, names[p], places.get(p), book.states()[p]) for p in {**places, **names}
        ]
        coming = None if played else to_be_played(1, "final", [list(names)])
        return Outcome(tuple(rows), tuple(played), coming)

    def columns(self, tournament):
        results = (result for one in tournament.played for result in one.heats[0])
        moves = {result.player: result.standing.moves for result in results if result.standing}
        cells = [Cell(moves.get(row.player)) for row in tournament.standings]
        return [Column("total", Phrase("Moves"), Phrase("Moves"), cells)]
