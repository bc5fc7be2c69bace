"""What a command can have done to the clubs in a server's folder."""

import secrets
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.core.effects import Change, CloseRoom, DropClub, Erase
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import hash_key
from eightoff.server.rooms.clubs.copies import ClubCopy
from eightoff.server.rooms.hub import Hub
from eightoff.server.runtime.admin import inbox
from eightoff.server.runtime.clock import today
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol.club_messages import CountEvening


class AddClub(Struct, frozen=True, tag=True):
    """Starts a club of the owner's."""

    name: str
    time_zone: str


class MakeOwnLinks(Struct, frozen=True, tag=True):
    """For an own club from before there were many, which lacks some."""


class RemoveClub(Struct, frozen=True, tag=True):
    """Deletes a club."""

    number: int


class AddToSeason(Struct, frozen=True, tag=True):
    """Counts one of a club's evenings towards a season."""

    club: int
    evening: int  # its number
    season: str


class RestoreClub(Struct, frozen=True, tag=True):
    """Adds a club from a backup."""

    copy: ClubCopy
    replacing: int = 0
    remains: DropClub | None = None  # of its earlier self, which is too damaged to be opened


AdminRequest = AddClub | MakeOwnLinks | RemoveClub | AddToSeason | RestoreClub


class _Outcome(Struct, frozen=True):
    number: int = 0
    problem: str = ""


def submit(folder: Path, request: AdminRequest) -> int:
    """By the server that runs there, or else here. Gives the club's number, once it is on disk."""
    encoded = msgspec.json.encode(request)
    answer = inbox.ask(folder, encoded, partial(_without_a_server, encoded))
    if (outcome := msgspec.json.decode(answer, type=_Outcome)).problem:
        raise InputError("{problem}", problem=outcome.problem)
    return outcome.number


def carry_out(encoded: bytes, hub: Hub, store: Store, now: float) -> bytes:
    """Gives the answer, which is to wait until the hub's effects are committed."""
    try:
        outcome = _Outcome(
            _carry_out(msgspec.json.decode(encoded, type=AdminRequest), hub, store, now)
        )
    except msgspec.DecodeError:
        outcome = _Outcome(problem="The server that runs there is of another version. Stop it.")
    except EightOffError as error:
        outcome = _Outcome(problem=str(error))
    return msgspec.json.encode(outcome)


def _carry_out(request: AdminRequest, hub: Hub, store: Store, now: float) -> int:
    clubs, gateway = hub.clubs, hub.gateway
    match request:
        case AddClub(name, time_zone):
            return clubs.start(name, time_zone, None).number
        case MakeOwnLinks():
            clubs.own.links.make()
            return clubs.own.number
        case RemoveClub(number):
            gateway.admin.delete_club(_club(hub, number), now)
            return number
        case AddToSeason(number, evening, season):
            gateway.admin.carry_out(_club(hub, number), CountEvening(evening, season), now)
            return number
        case RestoreClub(copy, replacing, remains):
            old = _club(hub, replacing) if replacing else None
            earlier = remains.number if remains else replacing
            # A club that an organiser has restored on a server has the key of the one it replaced.
            if not clubs.are_free([hash_key(copy.record.organiser_key)], but_for=earlier):
                copy = replace(copy, record=replace(copy.record, organiser_key=""))
            if not clubs.are_free(copy.record.keys_by_hash(), but_for=earlier):
                raise InputError("Another club here has one of its links")
            if remains and not (old := clubs.in_memory(remains.number)):
                for room in remains.rooms:
                    store.add(CloseRoom(room))
                store.add(remains)
                store.add(Erase(remains.rooms))
            old = old or (clubs.own if clubs.own.is_blank else None)
            copy = gateway.restorer.placed(copy, old, keeping_codes=True)
            gateway.restorer.restore(copy, old, now)
            return copy.record.number


def _club(hub: Hub, number: int) -> Club:
    if (club := hub.clubs.get(number)) is None:
        raise InputError("That club has just been deleted")
    return club


def _without_a_server(encoded: bytes, store: Store) -> bytes:
    """No room is opened, since they are to go on as they were when the next server starts."""
    open_rooms = [room.record for room in store.open_rooms()]
    store.put_away_codes.update(room.code for room in open_rooms)
    hub = Hub(secrets.randbelow, Limits(), store, today, str(store.notes().get("node", "")))
    answer = carry_out(encoded, hub, store, now=0)
    for effect in hub.take_effects():
        if isinstance(effect, DropClub):
            for room in open_rooms:
                if room.club == effect.number or room.id in effect.rooms:
                    store.add(CloseRoom(room.id, with_races=True))
        if isinstance(effect, Change):
            store.add(effect)
    store.commit()
    return answer
