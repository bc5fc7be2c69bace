"""Taking a removed member's name out of this computer's own copies of the club's races."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from eightoff.client.play.solitaire import SavedGame
from eightoff.client.storage.database import UNREADABLE
from eightoff.client.storage.profile import Profile
from eightoff.shared.club.ledger import NAMELESS, title_without
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.formats import racefiles
from eightoff.shared.race.recording import Attempt, Recording
from eightoff.shared.system.files import parse_file, write_file
from eightoff.shared.system.sqlite import empty_the_log
from eightoff.shared.text import name_key

_UNNUMBERED = 0  # as a daily race is on the day that it is kept


def forget_names(profile: Profile, names: Iterable[str], deals: Iterable[int]) -> None:
    """The deals tell the club's races from those among friends, who may have a namesake."""
    keys, club_deals = set(map(name_key, names)), set(deals)
    for path in profile.library.files_on(club_deals | {_UNNUMBERED}):
        try:
            _from_file(path, keys)
        except (OSError, EightOffError):
            profile.database.problems.append(
                EightOffError("The name could not be taken out of {path}.", path=path)
            )
    for ticket in profile.tickets.unclaimed():
        if ticket.tournament and name_key(ticket.name) in keys:
            profile.tickets.forget(ticket)
    with profile.database.transaction() as db:
        _from_meetings(db, keys, club_deals)
        _from_saved_games(db, keys, club_deals)
    with profile.database.transaction() as db:
        db.execute("VACUUM")
        empty_the_log(db)


def _without(attempts: tuple[Attempt, ...], keys: set[str]) -> tuple[Attempt, ...]:
    return tuple(replace(a, name=NAMELESS) if name_key(a.name) in keys else a for a in attempts)


def _from_race(recording: Recording, keys: set[str]) -> Recording:
    players, title = _without(recording.players, keys), title_without(keys, recording.title)
    return replace(recording, players=players, title=title)


def _from_file(path: Path, keys: set[str]) -> None:
    before = path.stat()
    recording = parse_file(path, racefiles.MAX_RACE_FILE_SIZE, racefiles.glance_at)
    from_a_room = recording.deal or recording.race
    if from_a_room and (mended := _from_race(recording, keys)) != recording:
        write_file(path, racefiles.format_race(mended).encode())
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # by which they are listed


def _from_meetings(db: sqlite3.Connection, keys: set[str], deals: set[int]) -> None:
    meetings = db.execute("SELECT race, name, deal FROM meetings").fetchall()
    for race in {race for race, _, deal in meetings if deal in deals}:
        for (data,) in db.execute("SELECT file FROM races WHERE key = ?", (race,)).fetchall():
            db.execute("UPDATE races SET file = ? WHERE key = ?", (_repacked(data, keys), race))
    theirs = [
        (race, name) for race, name, deal in meetings if deal in deals and name_key(name) in keys
    ]
    db.executemany("DELETE FROM meetings WHERE race = ? AND name = ?", theirs)
    db.executemany(
        "DELETE FROM aliases WHERE ? IN (name, friend)"
        " AND friend NOT IN (SELECT friend FROM meetings)",
        [(key,) for key in keys],
    )


def _repacked(data: object, keys: set[str]) -> bytes | None:
    """`None` for one that cannot be read, and so cannot be mended."""
    if not isinstance(data, bytes):
        return None
    with suppress(InputError):
        recording = racefiles.glance_at(racefiles.unpack(data))
        mended = _from_race(recording, keys)
        return data if mended == recording else racefiles.pack(mended)
    return None


def _from_saved_games(db: sqlite3.Connection, keys: set[str], deals: set[int]) -> None:
    """Where they race as a ghost."""
    for slot, stored in db.execute("SELECT id, game FROM games").fetchall():
        with suppress(*UNREADABLE):
            game = msgspec.json.decode(stored, type=SavedGame)
            if game.number in deals:
                mended = msgspec.json.encode(replace(game, rivals=_without(game.rivals, keys)))
                db.execute("UPDATE games SET game = ? WHERE id = ?", (mended.decode(), slot))
