"""The migration to format 5, in which a member's name stands only on the roll.

Before it, a book had names, and its page in the ledger said whom each had been taken for. Every
such link is kept. One under another name than the member's becomes a merge, which can be undone;
if only likeness had made it, the organiser is asked about it.
"""

import sqlite3
from typing import Any

import msgspec
from msgspec.structs import replace

from eightoff.server.club.evenings import page_of
from eightoff.server.club.people.labels import nameless
from eightoff.server.club.people.references import member_in, reference
from eightoff.server.club.people.roll import Roll
from eightoff.server.core.effects import SetAside
from eightoff.server.core.records import (
    OWN_CLUB,
    ClubRecord,
    EveningRecord,
    FileRecord,
    Question,
    StoredClub,
    Trust,
)
from eightoff.server.runtime.storage import ledger, tables
from eightoff.shared.club.ledger import Evening, LedgerEntry
from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.game import format_action
from eightoff.shared.formats import racefiles
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.race.recording import Attempt, Recording
from eightoff.shared.text import name_key
from eightoff.shared.tournament.book import Book, Played
from eightoff.shared.tournament.formats.table import outcome_of


def refer_to_members_by_number(db: sqlite3.Connection) -> None:
    stored = _the_club(db)
    undated = db.execute("SELECT id, date FROM evenings WHERE date IS NOT NULL ORDER BY date")
    first = stored.record.last_evening + 1
    # These are from before there was a club, and have no page yet.
    unwritten = [
        EveningRecord(room, Evening(number, date))
        for number, (room, date) in enumerate(undated.fetchall(), first)
    ]
    if not (stored.evenings or unwritten or stored.record.members):
        return
    people, deals = _People(stored.record), []
    pages = sorted(stored.evenings, key=lambda record: record.evening.number) + unwritten
    for page in pages:
        deals += _migrate_evening(db, page, people, is_written=page.evening.number < first)
    people.keep_as_members(_the_club(db).evenings)
    seasons = stored.record.seasons
    club = replace(
        stored.record,
        members=tuple(people.roll),
        last_member=people.roll.last_id,
        last_evening=stored.record.last_evening + len(unwritten),
        last_season=len(seasons),
        season_numbers={name: number for number, name in enumerate(seasons, 1)},
        trusted=people.trusted(_devices(db)),
        questions=tuple(people.questions),
        deals=tuple(dict.fromkeys(deals)),
    )
    ledger.write_copies(db, club)
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, 1)", (tables.MUST_WIPE,))


def _the_club(db: sqlite3.Connection) -> StoredClub:
    return ledger.with_pages(db, OWN_CLUB, db.execute(ledger.PAGES).fetchall())


class _People:
    """The roll, as it grows by those whom the old one left out."""

    def __init__(self, club: ClubRecord) -> None:
        self.roll = Roll(club.members, club.last_member, lambda: None)
        self.questions: list[Question] = []
        self._members = club.members
        self._doubles: dict[tuple[str, int], int] = {}  # by the name's key and the member

    def references(self, entries: tuple[LedgerEntry, ...]) -> dict[str, str]:
        """By name, for those of an evening's entries that are someone's."""
        numbers = {e.name: self._linked(e) for e in entries if self.roll.get(e.member)}
        here = set(map(self.roll.current, numbers.values()))
        removed = next((member.id for member in self._members if member.removed), 0)
        for entry in (entry for entry in entries if entry.name not in numbers):
            person = self.roll.named(entry.name)
            if removed and entry.name == nameless(entry.player):
                numbers[entry.name] = removed
            elif entry.place and not entry.guest:
                person = person if person and person not in here else self.roll.add(entry.name)
                numbers[entry.name] = person.id
        return {name: reference(number) for name, number in numbers.items()}

    def _linked(self, entry: LedgerEntry) -> int:
        member, key = self.roll.get(entry.member), name_key(entry.name)
        assert member is not None
        if member.removed or key == name_key(member.name):
            return member.id
        if (key, member.id) not in self._doubles:
            double = replace(self.roll.add(entry.name), name=entry.name, merged_into=member.id)
            self.roll.put(double)
            self._doubles[key, member.id] = double.id
            if key not in map(name_key, member.spellings):
                self.questions.append(Question(double.id, member.id))
        return self._doubles[key, member.id]

    def keep_as_members(self, pages: list[EveningRecord]) -> None:
        """Also those who would not be, since no season has a result of theirs any more."""
        entries = (e for page in pages if page.evening.season for e in page.evening.entries)
        raced = {self.roll.current(entry.member) for entry in entries if entry.place}
        for member in self._members:
            if member not in raced and not member.removed:
                self.roll.put(replace(member, listed=True))

    def trusted(self, devices: dict[str, str]) -> tuple[Trust, ...]:
        """A device under a double's name stays with the double, should that be split off."""
        numbers = {name_key(one): m.id for m in self._members for one in m.spellings}
        numbers |= {key: double for (key, _), double in self._doubles.items()}
        numbers |= {name_key(p.name): p.id for p in self.roll if not (p.merged_into or p.removed)}
        known = ((device, numbers.get(name_key(name))) for device, name in devices.items())
        return tuple(Trust(device, member) for device, member in known if member)


def _migrate_evening(
    db: sqlite3.Connection, page: EveningRecord, people: _People, *, is_written: bool
) -> list[int]:
    """Returns the deals of its races."""
    table, room, book = _room(db, page.id)
    if book and not is_written:
        page = _first_page(page, room, book)
    elif not is_written:
        db.execute("DELETE FROM evenings WHERE id = ?", (page.id,))
        return []
    references = people.references(page.evening.entries)
    entries = tuple(
        replace(entry, name=name, member=0 if entry.guest else member_in(name))
        for entry in page.evening.entries
        for name in [references.get(entry.name, entry.name)]
    )
    page = replace(page, evening=replace(page.evening, entries=entries))
    recordings = _strip_files(db, page.id)
    if book:
        played = tuple(_with_the_idle(one, recordings.get(one.race)) for one in book.played)
        book = replace(book.renamed(lambda _, name: references.get(name, name)), played=played)
        written = page_of(page.id, book, outcome_of(book))
        evening = replace(page.evening, contests=written.evening.contests)
        notes = _write_room(db, table, room, book)
        page = replace(page, evening=evening, other_names=written.other_names, notes=notes)
    row = page.id, tables.with_check(page)
    db.execute("INSERT OR REPLACE INTO evenings VALUES (?, ?, NULL)", row)
    return [recording.deal for recording in recordings.values() if recording.deal]


def _room(db: sqlite3.Connection, room_id: int) -> tuple[str, dict[str, Any], Book | None]:
    """The table that it is in, its record and its book. One that is damaged is set aside."""
    for table in ("rooms", "shelf"):
        query = f"SELECT CAST(room AS BLOB) FROM {table} WHERE id = ?"
        for (text,) in db.execute(query, (room_id,)).fetchall():
            try:
                room = msgspec.json.decode(text, type=dict[str, Any])
                book = msgspec.json.decode(tables.as_json(room["event"]["book"]), type=Book)
                outcome_of(book)
                _texts_in(room)
            except (*tables.BAD_RECORD, LookupError) as error:
                tables.write(db, SetAside(room_id, repr(error)))
                break
            return table, room, book
    return "", {}, None


def _first_page(page: EveningRecord, room: dict[str, Any], book: Book) -> EveningRecord:
    written = page_of(page.id, book, outcome_of(book))
    date = book.date or page.evening.date
    evening = replace(written.evening, number=page.evening.number, date=date)
    settings = msgspec.convert(room["settings"], Settings)
    return replace(written, evening=evening, code=room["code"], settings=settings)


def _write_room(
    db: sqlite3.Connection, table: str, room: dict[str, Any], book: Book
) -> tuple[str, ...]:
    """Without its entrants' names. Returns the free text that is left in it."""
    entered = book.every_name()
    for seat in room["seats"]:
        if seat["player"] in entered:
            seat["name"] = ""
    for racer in room["race"]["racers"] if room["race"] else ():
        if racer["standing"][0] in entered:
            racer["name"] = ""
    room["event"]["book"] = book
    db.execute(f"UPDATE {table} SET room = ? WHERE id = ?", (tables.as_json(room), room["id"]))
    # Nothing reads these but for where a race's actions begin.
    db.execute("UPDATE races SET race = '{}' WHERE room = ?", (room["id"],))
    return _texts_in(room)


def _texts_in(room: dict[str, Any]) -> tuple[str, ...]:
    texts = [room["event"]["announcement"], *(seat["name"] for seat in room["seats"])]
    texts += (said[part] for said in room["chat"] for part in ("name", "text"))
    return tuple(dict.fromkeys(filter(None, texts)))


def _strip_files(db: sqlite3.Connection, room: int) -> dict[int, Recording]:
    """Takes the names out of its race files, and returns the sound ones by race."""
    recordings = {}
    files = db.execute("SELECT race, CAST(data AS BLOB) FROM files WHERE room = ?", (room,))
    for race, data in files.fetchall():
        try:
            recordings[race] = racefiles.glance_at(racefiles.unpack(data))
        except tables.BAD_RECORD:
            db.execute("INSERT INTO files_set_aside VALUES (?, ?, ?)", (room, race, data))
            db.execute("DELETE FROM files WHERE room = ? AND race = ?", (room, race))
        else:
            stripped = racefiles.pack(racefiles.without_names(recordings[race]))
            tables.write(db, FileRecord(room, race, stripped))
    return recordings


def _with_the_idle(played: Played, recording: Recording | None) -> Played:
    if recording is None:
        return replace(played, idle=frozenset(s.player for s in played.standings if not s.moves))
    pairs = zip(played.standings, recording.players, strict=False)
    idle = (standing.player for standing, attempt in pairs if _made_no_move(attempt, recording))
    return replace(played, idle=frozenset(idle))


def _made_no_move(attempt: Attempt, recording: Recording) -> bool:
    """The server sends up what can go up when it stops a race, which is no move of the player's."""
    if len(attempt.actions) != 1:
        return not attempt.actions
    return attempt.actions[0][1] == format_action(sweep(recording.opening))


def _devices(db: sqlite3.Connection) -> dict[str, str]:
    """The hash of each one's secret, and who last checked in on it."""
    copies = ledger.copies_of_the_club(db)
    return msgspec.json.decode(copies[0]).get("devices", {}) if copies else {}
