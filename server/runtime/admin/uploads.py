"""A worker's part in an organiser's backups. One that is sent in is a stranger's data."""

import re
import sqlite3
import zlib
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

import msgspec

from eightoff.server.club.home import views
from eightoff.server.club.views import club_view
from eightoff.server.core.effects import SetAside
from eightoff.server.core.limits import MEGABYTE, Limits
from eightoff.server.core.records import StoredRoom
from eightoff.server.rooms.clubs.copies import ClubCopy
from eightoff.server.rooms.clubs.transfers import CheckedBackup
from eightoff.server.runtime.admin.copying import as_database, copy_of
from eightoff.server.runtime.admin.listing import clubs_in
from eightoff.server.runtime.clock import today
from eightoff.server.runtime.storage import tables
from eightoff.server.runtime.storage.backup import checked_version
from eightoff.server.runtime.storage.dry_run import hub_on
from eightoff.server.runtime.storage.migrations.versions import MIGRATIONS
from eightoff.server.runtime.storage.reading import reading, up_to_date
from eightoff.shared.club.daily import month_of, past_of
from eightoff.shared.club.tally import tally_of
from eightoff.shared.protocol.backups import unpacked_backup
from eightoff.shared.protocol.home_messages import LONGEST_CLUB_NAME
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import encode
from eightoff.shared.text import clean

# So that neither storing the club nor opening it holds up the races.
_MOST_RECORDS, _LONGEST_RECORD = 10_000, MEGABYTE
_MOST_SWELLING = 50  # of what is stored compressed, once it is past the longest record
_ID, _KEY = re.compile("[A-Z0-9]{10}"), re.compile("[a-z0-9]{20}")
# Views, triggers and generated columns, which could make any amount of data out of none.
_THAT_COMPUTE = (
    "SELECT 1 FROM sqlite_master WHERE substr(sql, 1, 12) NOT IN ('CREATE TABLE', 'CREATE INDEX')",
    "SELECT 1 FROM sqlite_master AS m, pragma_table_xinfo(m.name)"
    " WHERE hidden OR length(dflt_value) > 9",
)
_LOG_FLAGS = slice(18, 20)  # of a database's header: whether a log lies beside it


def make_backup(folder: Path, number: int, limits: Limits) -> bytes | RefusedError:
    with reading(folder) as db:
        file = as_database(copy_of(db, number))
    if len(file) > limits.backup_megabytes * MEGABYTE:
        return RefusedError("backup_too_large", megabytes=limits.backup_megabytes)
    return zlib.compress(file)


def check_backup(
    sent: bytes, folder: Path, club_id: str, limits: Limits
) -> CheckedBackup | RefusedError:
    """For the club with that id, in the server that has that folder."""
    try:
        copy = _club_in(unpacked_backup(sent, limits.backup_megabytes * MEGABYTE), club_id)
        checked = _measured(copy, limits)
        _check_texts(copy, limits)
        _try_out(copy)
    except RefusedError as error:
        told = ("backup_too_large", "several_clubs", "backup_too_new")
        return error if error.code in told else RefusedError("bad_backup")
    except Exception:  # whatever it is that a forged file leads to
        return RefusedError("bad_backup")
    # A device tells clubs apart by their ids, and would give this one its secret for the other.
    with reading(folder) as db:
        taken = copy.record.id != club_id and any(c.id == copy.record.id for c in clubs_in(db))
    return RefusedError("club_is_here") if taken else checked


def _club_in(file: bytes, club_id: str) -> ClubCopy:
    with closing(_opened(file)) as sent:
        _require(not any(sent.execute(query).fetchone() for query in _THAT_COMPUTE))
        if checked_version(sent) > len(MIGRATIONS):
            raise RefusedError("backup_too_new")
        with up_to_date(sent) as db:
            records = clubs_in(db)
            records = [one for one in records if one.id == club_id] or records
            if len(records) > 1:
                raise RefusedError("several_clubs")
            return copy_of(db, records[0].number)


def _opened(file: bytes) -> sqlite3.Connection:
    content, db = bytearray(file), sqlite3.connect(":memory:")
    content[_LOG_FLAGS] = b"\1\1"
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, len(content))
    db.deserialize(content)
    db.execute("PRAGMA trusted_schema = OFF")
    return db


def _measured(copy: ClubCopy, limits: Limits) -> CheckedBackup:
    pages = [len(msgspec.json.encode(one)) for one in (copy.record, *copy.evenings, *copy.days)]
    rooms = [len(msgspec.json.encode(one)) for one in copy.rooms]
    packed = [file.data for file in copy.files]
    packed += (moves for day in copy.moves for moves in day.by_member.values())
    in_pages = sum(pages) + pages[0]  # the club's own record is kept twice
    size = in_pages + sum(rooms) + sum(map(len, packed))
    too_many = len(pages) + len(rooms) + len(packed) > _MOST_RECORDS
    if (
        too_many
        or max(pages + rooms) > _LONGEST_RECORD
        or size > limits.backup_megabytes * MEGABYTE
    ):
        raise RefusedError("backup_too_large", megabytes=limits.backup_megabytes)
    for data in packed:
        most = max(_MOST_SWELLING * len(data), _LONGEST_RECORD)
        with suppress(zlib.error):  # a server makes do without one that is damaged
            _require(len(zlib.decompressobj().decompress(data, most)) < most)
    _require(_has_sane_numbers(msgspec.to_builtins(copy, builtin_types=(bytes,))))
    return CheckedBackup(copy, size, in_pages)


def _has_sane_numbers(value: object) -> bool:
    """None that a message or a column could not hold, even after some counting."""
    if isinstance(value, dict):
        return all(map(_has_sane_numbers, value.items()))
    if isinstance(value, list | tuple):
        return all(map(_has_sane_numbers, value))
    return not isinstance(value, int | float) or abs(value) <= 2**53


def _check_texts(copy: ClubCopy, limits: Limits) -> None:
    record, longest = copy.record, max(limits.name_length, Limits().name_length)
    keys = [record.secret, *record.keys.values()]
    _require(_ID.fullmatch(record.id) and all(map(_KEY.fullmatch, keys)))
    _require(clean(record.name) == record.name and len(record.name) <= LONGEST_CLUB_NAME)
    today(record.time_zone)  # refuses an unknown one, which a stored club would do without
    for member in record.members:
        _require(len(member.name) <= longest and clean(member.name) == member.name)
    dates = [day.date for day in copy.days] + [page.evening.date for page in copy.evenings]
    for written in filter(None, (*dates, record.earliest_date)):
        _require((day := date.fromisoformat(written)).isoformat() == written)
        _require(1970 <= day.year < 3000)


def _try_out(copy: ClubCopy) -> None:
    """Works out all that a server would, where neither a failure nor an endless loop does harm."""
    with closing(_opened(as_database(copy))) as db:
        hub = hub_on(db)
        club = hub.clubs.own
        club.take_tally(club.packed(), tally_of(club.ledger()))
        encode(club_view(club))
        member, month = next(iter(views.by_name(club)), None), month_of(club.calendar.today())
        past = past_of(member.id if member else 0, copy.days, month, club.merged())
        encode(views.history(club, member, past))
        views.month_view(club, month, views.current_streaks(club))
        for day in copy.days:
            views.day_view(club, day.date)
        for record in filter(None, (tables.record_of_room(db, room) for room in club.evenings)):
            effects = hub.restore([StoredRoom(record, [], tables.files_of(db, record.id))], 0, 0)
            _require(not any(isinstance(effect, SetAside) for effect in effects))
            for room in list(hub.rooms.values()):
                hub.change(room, room.close, 0)


def _require(condition: object) -> None:
    if not condition:
        raise RefusedError("bad_backup")
