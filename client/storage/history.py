"""The player's results, and the pars of the deals."""

import sqlite3
from bisect import bisect_left
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache

from msgspec.json import Decoder, encode
from msgspec.structs import replace

from eightoff.client.play.daily import Calendar
from eightoff.client.play.results import GameResult, Par
from eightoff.client.storage.damage import HISTORY_TABLES, remove_damaged_rows
from eightoff.client.storage.database import UNREADABLE, Database
from eightoff.shared.coaching.costly_moves import Accuracy
from eightoff.shared.engine.rules import Rules

_RESULT = Decoder(GameResult)
_read_rules, _read_par = cache(Decoder(Rules).decode), cache(Decoder(Par).decode)
_ALL, _A_FRAMES_WORTH = -1, 500  # rows
_FIRST_STRETCH = 200  # of the results, in which the start of a streak is looked for
_MARGIN = timedelta(3)  # for a game that was finished the day after, and for a journey


class GameHistory:
    """The player's results, with their pars.

    Each is read once, when it is first needed, whichever window it came from. All that is added
    to one later is its accuracy, which two windows would find the same.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._forget()

    def _forget(self) -> None:
        self._results: list[GameResult] = []
        self._rows: list[int] = []  # where each of those is stored, in rising order
        self._by_deal: dict[int, list[int]] = {}
        self._pars: dict[tuple[int, Rules], Par] = {}
        self._last_result = self._last_par = 0

    def add(self, result: GameResult, db: sqlite3.Connection) -> None:
        db.execute("INSERT INTO results (result) VALUES (?)", (_text(result),))

    def results(self) -> list[GameResult]:
        """The oldest first."""
        self._read_new()
        return self._results.copy()

    def read_ahead(self) -> None:
        """A little more of a long history, so that the calendar need not wait for all of it."""
        self._read_new(_A_FRAMES_WORTH)

    def latest(self, count: int) -> dict[int, GameResult]:
        """By their rows, the oldest first. The rest are not read, so `again` may be missing."""
        query, rows = "SELECT id, result FROM results ORDER BY id DESC LIMIT ?", []
        with self._database.transaction() as db:
            rows = db.execute(query, (count,)).fetchall()
        try:
            return {row: _RESULT.decode(stored) for row, stored in reversed(rows)}
        except UNREADABLE:
            self._read_new()  # which deals with the damage
            return dict(zip(self._rows[-count:], self._results[-count:], strict=True))

    def lately(self, now: datetime) -> Calendar:
        """Right about today and its streak, for which it reads no further back than it must."""
        count = _FIRST_STRETCH
        while True:
            results = [self._as_of(now, result) for result in self.latest(count).values()]
            calendar = Calendar(results, now)
            streak_began = calendar.today - timedelta(calendar.streak)
            if len(results) < count or results[0].day < streak_began - _MARGIN:
                return calendar
            count *= 4

    def _as_of(self, now: datetime, result: GameResult) -> GameResult:
        """Only today's need their par."""
        is_today = result.day >= now.date()
        return _with_par(result, self.par(result.number, result.rules) if is_today else None)

    def on_deal(self, number: int | None) -> list[GameResult]:
        self._read_new()
        return [self._results[index] for index in self._by_deal.get(number or 0, ())]

    def par(self, number: int, rules: Rules) -> Par | None:
        if par := self._pars.get((number, rules)):
            return par
        query = "SELECT par FROM pars WHERE deal = ? AND rules = ?"
        with self._database.transaction() as db, suppress(*UNREADABLE):
            for (stored,) in db.execute(query, (number, _text(rules))):
                self._learn(number, rules, _read_par(stored))
        return self._pars.get((number, rules))

    def keep_par(self, number: int, rules: Rules, par: Par) -> None:
        with self._database.transaction() as db:
            row = number, _text(rules), _text(par)
            db.execute("INSERT OR REPLACE INTO pars VALUES (?, ?, ?)", row)
        self._learn(number, rules, par)

    def unpriced(self, among_latest: int = 0) -> list[tuple[int, GameResult]]:
        """Those that may yet get an accuracy, each after its row."""
        if among_latest:
            results = self.latest(among_latest)
        else:
            self._read_new()
            results = dict(zip(self._rows, self._results, strict=True))
        return [
            (row, result)
            for row, result in results.items()
            if not result.priced and result.rules.standard_but_for_cells
        ]

    def keep_accuracy(self, row: int, accuracy: Accuracy | None) -> None:
        index = bisect_left(self._rows, row)
        if self._rows[index : index + 1] == [row]:
            self._results[index] = replace(self._results[index], priced=True, accuracy=accuracy)
        with self._database.transaction() as db, suppress(*UNREADABLE):
            (stored,) = db.execute("SELECT result FROM results WHERE id = ?", (row,)).fetchone()
            result = replace(_RESULT.decode(stored), priced=True, accuracy=accuracy)
            db.execute("UPDATE results SET result = ? WHERE id = ?", (_text(result), row))

    def _read_new(self, most: int = _ALL) -> None:
        damaged = False
        with self._database.transaction() as db:
            (first,) = db.execute("SELECT min(id) FROM results").fetchone()
            if self._rows and first != self._rows[0]:  # another computer's have been merged in
                self._forget()
            query = (
                "SELECT rowid, deal, rules, par FROM pars WHERE rowid > ? ORDER BY rowid LIMIT ?"
            )
            for row, number, rules, par in db.execute(query, (self._last_par, most)):
                try:
                    self._learn(number, _read_rules(rules), _read_par(par))
                    self._last_par = row
                except UNREADABLE:
                    damaged = True
            query = "SELECT id, result FROM results WHERE id > ? ORDER BY id LIMIT ?"
            for row, stored in db.execute(query, (self._last_result, most)):
                try:
                    self._append(row, _RESULT.decode(stored))
                except UNREADABLE:
                    damaged = True
        if damaged:
            remove_damaged_rows(self._database, HISTORY_TABLES)

    def _append(self, row: int, result: GameResult) -> None:
        earlier = self._by_deal.setdefault(result.number, [])
        if earlier:
            result = replace(result, again=True)
        earlier.append(len(self._results))
        self._results.append(_with_par(result, self._pars.get((result.number, result.rules))))
        self._rows.append(row)
        self._last_result = row

    def _learn(self, number: int, rules: Rules, par: Par) -> None:
        self._pars[number, rules] = par
        for index in self._by_deal.get(number, ()):
            if self._results[index].rules == rules:
                self._results[index] = _with_par(self._results[index], par)


def _with_par(result: GameResult, par: Par | None) -> GameResult:
    if par is None:
        return result
    return replace(result, par=par.moves, proved=par.proved, grade=par.grade)


def _text(value: object) -> str:
    return encode(value).decode()
