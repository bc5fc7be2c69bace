"""Seats that the player can go back to after the window has closed."""

import time
from collections.abc import Container
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct
from msgspec.structs import replace

from eightoff.client.network.hosting import LocalServer
from eightoff.client.network.invites import Invite
from eightoff.client.storage.database import UNREADABLE
from eightoff.shared.errors import InputError
from eightoff.shared.system.files import write_file

_KEPT_SECONDS = 24 * 3600
_TOURNAMENT_DAYS = 365


class Ticket(Struct, frozen=True):
    """What it takes to get a seat back."""

    server: Invite  # with the room's code, once there is one
    name: str
    token: str
    shared_as: list[Invite]  # the addresses to give to friends
    hosted: bool = False  # the server is this computer's, and can be started again from here
    tournament: bool = False  # may be carried on another day
    version: int = 1
    chosen_host: str = ""  # which of `shared_as` the player picked
    borrowed: bool = False  # the computer was passed on, so the name is not its owner's
    club: int = 0  # the known club whose room it is
    daily: bool = False  # an attempt at that club's daily race

    @property
    def kept_seconds(self) -> int:
        if self.daily:  # whose time has run out by then
            return 3600
        return _KEPT_SECONDS * (_TOURNAMENT_DAYS if self.tournament else 1)

    def moved_to(self, own: LocalServer) -> "Ticket":
        server = own.nearby._replace(code=self.server.code)
        moved = replace(self, server=server, shared_as=own.addresses)
        return moved.sharing(self.chosen_host) if self.chosen_host else moved

    def sharing(self, host: str) -> "Ticket":
        """With this address first, for as long as the computer has it."""
        shared_as = sorted(self.shared_as, key=lambda address: address.host != host)
        return replace(self, shared_as=shared_as, chosen_host=host)


class Tickets:
    """A file for each seat, locked while a window sits in it: so two windows are two players."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "seats"
        self._locks: dict[str, FileLock] = {}

    def unclaimed(self) -> list[Ticket]:
        """The latest first."""
        found = []
        for path in self._folder.glob("*.json"):
            # A lock that is held raises an `OSError` too.
            with suppress(OSError, *UNREADABLE):
                saved_at = path.stat().st_mtime
                ticket = msgspec.json.decode(path.read_bytes(), type=Ticket)
                self._lock(path).release()
                if time.time() - saved_at < ticket.kept_seconds:
                    found.append((saved_at, ticket))
                else:
                    self.forget(ticket)
        return [ticket for _, ticket in sorted(found, key=lambda pair: -pair[0])]

    def hold(self, ticket: Ticket) -> None:
        path = self._path(ticket)
        with suppress(OSError, InputError):  # then there is just no offer to rejoin
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_file(path, msgspec.json.encode(ticket))
            self._locks[ticket.token] = self._locks.get(ticket.token) or self._lock(path)

    def release(self, ticket: Ticket) -> None:
        if lock := self._locks.pop(ticket.token, None):
            lock.release()

    def forget(self, ticket: Ticket) -> None:
        self.release(ticket)
        for suffix in (".json", ".lock"):
            with suppress(OSError):
                self._path(ticket).with_suffix(suffix).unlink()

    def forget_tournaments(self, beside: Ticket, but: Container[str]) -> None:
        """Those of the same club have been closed since, or opened again with another ticket."""
        for ticket in self.unclaimed():
            same_club = (
                ticket.club == beside.club if ticket.club else ticket.hosted and beside.hosted
            )
            if same_club and ticket.tournament and ticket.server.code not in but:
                self.forget(ticket)

    def _lock(self, path: Path) -> FileLock:
        (lock := FileLock(path.with_suffix(".lock"))).acquire(blocking=False)
        return lock

    def _path(self, ticket: Ticket) -> Path:
        return self._folder / f"{sha256(ticket.token.encode()).hexdigest()[:16]}.json"
