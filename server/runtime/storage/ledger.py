"""Reading the club, with each damaged page of its ledger made anew from that evening's room."""

import sqlite3
from contextlib import suppress
from datetime import date

import msgspec
from msgspec.structs import replace

from eightoff.server.club.evenings import page_of
from eightoff.server.core.records import OWN_CLUB, ClubRecord, EveningRecord, StoredClub
from eightoff.server.events.tournament.tournament import TournamentRecord
from eightoff.server.runtime.storage import tables
from eightoff.shared.errors import InputError
from eightoff.shared.tournament.formats.table import outcome_of

PAGES = "SELECT id, coalesce(CAST(evening AS BLOB), x'') FROM evenings WHERE date IS NULL"


def read(db: sqlite3.Connection, number: int = OWN_CLUB) -> StoredClub:
    """Raises `InputError` if no copy of the club's own record can be read."""
    return with_pages(db, number, db.execute(f"{PAGES} AND club = ?", (number,)).fetchall())


def with_pages(db: sqlite3.Connection, number: int, rows: list[tuple[int, bytes]]) -> StoredClub:
    club = record_of_club(db, number)
    pages, damaged = [], {}
    for room, text in rows:
        try:
            pages.append(_page(room, text))
        except tables.BAD_RECORD:
            damaged[room] = text
    for room, text in damaged.items():
        with suppress(*tables.BAD_RECORD, LookupError):  # then that evening is lost
            numbers = {page.evening.number for page in pages}
            pages.append(_made_anew(db, room, text, club, numbers))
    return StoredClub(club, pages, tuple(damaged))


def record_of_club(db: sqlite3.Connection, number: int) -> ClubRecord:
    if not (copies := copies_of_the_club(db, number)):
        return ClubRecord(number=number)
    for text in sorted(copies, key=tables.is_intact, reverse=True):
        with suppress(*tables.BAD_RECORD):
            return replace(msgspec.json.decode(text, type=ClubRecord), number=number)
    raise InputError("the club's records are damaged. Restore a backup.")


def rows_of(number: int) -> tuple[int, int]:
    """A club's record is kept twice: it alone has the names and nothing could make it anew."""
    return 2 * number - 1, 2 * number


def copies_of_the_club(db: sqlite3.Connection, number: int = OWN_CLUB) -> list[bytes]:
    query = "SELECT coalesce(CAST(club AS BLOB), x'') FROM club WHERE id IN (?, ?)"
    return [text for (text,) in db.execute(query, rows_of(number))]


def write_copies(db: sqlite3.Connection, club: ClubRecord) -> None:
    text = tables.with_check(club)
    copies = [(row, text) for row in rows_of(club.number)]
    db.executemany("INSERT OR REPLACE INTO club VALUES (?, ?)", copies)


def _page(room: int, text: bytes) -> EveningRecord:
    page = msgspec.json.decode(text, type=EveningRecord)
    if page.id != room or not tables.is_intact(text):
        raise ValueError("it is not as it was written")
    return page


def _made_anew(
    db: sqlite3.Connection, room: int, damaged: bytes, club: ClubRecord, numbers_in_use: set[int]
) -> EveningRecord:
    """Its room lacks only its number and its season, which may be left of the damaged page."""
    record = tables.record_of_room(db, room)
    if record is None or not isinstance(record.event, TournamentRecord):
        raise LookupError("its room is gone too")
    book = record.event.book
    page = page_of(room, book, outcome_of(book))
    put_away = db.execute("SELECT code FROM shelf WHERE id = ?", (room,)).fetchone()
    free = [n for n in range(club.last_evening, 0, -1) if n not in numbers_in_use]
    number = next((n for n in free if b'"number":%d,' % n in damaged), free[0])
    seasons = (s for s in club.seasons if b'"season":' + msgspec.json.encode(s) in damaged)
    over = page.evening.over or bool(put_away and book.played)
    evening = replace(page.evening, number=number, season=next(seasons, ""), over=over)
    return replace(
        page,
        evening=replace(evening, date=book.date or date.today().isoformat()),
        code=record.code,
        closed=put_away == (None,),
        settings=record.settings,
        notes=record.typed_texts,
        club=club.number,
    )
