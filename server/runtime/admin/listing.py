"""The clubs in a database, and finding the one that someone has named."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress

from eightoff.server.core.records import OWN_CLUB, ClubRecord
from eightoff.server.runtime.storage import ledger
from eightoff.shared.errors import InputError
from eightoff.shared.text import excerpt, listed, name_key

_MOST_NAMED = 10


class NoSuchClubError(InputError):
    """No club has that name or id."""


def clubs_in(db: sqlite3.Connection) -> list[ClubRecord]:
    """The own club first, unless it has never been used. Those that are damaged are left out."""
    records = []
    for number in {OWN_CLUB, *(number for (number,) in db.execute("SELECT number FROM clubs"))}:
        with suppress(InputError):
            records.append(ledger.record_of_club(db, number))
    in_use = (one for one in records if one.secret or one.last_evening)
    return sorted(in_use, key=lambda one: (one.number != OWN_CLUB, name_key(one.name), one.id))


def club_called(records: Sequence[ClubRecord], typed: str) -> ClubRecord:
    """By its id or its name. A visitor's club does not take the name from one of the owner's."""
    found = [one for one in records if one.id and one.id == typed.strip().upper()]
    found = found or [one for one in records if one.name and name_key(one.name) == name_key(typed)]
    found = [one for one in found if one.founder is None] or found
    name = excerpt(typed, 60)
    if len(found) > 1:
        problem = "Several clubs are called “{name}”. Give the id of one: {ids}."
        raise InputError(problem, name=name, ids=listed(one.id for one in found[:_MOST_NAMED]))
    if not found:
        known = [f"“{one.name}”" if one.name else one.id for one in records]
        others = f" Those that are there: {listed(known)}." if 0 < len(known) <= _MOST_NAMED else ""
        raise NoSuchClubError("There is no club “{name}”.{others}", name=name, others=others)
    return found[0]
