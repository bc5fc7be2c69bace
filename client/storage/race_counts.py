"""How many races in rooms the player has been in, and how many of them went well."""

import sqlite3
from contextlib import suppress
from typing import Literal, NamedTuple

from eightoff.client.storage.database import Database
from eightoff.client.storage.library import Library
from eightoff.shared.errors import InputError
from eightoff.shared.formats.racefiles import glance_at, unpack
from eightoff.shared.race.recording import Recording

RaceKind = Literal["friendly", "tournament", "daily"]


class RaceCount(NamedTuple):
    """The races of one kind."""

    raced: int = 0
    finished: int = 0
    won: int = 0


class RaceCounts:
    """Keeps a row for each race, so that one that is noted again counts once."""

    def __init__(self, database: Database, library: Library) -> None:
        self._database = database
        with database.transaction() as db:
            if db.execute("DELETE FROM chores WHERE name = 'fill raced'").rowcount:
                for key, recording in _kept_races(db, library).items():
                    _note(db, key, recording, "tournament" if recording.title else "friendly")

    def note(self, key: str, recording: Recording, kind: RaceKind) -> None:
        """A later recording under the same key takes its place."""
        with self._database.transaction() as db:
            _note(db, key, recording, kind)

    def of(self, kind: RaceKind) -> RaceCount:
        query = "SELECT count(*), total(finished), total(won) FROM raced WHERE kind = ?"
        with self._database.transaction() as db:
            return RaceCount(*map(int, db.execute(query, (kind,)).fetchone()))
        return RaceCount()


def _note(db: sqlite3.Connection, key: str, recording: Recording, kind: RaceKind) -> None:
    own = recording.own
    if own is None or recording.owner is None or not recording.race:
        return
    heat = [attempt for attempt in recording.players if attempt.heat == own.heat]
    finished = own.state == "finished"
    decided = finished or all(attempt.state != "racing" for attempt in heat)
    won = len(heat) > 1 and decided and recording.places.get(recording.owner) == 1
    row = key, kind, recording.date, finished, won
    db.execute("INSERT OR REPLACE INTO raced VALUES (?, ?, ?, ?, ?)", row)


def _kept_races(db: sqlite3.Connection, library: Library) -> dict[str, Recording]:
    """From before races were counted: those against rivals, and the library's."""
    races = {}
    for key, file in db.execute("SELECT key, file FROM races WHERE file NOT NULL").fetchall():
        with suppress(InputError):
            races[key] = glance_at(unpack(file))
    return races | dict(library.own_races())
