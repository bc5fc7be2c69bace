"""The player's results, and the pars of the deals."""

import sqlite3
from contextlib import suppress
from functools import cache

from msgspec.json import Decoder, encode
from msgspec.structs import replace

from eightoff.client.play.results import GameResult, Par
from eightoff.client.storage.database import UNREADABLE, Database
from eightoff.shared.coaching.costly_moves import Accuracy
from eightoff.shared.engine.rules import Rules

_RESULT, _PAR = Decoder(GameResult), Decoder(Par)
_read_rules = cache(Decoder(Rules).decode)


class GameHistory:
    """The player's results, with their pars.

    Each is read once, whichever window it came from. All that is added to one later is its
    accuracy, which two windows would find the same.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._results: list[GameResult] = []
        self._rows: list[int] = []  # where each of those is stored
        self._by_deal: dict[int, list[int]] = {}
        self._pars: dict[tuple[int, Rules], Par] = {}
        self._last_result = self._last_par = 0

    def add(self, result: GameResult, db: sqlite3.Connection) -> None:
        db.execute("INSERT INTO results (result) VALUES (?)", (_text(result),))

    def results(self) -> list[GameResult]:
        """The oldest first."""
        self._read_new()
        return self._results.copy()

    def on_deal(self, number: int | None) -> list[GameResult]:
        self._read_new()
        return [self._results[index] for index in self._by_deal.get(number or 0, ())]

    def par(self, number: int, rules: Rules) -> Par | None:
        """Among those that had been kept when the results were last asked for."""
        return self._pars.get((number, rules))

    def keep_par(self, number: int, rules: Rules, par: Par) -> None:
        with self._database.transaction() as db:
            row = number, _text(rules), _text(par)
            db.execute("INSERT OR REPLACE INTO pars VALUES (?, ?, ?)", row)
        self._learn(number, rules, par)

    def unpriced(self) -> list[tuple[int, GameResult]]:
        """Those that may yet get an accuracy, each after its index in `results`."""
        self._read_new()
        return [
            (index, result)
            for index, result in enumerate(self._results)
            if not result.priced and result.rules.standard_but_for_cells
        ]

    def keep_accuracy(self, index: int, accuracy: Accuracy | None) -> None:
        self._results[index] = replace(self._results[index], priced=True, accuracy=accuracy)
        row = self._rows[index]
        with self._database.transaction() as db, suppress(*UNREADABLE):
            (stored,) = db.execute("SELECT result FROM results WHERE id = ?", (row,)).fetchone()
            result = replace(_RESULT.decode(stored), priced=True, accuracy=accuracy)
            db.execute("UPDATE results SET result = ? WHERE id = ?", (_text(result), row))

    def _read_new(self) -> None:
        with self._database.transaction() as db:
            query = "SELECT rowid, deal, rules, par FROM pars WHERE rowid > ? ORDER BY rowid"
            for row, number, rules, par in db.execute(query, (self._last_par,)):
                self._last_par = row
                with suppress(*UNREADABLE):
                    self._learn(number, _read_rules(rules), _PAR.decode(par))
            query = "SELECT id, result FROM results WHERE id > ? ORDER BY id"
            for row, stored in db.execute(query, (self._last_result,)):
                self._last_result = row
                with suppress(*UNREADABLE):
                    self._append(_RESULT.decode(stored))
                    self._rows.append(row)

    def _append(self, result: GameResult) -> None:
        earlier = self._by_deal.setdefault(result.number, [])
        self._results.append(self._with_par(replace(result, again=True) if earlier else result))
        earlier.append(len(self._results) - 1)

    def _learn(self, number: int, rules: Rules, par: Par) -> None:
        self._pars[number, rules] = par
        for index in self._by_deal.get(number, ()):
            self._results[index] = self._with_par(self._results[index])

    def _with_par(self, result: GameResult) -> GameResult:
        if (par := self.par(result.number, result.rules)) is None:
            return result
        return replace(result, par=par.moves, proved=par.proved, grade=par.grade)


def _text(value: object) -> str:
    return encode(value).decode()
