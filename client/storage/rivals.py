"""The friends whom the player has raced. A friend is known by name alone."""

import sqlite3

from eightoff.client.play.rivalry import Meeting, Rivalry, meetings_in
from eightoff.client.storage.database import Database
from eightoff.client.storage.library import Library
from eightoff.shared.formats.racefiles import format_race, pack_text
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import Gap
from eightoff.shared.text import name_key

_LARGEST_FILE = 1 << 20  # of a race that is kept here; a larger one still counts


class Rivals:
    """Keeps each meeting, and its race after the library has let that go."""

    def __init__(self, database: Database, library: Library) -> None:
        self._database = database
        with database.transaction() as db:
            if db.execute("DELETE FROM chores WHERE name = 'fill meetings'").rowcount:
                for key, recording in library.own_races():
                    _note(db, key, recording)

    def note(self, key: str, recording: Recording, text: str = "") -> None:
        """A later recording under the same key takes its place. `text` spares formatting it."""
        with self._database.transaction() as db:
            _note(db, key, recording, text)

    def note_once(self, key: str, recording: Recording) -> bool:
        """Says whether it was new."""
        with self._database.transaction() as db:
            if not db.execute("SELECT 1 FROM races WHERE key = ?", (key,)).fetchone():
                _note(db, key, recording)
                return True
        return False

    def against(self, name: str) -> Rivalry | None:
        with self._database.transaction() as db:
            return next(iter(_rivalries(db, "WHERE friend = ?", friend_called(db, name))), None)
        return None

    def all(self) -> list[Rivalry]:
        """The one who was raced last comes first."""
        with self._database.transaction() as db:
            return _rivalries(db, "")
        return []

    def race_file(self, key: str) -> bytes | None:
        with self._database.transaction() as db:
            for (file,) in db.execute("SELECT file FROM races WHERE key = ?", (key,)):
                return file if isinstance(file, bytes) else None
        return None

    def merge(self, name: str, into: str) -> None:
        """Races under either name, also those to come, count as the second's."""
        with self._database.transaction() as db:
            merge_friends(db, name, into)

    def forget(self, name: str) -> None:
        """The keys of the races stay, so that an answer that is opened again is not counted."""
        with self._database.transaction() as db:
            friend = friend_called(db, name)
            db.execute("DELETE FROM meetings WHERE friend = ?", (friend,))
            db.execute("DELETE FROM aliases WHERE friend = ?", (friend,))
            db.execute("UPDATE races SET file = NULL WHERE key NOT IN (SELECT race FROM meetings)")


def friend_called(db: sqlite3.Connection, name: str) -> str:
    """The key under which races against that name are kept."""
    key = name_key(name)
    alias = db.execute("SELECT friend FROM aliases WHERE name = ?", (key,)).fetchone()
    return str(alias[0]) if alias else key


def merge_friends(db: sqlite3.Connection, name: str, into: str) -> None:
    old, new = friend_called(db, name), friend_called(db, into)
    if old != new:
        db.execute("UPDATE meetings SET friend = ? WHERE friend = ?", (new, old))
        db.execute("UPDATE aliases SET friend = ? WHERE friend = ?", (new, old))
        db.execute("INSERT OR REPLACE INTO aliases VALUES (?, ?)", (old, new))


def _row(db: sqlite3.Connection, meeting: Meeting) -> tuple[object, ...]:
    race, name, date, deal, outcome, (gap_ms, gap_cards) = meeting
    return friend_called(db, name), race, name, date, deal, outcome, gap_ms, gap_cards


def _note(db: sqlite3.Connection, key: str, recording: Recording, text: str = "") -> None:
    db.execute("DELETE FROM meetings WHERE race = ?", (key,))
    if rows := [_row(db, meeting) for meeting in meetings_in(recording, key)]:
        db.executemany("INSERT OR REPLACE INTO meetings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        file = pack_text(text or format_race(recording))
        kept = file if len(file) <= _LARGEST_FILE else None
        db.execute("INSERT OR REPLACE INTO races VALUES (?, ?)", (key, kept))


def _rivalries(db: sqlite3.Connection, where: str, *values: str) -> list[Rivalry]:
    by_friend: dict[str, list[Meeting]] = {}
    query = f"SELECT * FROM meetings {where} ORDER BY julianday(date) DESC, rowid DESC"
    for friend, race, name, date, deal, outcome, gap_ms, gap_cards in db.execute(query, values):
        meeting = Meeting(race, name, date, deal, outcome, Gap(gap_ms, gap_cards))
        by_friend.setdefault(friend, []).append(meeting)
    return [
        Rivalry(max(met, key=lambda one: name_key(one.name) == friend).name, tuple(met))
        for friend, met in by_friend.items()
    ]
