"""Taking one club out of a database, and making a database of that club alone."""

import sqlite3
from contextlib import closing
from functools import partial
from itertools import count

from msgspec.structs import asdict, replace

from eightoff.server.club.club import Club
from eightoff.server.core.effects import ClubChange, Effect, PutAway
from eightoff.server.core.records import (
    OWN_CLUB,
    EveningRecord,
    FileRecord,
    MovesRecord,
    RoomRecord,
    StoredRoom,
)
from eightoff.server.events.kinds import AnyRoomRecord
from eightoff.server.events.members.live import LiveRecord
from eightoff.server.events.tournament.tournament import TournamentRecord
from eightoff.server.rooms.clubs.copies import ClubCopy
from eightoff.server.rooms.hub import Hub
from eightoff.server.rooms.room import Room
from eightoff.server.runtime.clock import Clock
from eightoff.server.runtime.storage import clubs, tables
from eightoff.server.runtime.storage.backup import ONE_CLUB
from eightoff.server.runtime.storage.clubs import all_days
from eightoff.server.runtime.storage.dry_run import hub_on
from eightoff.server.runtime.storage.migrations.versions import MIGRATIONS
from eightoff.shared.errors import InputError
from eightoff.shared.system.sqlite import migrate


def copy_of(db: sqlite3.Connection, number: int) -> ClubCopy:
    """A round or a daily attempt that is under way ends, in the copy, as it stands."""
    hub = hub_on(db, with_own_club=number == OWN_CLUB)
    if (club := hub.clubs.get(number)) is None:
        raise InputError("the club's records are damaged")
    club.links.make()
    pages, effects = _put_away(hub, club, db)
    rooms = {room: tables.record_of_room(db, room) for room in pages}
    files = {(r, race): data for r in pages for race, data in tables.files_of(db, r).items()}
    query = "SELECT date, member, CAST(moves AS BLOB) FROM daily_moves WHERE club = ?"
    moves = {(date, member): data for date, member, data in db.execute(query, (number,))}
    for effect in effects:
        match effect:
            case PutAway(record):
                rooms[record.id] = record
            case FileRecord(room, race, data) if room in pages:
                files[room, race] = data
            case MovesRecord(_, date, by_member):
                moves |= {(date, member): data for member, data in by_member.items()}
    return ClubCopy(
        replace(club.record(), founder=None, unused_since=""),
        tuple(pages.values()),
        tuple(_at_rest(r) for r in rooms.values() if r and isinstance(r.event, TournamentRecord)),
        tuple(FileRecord(*key, data) for key, data in files.items()),
        tuple(all_days(club.days.stored_pages(), club.days.packed())),
        _sound_moves(number, moves),
    )


def _put_away(
    hub: Hub, club: Club, db: sqlite3.Connection
) -> tuple[dict[int, EveningRecord], list[Effect]]:
    """The club's open rooms. Gives its evenings, and what a server would have stored."""
    now = Clock(tables.notes(db)).down_at
    stored = [one for one in tables.open_rooms(db) if isinstance(one, StoredRoom)]
    wanted = [
        one for one in stored if one.record.club == club.number or one.record.id in club.evenings
    ]
    effects = hub.restore(
        [s for s in wanted if not isinstance(s.record.event, LiveRecord)], now, now
    )
    for room in list(hub.rooms.values()):
        effects += hub.change(room, room.end_race, now)
    pages = dict(club.evenings)  # now, since one that is put away would count as over
    for room in list(hub.rooms.values()):
        if room.state.id in pages:
            effects += hub.change(room, partial(_pack_up, room), now)
    for effect in effects:
        if isinstance(effect, PutAway) and (page := pages.get(effect.record.id)):
            pages[page.id] = replace(page, notes=effect.record.typed_texts)
    return pages, effects


def _pack_up(room: Room, _: float) -> None:
    room.archive.finish()
    room.put_away()


def _at_rest(record: RoomRecord) -> AnyRoomRecord:
    """It is no longer the tournament of a server's own command line."""
    assert isinstance(record.event, TournamentRecord)
    event = replace(record.event, key_hash=b"", start_with=0)
    race = record.race and replace(record.race, racers=())
    return AnyRoomRecord(**asdict(replace(record, event=event, race=race)))


def _sound_moves(club: int, moves: dict[tuple[object, object], object]) -> tuple[MovesRecord, ...]:
    """The result of an attempt whose moves are damaged stands, and it is no ghost."""
    by_date: dict[str, dict[int, bytes]] = {}
    for (date, member), data in moves.items():
        if isinstance(date, str) and isinstance(member, int) and isinstance(data, bytes):
            by_date.setdefault(date, {})[member] = data
    return tuple(MovesRecord(club, date, by_member) for date, by_member in by_date.items())


def as_database(copy: ClubCopy) -> bytes:
    """A file of its own, so that nothing of any other club or room is left in it."""
    alone = copy.placed(OWN_CLUB, None, count(1).__next__, lambda page: page.code)
    with closing(sqlite3.connect(":memory:")) as db:
        migrate(db, MIGRATIONS)
        with db:
            db.execute("INSERT INTO notes VALUES (?, 1)", (ONE_CLUB,))
            for change in alone.changes():
                if isinstance(change, ClubChange):
                    clubs.write(db, change)
                elif isinstance(change, PutAway | FileRecord):
                    tables.write(db, change)
        return db.serialize()
