"""The clubs in a server's folder, as the commands read them."""

from pathlib import Path
from typing import NamedTuple

from eightoff.server.club.home.views import day_view
from eightoff.server.club.orders import valid_club_name
from eightoff.server.core.records import OWN_CLUB, ClubRecord
from eightoff.server.runtime.admin.listing import club_called, clubs_in
from eightoff.server.runtime.admin.requests import AddClub, MakeOwnLinks, submit
from eightoff.server.runtime.clock import today
from eightoff.server.runtime.storage import tables
from eightoff.server.runtime.storage.dry_run import hub_on
from eightoff.server.runtime.storage.reading import reading
from eightoff.server.runtime.storage.store import FILE_NAME
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.home_messages import DayView
from eightoff.shared.protocol.links import node_prefix
from eightoff.shared.text import name_key


class ListedClubs(NamedTuple):
    """A folder's clubs."""

    records: list[ClubRecord]
    prefix: str = ""  # of their links


class ShownClub(NamedTuple):
    """One club, and its race of the day."""

    record: ClubRecord
    prefix: str
    today: DayView


def listed(folder: Path) -> ListedClubs:
    """It writes only if the own club is from before there were many, and so lacks links."""
    clubs = _read(folder)
    if any(not one.organiser_key for one in clubs.records):
        submit(folder, MakeOwnLinks())
        return _read(folder)
    return clubs


def _read(folder: Path) -> ListedClubs:
    if not (folder / FILE_NAME).exists():
        if folder.exists() and not folder.is_dir():
            raise InputError("{path} is not a folder.", path=folder)
        return ListedClubs([])
    with reading(folder) as db:
        return ListedClubs(clubs_in(db), node_prefix(str(tables.notes(db).get("node", ""))))


def number_of(folder: Path, name: str | None) -> int:
    """For a --club, without which it is the own club."""
    return OWN_CLUB if name is None else club_called(_read(folder).records, name).number


def shown(folder: Path, number: int) -> ShownClub:
    prefix = _read(folder).prefix
    with reading(folder) as db:
        if (club := hub_on(db, with_own_club=number == OWN_CLUB).clubs.get(number)) is None:
            raise InputError("the club has just been deleted")
        return ShownClub(club.record(), prefix, day_view(club, club.calendar.today()))


def start(folder: Path, typed: str, time_zone: str) -> int:
    name = valid_club_name(typed)
    today(time_zone)  # which refuses a wrong one, before any folder is made
    for other in listed(folder).records:
        if other.founder is None and name_key(other.name) == name_key(name):
            problem = "There is a club “{name}” already. Without --create, this command shows it."
            raise InputError(problem, name=other.name)
    return submit(folder, AddClub(name, time_zone))
