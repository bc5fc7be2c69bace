"""The migration to format 5, in which a room's event has a record of its own."""

import sqlite3
from contextlib import suppress
from typing import Any

import msgspec

from eightoff.server.runtime.storage import tables
from eightoff.shared.race.standings import COLOURS

_OF_A_FRIENDLY = ("rematch_asked", "made_by_person", "match", "lopsided")


def give_each_event_its_record(db: sqlite3.Connection) -> None:
    for table in ("rooms", "shelf"):
        for room_id, text in db.execute(f"SELECT id, CAST(room AS BLOB) FROM {table}").fetchall():
            # One that is damaged stays as it is, and is set aside when it is read.
            with suppress(*tables.BAD_RECORD, LookupError, AttributeError):
                room = msgspec.json.decode(text, type=dict[str, Any])
                _move_the_events_fields(room)
                _give_colours(room)
                changed = tables.as_json(room), room_id
                db.execute(f"UPDATE {table} SET room = ? WHERE id = ?", changed)


def _move_the_events_fields(room: dict[str, Any]) -> None:
    friendly = {name: room.pop(name) for name in _OF_A_FRIENDLY if name in room}
    if tournament := room.pop("tournament", None):
        room["event"] = {"kind": "tournament", **tournament}
    else:
        room["event"] = {"kind": "friendly", **friendly}


def _give_colours(room: dict[str, Any]) -> None:
    """Format 2 had none, nor any headway, which is worked out again from the moves."""
    for seat in room["seats"]:
        if seat.get("colour") is None:
            seat["colour"] = (seat["player"] - 1) % COLOURS
    for racer in room["race"]["racers"] if room["race"] else ():
        racer.setdefault("colour", (racer["standing"][0] - 1) % COLOURS)
        racer.setdefault("headway", 0)
