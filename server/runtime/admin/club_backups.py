"""For the commands: a backup of one club, and putting a backup's clubs among a folder's others."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from eightoff.server.core.records import OWN_CLUB
from eightoff.server.rooms.clubs.copies import ClubCopy
from eightoff.server.runtime.admin.copying import as_database, copy_of
from eightoff.server.runtime.admin.listing import club_called, clubs_in
from eightoff.server.runtime.admin.requests import RestoreClub, submit
from eightoff.server.runtime.storage import backup, clubs, ledger
from eightoff.server.runtime.storage.failures import explained
from eightoff.server.runtime.storage.reading import (
    open_as,
    reading,
    reading_access,
    up_to_date,
)
from eightoff.server.runtime.storage.store import FILE_NAME
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.system.files import write_file


class RestoredClub(NamedTuple):
    """What came of putting a club in."""

    id: str
    name: str
    kept: Path | None  # what it has replaced


def back_up_club(folder: Path, name: str, file: Path) -> str:
    """Only reads the database, so a server may be at work in it. Gives the club's own name."""
    with explained(backup.CANNOT_BACK_UP, source=folder / FILE_NAME, target=file):
        backup.check_replaceable(file, folder / FILE_NAME)
        with reading(folder) as db:
            records = clubs_in(db)
        number = club_called(records, name).number
        with reading(folder) as db:
            copy = copy_of(db, number)
        write_file(file, as_database(copy), private=True)
        return copy.record.name


def holds_one_club(file: Path) -> bool:
    """Whether it was made as one club's backup."""
    with suppress(OSError, sqlite3.Error), closing(open_as(file, reading_access(file))) as db:
        return bool(db.execute("SELECT 1 FROM notes WHERE name = ?", (backup.ONE_CLUB,)).fetchall())
    return False


def restore_clubs(file: Path, folder: Path, name: str | None) -> list[RestoredClub]:
    """The one of that name, or all. Each takes the place of its earlier self, and of no other."""
    with explained(backup.CANNOT_RESTORE, source=file, target=folder):
        with backup.opened_backup(file) as source, up_to_date(source) as db:
            records = clubs_in(db)
            wanted = records if name is None else [club_called(records, name)]
            copies = [copy_of(db, record.number) for record in wanted]
        if not copies:
            raise InputError("it has no club that can be read")
        if stops_a_server(folder):
            return _begin_anew(folder, copies)
        return [restore_club(folder, copy) for copy in copies]


def restore_club(folder: Path, copy: ClubCopy) -> RestoredClub:
    request, kept = RestoreClub(copy), None
    if (folder / FILE_NAME).exists():
        with reading(folder) as db:
            request = _in_place_of_itself(db, copy)
            replaced = request.replacing and as_database(copy_of(db, request.replacing))
        if replaced:
            write_file(kept := backup.place_aside(folder), replaced, private=True)
    submit(folder, request)
    return RestoredClub(copy.record.id, copy.record.name, kept)


def _in_place_of_itself(db: sqlite3.Connection, copy: ClubCopy) -> RestoreClub:
    sound = {record.number: record.id for record in clubs_in(db)}
    if same := [number for number, club_id in sound.items() if club_id == copy.record.id]:
        return RestoreClub(copy, same[0])
    for key in copy.record.keys_by_hash():
        for (number,) in db.execute("SELECT club FROM club_keys WHERE key = ?", (key,)).fetchall():
            if number not in sound:
                return RestoreClub(copy, remains=clubs.dropping(db, number))
    return RestoreClub(copy)


def stops_a_server(folder: Path) -> bool:
    """Whether its database is damaged beyond what a server can start on."""
    database = folder / FILE_NAME
    if not database.exists():
        return False
    try:
        with closing(open_as(database, reading_access(database))) as old, up_to_date(old) as db:
            try:
                ledger.read(db, OWN_CLUB)
            except InputError:
                return True
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    except EightOffError:  # a newer eightoff's, or none of ours, as will be reported
        pass
    return False


def _begin_anew(folder: Path, copies: list[ClubCopy]) -> list[RestoredClub]:
    """The damaged database is kept aside, and any other clubs that can be read come along."""
    others, restored_ids = [], {copy.record.id for copy in copies}
    with suppress(InputError), reading(folder) as db:
        for record in clubs_in(db):
            with suppress(InputError, sqlite3.Error):
                if record.id not in restored_ids:
                    others.append(copy_of(db, record.number))
    kept = backup.move_aside(folder)
    restored = [restore_club(folder, copy)._replace(kept=kept) for copy in copies]
    for other in others:
        restore_club(folder, other)
    return restored
