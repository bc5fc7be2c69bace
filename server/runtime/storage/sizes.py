"""The table of how much is stored of each room, and which address that counts against."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import Literal

import msgspec

from eightoff.server.core.effects import Change, CloseRoom, CountAgainst, DropClub, Erase, PutAway
from eightoff.server.core.limits import OWN_COMPUTER
from eightoff.server.core.records import FileRecord, MovesRecord, RoomRecord

# The last two stand under minus a club's number.
_Part = Literal["record", "race", "file", "moves", "pages"]
_ROW_BYTES = 150  # besides its contents: its key, its indexes, and its row in this table
_ONE_PART = "room = :room AND part = :part AND number = :number"
# The cast is so that damage here costs no more than a wrong sum.
_BYTES = "CAST(coalesce(bytes, 0) AS INTEGER)"


def by_founder(db: sqlite3.Connection) -> Counter[str]:
    query = f"SELECT founder, CAST(total({_BYTES}) AS INTEGER) FROM sizes GROUP BY founder"
    return Counter(dict(db.execute(query)))


def of_database(db: sqlite3.Connection) -> tuple[int, int]:
    """The bytes of its file that are in use, and those that can be used again."""
    size, pages, free = (
        db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_size", "page_count", "freelist_count")
    )
    return size * (pages - free), size * free


class Sizes:
    """Keeps the table and the `totals` in step with what is written and forgotten."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self.totals = db, by_founder(db)

    def written(self, change: Change) -> None:
        match change:
            case RoomRecord(race=race):
                self._note_record(change)
                if race:
                    # A room that was put away comes back with no count of its race's actions.
                    size = len(msgspec.json.encode(race)) + race.action_bytes
                    size = max(size, self._find(change.id, "race", race.number)[1] - _ROW_BYTES)
                    self._note(change.id, "race", race.number, _founder_of(change), size)
            case PutAway(record):
                self._note_record(record)
            case FileRecord(room, number, data):
                self._note(room, "file", number, self._find(room, "record", 0)[0], len(data))
            case MovesRecord(club, day, by_member):
                query = "SELECT coalesce(founder, ?) FROM clubs WHERE number = ?"
                (founder,) = self._db.execute(query, (OWN_COMPUTER, club)).fetchone() or ("",)
                so_far = self._find(-club, "moves", _ordinal(day))[1]
                added = sum(len(moves) + _ROW_BYTES for moves in by_member.values())
                self._note(-club, "moves", _ordinal(day), founder, so_far + added - _ROW_BYTES)
            case CountAgainst(club, founder, size):
                self._note(-club, "pages", 0, OWN_COMPUTER if founder is None else founder, size)
            case DropClub(number, rooms):
                for room in (-number, *rooms):
                    self._drop("room = :room", room=room)
            case CloseRoom(room, with_races=True):
                self._drop("room = :room", room=room)
            case CloseRoom(room):
                self._drop("room = :room AND part IN ('record', 'file')", room=room)
            case Erase(rooms):
                gone = "number NOT IN (SELECT number FROM races WHERE room = :room)"
                for room in rooms:
                    self._drop(f"room = :room AND part = 'race' AND {gone}", room=room)

    def forgotten(self, races: Iterable[tuple[int, int]]) -> None:
        for room, number in races:
            self._drop(_ONE_PART, room=room, part="race", number=number)

    def moves_forgotten(self, days: Iterable[tuple[int, str]]) -> None:
        for club, day in days:
            self._drop(_ONE_PART, room=-club, part="moves", number=_ordinal(day))

    def _note_record(self, record: RoomRecord) -> None:
        self._note(record.id, "record", 0, _founder_of(record), len(msgspec.json.encode(record)))

    def _find(self, room: int, part: _Part, number: int) -> tuple[str, int]:
        query = f"SELECT founder, {_BYTES} FROM sizes WHERE {_ONE_PART}"
        key = {"room": room, "part": part, "number": number}
        return self._db.execute(query, key).fetchone() or ("", 0)

    def _note(self, room: int, part: _Part, number: int, founder: str, size: int) -> None:
        size += _ROW_BYTES
        if (before := self._find(room, part, number)) != (founder, size):
            row = room, part, number, founder, size
            self._db.execute("INSERT OR REPLACE INTO sizes VALUES (?, ?, ?, ?, ?)", row)
            self.totals[founder] += size
            self._take_off(*before)

    def _drop(self, which: str, **values: object) -> None:
        query = f"SELECT founder, {_BYTES} FROM sizes WHERE {which}"
        for founder, size in self._db.execute(query, values).fetchall():
            self._take_off(founder, size)
        self._db.execute(f"DELETE FROM sizes WHERE {which}", values)

    def _take_off(self, founder: str, size: int) -> None:
        self.totals[founder] -= size
        if self.totals[founder] <= 0:
            del self.totals[founder]


def _founder_of(record: RoomRecord) -> str:
    return OWN_COMPUTER if record.founder is None else record.founder


def _ordinal(day: str) -> int:
    return int("0" + "".join(filter(str.isdecimal, str(day)))[:8])
