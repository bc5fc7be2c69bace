"""All of a server's clubs. One is in memory only while it is in use."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, Protocol

from eightoff.server.club.club import MOST_MEMBERS, Club
from eightoff.server.club.days import DayStore
from eightoff.server.core.effects import ClubChange
from eightoff.server.core.limits import OWN_COMPUTER, Limits
from eightoff.server.core.records import (
    OWN_CLUB,
    ClubKey,
    ClubRecord,
    EveningRecord,
    StoredClub,
    hash_key,
)
from eightoff.shared.protocol.refusals import RefusedError

_MOST_IDLE = 100


class ClubStore(DayStore, Protocol):
    """The clubs on disk."""

    def own(self) -> StoredClub: ...

    def load(self, number: int) -> StoredClub | None:
        """`None` if there is none, or it is damaged."""

    def number_with_key(self, key_hash: bytes) -> int: ...

    def count(self) -> int: ...

    def founded_by(self, founder: str) -> set[int]: ...

    def unused(self, since: str) -> list[int]:
        """Some of those that nobody has played in, and that are older than that date."""


class Access(NamedTuple):
    """What a key opens."""

    club: Club
    key: ClubKey


class Clubs:
    """Finds a club by a key or its number, and collects the changes to all of them.

    `today` gives the date in a time zone, or raises `RefusedError` if there is no such zone.
    """

    def __init__(
        self,
        store: ClubStore,
        limits: Limits,
        randbelow: Callable[[int], int],
        today: Callable[[str], str],
    ) -> None:
        self.store, self._limits, self._randbelow, self.today = store, limits, randbelow, today
        self.changed: dict[int, Club] = {}
        self._loaded: dict[int, Club] = {}  # the least recently used first
        self._holds: Counter[int] = Counter()
        # Since the last sweep, and the one before: what is that fresh may not be on disk yet.
        self._written: tuple[set[int], set[int]] = set(), set()
        self._keys: dict[bytes, tuple[int, ClubKey]] = {}  # of the loaded ones
        self._keys_of: dict[int, dict[bytes, ClubKey]] = {}
        self.none = Club(StoredClub(ClubRecord(number=0), []), randbelow, today)
        self.own = self._adopt(store.own(), store)
        if self.own.links.secret:
            self.own.links.make()  # one from before there were many has no organiser's

    def get(self, number: int) -> Club | None:
        if club := self._loaded.pop(number, None):
            self._loaded[number] = club
            return club
        if not number or self._is_fresh(number):  # then it has just been deleted
            return None
        stored = self.store.load(number)
        return stored and self._adopt(stored, self.store)

    def opened_by(self, key: str) -> Access | None:
        key_hash = hash_key(key)
        if key_hash not in self._keys:
            for club in self.changed.values():
                self._index(club)
            self.get(self.store.number_with_key(key_hash))
        number, found = self._keys.get(key_hash, (0, None))
        loaded = self.get(number)
        return Access(loaded, found) if loaded and found else None

    def still_opens(self, key: str, club: Club) -> bool:
        """As of the club's last `take_changes`."""
        return hash_key(key) in self._keys_of[club.number]

    def organised_by(self, key: str) -> Club | None:
        access = self.opened_by(key) if key else None
        return access.club if access and access.key.opens == "organiser" else None

    def start(self, name: str, time_zone: str, founder: str | None) -> Club:
        """With no `founder` it is the owner's, whose first is the server's own."""
        started = self.today(time_zone)
        if founder is None and self.own.is_blank:
            club = self.own
        else:
            self._check_room_for_another(founder)
            number = self.new_number()
            unused_since = "" if founder is None else started
            record = ClubRecord(number=number, founder=founder, unused_since=unused_since)
            club = self._adopt(StoredClub(record, []), None)
        club.name, club.calendar.time_zone = name, time_zone
        club.links.make()
        return club

    def new_number(self) -> int:
        return OWN_CLUB + 1 + self._randbelow(2**52)

    def are_free(self, key_hashes: Iterable[bytes], but_for: int) -> bool:
        """Whether no club has any of these keys, but for the one of that number."""
        holders = (self._keys.get(key, (self.store.number_with_key(key),)) for key in key_hashes)
        return all(holder[0] in (0, but_for) for holder in holders)

    def take_in(self, record: ClubRecord, evenings: list[EveningRecord]) -> None:
        """One from a backup, which is being stored."""
        club = self._adopt(StoredClub(record, evenings), self.store)
        self._written[0].add(club.number)
        if club.number == OWN_CLUB:
            self.own = club
        club.links.make()
        club.note_change()  # so that its tables are worked out

    def _check_room_for_another(self, founder: str | None) -> None:
        limits = self._limits
        most = limits.own_clubs if founder == OWN_COMPUTER else limits.clubs_per_address
        if founder:  # or one of a crowd could keep all the others out
            loaded = {club.number for club in self._loaded.values() if club.founder == founder}
            if len(loaded | self.store.founded_by(founder)) >= most:
                raise RefusedError("too_many_clubs")
        if founder is not None and self.store.count() >= limits.clubs:
            raise RefusedError("too_many_clubs")

    def forget(self, club: Club) -> None:
        """It is being deleted. The server's own begins anew."""
        self.changed.pop(club.number, None)
        self._written[0].add(club.number)
        self._unload(club.number)
        if club is self.own:
            self.own = self._adopt(StoredClub(ClubRecord(), []), None)

    def in_memory(self, number: int) -> Club | None:
        return self._loaded.get(number)

    def is_current(self, club: Club) -> bool:
        return self.in_memory(club.number) is club

    def hold(self, club: Club, times: int = 1) -> None:
        """A room, a connection or a job needs it to stay in memory; or with -1, no longer."""
        self._holds[club.number] += times
        if not self._holds[club.number]:
            del self._holds[club.number]

    def take_changes(self, club: Club) -> list[ClubChange]:
        self.changed.pop(club.number, None)
        if changes := club.take_changes():
            self._written[0].add(club.number)
        if any(isinstance(change, ClubRecord) for change in changes):
            self._index(club)
        return changes

    @property
    def needs_sweeping(self) -> bool:
        return len(self._loaded) > 1 or bool(set.union(*self._written) - {OWN_CLUB})

    def sweep(self) -> None:
        """To be called no more often than a commit can take."""
        for number in self._idle():
            self._unload(number)
        self._written = set(), self._written[0]

    def _idle(self) -> list[int]:
        busy = {OWN_CLUB, *self._holds, *self.changed}.union(*self._written)
        return [number for number in self._loaded if number not in busy]

    def _is_fresh(self, number: int) -> bool:
        return any(number in written for written in self._written)

    def _adopt(self, stored: StoredClub, days: DayStore | None) -> Club:
        if len(self._loaded) > len(self._holds) + _MOST_IDLE:
            for number in self._idle()[:-_MOST_IDLE]:
                self._unload(number)
        club = Club(stored, self._randbelow, self.today, days)
        if club.founder is not None:
            club.most_members = min(self._limits.members_per_club, MOST_MEMBERS)
        club.on_change = partial(self._note_change, club.number)
        self._loaded[club.number] = club
        self._index(club)
        return club

    def _note_change(self, number: int) -> None:
        if club := self._loaded.get(number):
            self.changed[number] = club

    def _unload(self, number: int) -> None:
        self._loaded.pop(number).on_change = lambda: None
        self._unindex(number)

    def _index(self, club: Club) -> None:
        self._unindex(club.number)
        keys = self._keys_of[club.number] = club.record().keys_by_hash()
        self._keys |= {key_hash: (club.number, key) for key_hash, key in keys.items()}

    def _unindex(self, number: int) -> None:
        for key_hash in self._keys_of.pop(number, ()):
            self._keys.pop(key_hash, None)
