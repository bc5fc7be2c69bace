"""The clubs' tables: writing each kind of change to them, and finding a club again."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext

import msgspec

from eightoff.server.core.effects import ClubChange, DropClub, DropEvening
from eightoff.server.core.records import (
    OWN_CLUB,
    ClubRecord,
    DayRecord,
    EveningRecord,
    MovesRecord,
    StoredClub,
    StoredRoom,
)
from eightoff.server.runtime.storage import ledger, tables
from eightoff.shared.club.daily import ClubDay
from eightoff.shared.errors import InputError

_PAGES = "SELECT date, coalesce(CAST(page AS BLOB), x'') FROM days WHERE club = ?"
_DAY = msgspec.json.Decoder(ClubDay)


def write(db: sqlite3.Connection, change: ClubChange) -> None:
    match change:
        case ClubRecord(number=number):
            ledger.write_copies(db, change)
            row = number, change.founder, change.unused_since or None
            db.execute("INSERT OR REPLACE INTO clubs VALUES (?, ?, ?)", row)
            _write_keys(db, number, set(change.keys_by_hash()))
        case EveningRecord(id=room):
            page = room, tables.with_check(change), change.club
            db.execute("INSERT OR REPLACE INTO evenings VALUES (?, ?, NULL, ?)", page)
        case DropEvening():
            db.execute("DELETE FROM evenings WHERE id = ?", change)
        case DayRecord(club, day):
            written = club, day.date, tables.with_check(day)
            db.execute("INSERT OR REPLACE INTO days VALUES (?, ?, ?)", written)
        case MovesRecord(club, date, by_member):
            rows = [(club, date, member, moves) for member, moves in by_member.items()]
            db.executemany("INSERT OR REPLACE INTO daily_moves VALUES (?, ?, ?, ?)", rows)
        case DropClub(number, rooms):
            db.execute("DELETE FROM club WHERE id IN (?, ?)", ledger.rows_of(number))
            db.execute("DELETE FROM clubs WHERE number = ?", (number,))
            for table in ("club_keys", "evenings", "days", "daily_moves"):
                db.execute(f"DELETE FROM {table} WHERE club = ?", (number,))
            db.executemany("DELETE FROM shelf WHERE id = ?", [(room,) for room in rooms])
            db.executemany("DELETE FROM files WHERE room = ?", [(room,) for room in rooms])


def dropping(db: sqlite3.Connection, number: int) -> DropClub:
    """For a club that is not to be opened."""
    query = "SELECT id, code FROM evenings LEFT JOIN shelf USING (id) WHERE club = ?"
    codes = dict(db.execute(query, (number,)))
    records = (one.record for one in tables.open_rooms(db) if isinstance(one, StoredRoom))
    rooms = {*codes, *(record.id for record in records if record.club == number)}
    return DropClub(number, tuple(rooms), tuple(filter(None, codes.values())))


def _write_keys(db: sqlite3.Connection, club: int, keys: set[bytes]) -> None:
    stored = {key for (key,) in db.execute("SELECT key FROM club_keys WHERE club = ?", (club,))}
    db.executemany("DELETE FROM club_keys WHERE key = ?", [(key,) for key in stored - keys])
    new = [(key, club) for key in keys - stored]
    db.executemany("INSERT OR IGNORE INTO club_keys VALUES (?, ?)", new)


def forget_moves(db: sqlite3.Connection, before: str) -> list[tuple[int, str]]:
    """Of some of the days before that date. Gives the club and the date of each."""
    query = "SELECT DISTINCT club, date FROM daily_moves WHERE date < ? LIMIT 50"
    old = db.execute(query, (before,)).fetchall()
    db.executemany("DELETE FROM daily_moves WHERE club = ? AND date = ?", old)
    return old


def damaged_in_clubs(db: sqlite3.Connection) -> Iterator[str]:
    """Names each such record. Raises `InputError` if the server's own club cannot be read."""
    numbers = {OWN_CLUB, *(number for (number,) in db.execute("SELECT number FROM clubs"))}
    for number in numbers:
        try:
            yield from (
                f"the club's page of room {room}" for room in ledger.read(db, number).damaged
            )
        except InputError:
            if number == OWN_CLUB:
                raise
            yield f"club {number}"
    days = db.execute("SELECT club, date, coalesce(CAST(page AS BLOB), x'') FROM days")
    yield from (f"{date} of club {club}" for club, date, text in days if not _day_in(date, text))


def all_days(stored: list[tuple[str, bytes]], in_memory: bytes) -> list[ClubDay]:
    """In order, from what a `LookBack` has."""
    days = {date: _day_in(date, text) for date, text in stored}
    days |= {day.date: day for day in msgspec.msgpack.decode(in_memory, type=list[ClubDay])}
    return sorted(filter(None, days.values()), key=lambda day: day.date)


def _day_in(date: str, text: bytes) -> ClubDay | None:
    """`None` if the page is damaged."""
    try:
        day = _DAY.decode(text)
    except tables.BAD_RECORD:
        return None
    return day if day.date == date and tables.is_intact(text) else None


class ClubTables:
    """Reads the clubs. `reading` lends it the database for a moment; `warn` hears of damage."""

    def __init__(
        self,
        reading: Callable[[], AbstractContextManager[sqlite3.Connection]],
        warn: Callable[[str], object],
        explained: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._reading, self._warn, self._explained = reading, warn, explained

    def own(self) -> StoredClub:
        """A server cannot start without it, so what goes wrong is `explained`."""
        with self._explained():
            return self._read(OWN_CLUB)

    def load(self, number: int) -> StoredClub | None:
        try:
            stored = self._read(number)
        except InputError:
            self._warn(f"Club {number} is damaged. Restore it from a backup")
            return None
        return stored if stored.record.secret else None

    def _read(self, number: int) -> StoredClub:
        with self._reading() as db:
            club = ledger.read(db, number)
        mended = {page.id for page in club.evenings}
        for room in club.damaged:
            outcome = "made anew from its room" if room in mended else "left out"
            self._warn(f"The club's page of room {room} is damaged, and {outcome}")
        return club

    def number_with_key(self, key_hash: bytes) -> int:
        return next(iter(self._numbers("SELECT club FROM club_keys WHERE key = ?", key_hash)), 0)

    def count(self) -> int:
        return self._numbers("SELECT count(*) FROM clubs")[0]

    def founded_by(self, founder: str) -> set[int]:
        return set(self._numbers("SELECT number FROM clubs WHERE founder = ?", founder))

    def unused(self, since: str) -> list[int]:
        """By chance, so that a few which cannot go just now keep no others from going."""
        query = "SELECT number FROM clubs WHERE unused_since <= ? ORDER BY random() LIMIT 10"
        return self._numbers(query, since)

    def pages(self, club: int) -> list[tuple[str, bytes]]:
        with self._reading() as db:
            return db.execute(_PAGES, (club,)).fetchall()

    def days(self, club: int, month: str) -> list[ClubDay]:
        query = f"{_PAGES} AND date BETWEEN ? AND ?"
        with self._reading() as db:
            rows = db.execute(query, (club, month, f"{month}-99")).fetchall()
        days = [day for date, text in rows if (day := _day_in(date, text))]
        if len(days) < len(rows):
            self._warn(f"A day of club {club} in {month} is damaged, and left out")
        return days

    def moves(self, club: int, date: str) -> dict[int, bytes]:
        query = (
            "SELECT member, coalesce(CAST(moves AS BLOB), x'') FROM daily_moves"
            " WHERE club = ? AND date = ?"
        )
        with self._reading() as db:
            return dict(db.execute(query, (club, date)))

    def _numbers(self, query: str, *values: object) -> list[int]:
        with self._reading() as db:
            return [number for (number,) in db.execute(query, values)]
