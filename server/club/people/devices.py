"""Which devices the club takes for which member, and the keys in the members' own links."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from hmac import compare_digest

from msgspec.structs import replace

from eightoff.server.club.people.roll import Roll
from eightoff.server.core.records import Trust
from eightoff.server.core.seats import hash_token

_MOST, _MOST_DOUBTED = 10_000, 200
_MOST_A_MEMBER = 20  # besides those of entries: each private window is a new device
_ENTRIES_KEPT = 3  # for one device and member, in case some turn out to be another's


def device_of(secret: str) -> str:
    """What is stored of a device."""
    return hash_token(secret).hex()[:32] if secret else ""


class Devices:
    """A device is known by having raced, by the organiser's yes, or by a member's own link.

    What an entry has earned follows that entry, if it turns out to be someone else's.
    """

    def __init__(
        self,
        trusted: Iterable[Trust],
        doubted: Iterable[Trust],
        keys: Mapping[int, str],
        roll: Roll,
        changed: Callable[[], object],
    ) -> None:
        self.trusted, self.doubted, self.keys = tuple(trusted), tuple(doubted), dict(keys)
        self._roll, self._changed = roll, changed

    def holds(self, wanted: Trust) -> bool:
        return any(self._is_the_same(one, wanted) for one in self._on(wanted.device))

    def is_known(self, device: str) -> bool:
        """As anyone."""
        return any(self._on(device))

    def members_on(self, device: str) -> set[int]:
        return {one.member for one in self._on(device)}

    def of(self, member: int) -> set[str]:
        numbers = self._numbers_of(member)
        return {one.device for one in self.trusted if one.member in numbers}

    def by_member(self) -> dict[int, set[str]]:
        found: dict[int, set[str]] = {}
        for one in self.trusted:
            if member := self._roll.current(one.member):
                found.setdefault(member.id, set()).add(one.device)
        return found

    def trust(self, earned: Trust) -> None:
        if not earned.device or earned in self.trusted:
            return
        same = [one for one in self._on(earned.device) if self._is_the_same(one, earned)]
        oldest = [one for one in same if one.room][: 1 - _ENTRIES_KEPT]
        if not earned.room:
            theirs = [one for one in self.trusted if one.member == earned.member and not one.room]
            oldest += theirs[: 1 - _MOST_A_MEMBER]
        self._keep([*(one for one in self.trusted if one not in oldest), earned][-_MOST:])

    def distrust(self, lost: Trust) -> None:
        wrong = {one for one in self._on(lost.device) if self._is_the_same(one, lost)}
        self._keep(one for one in self.trusted if one not in wrong)

    def revoke(self, earned: Trust) -> None:
        """Only what that entry earned."""
        self._keep(one for one in self.trusted if one != earned)

    def follow(self, room: int, members: Mapping[int, int]) -> None:
        """`members` has whom each of that room's entries is now, by player."""
        if any(one.room == room for one in self.trusted):
            self._keep(
                replace(one, member=members[one.player]) if one.room == room else one
                for one in self.trusted
                if one.room != room or one.player in members
            )

    def end(self, room: int) -> None:
        """Its guests are known no longer."""
        self._keep(one for one in self.trusted if one.member or one.room != room)

    def forget(self, member: int) -> None:
        numbers = self._numbers_of(member)
        self._keep(one for one in self.trusted if one.member not in numbers)
        for number in numbers & self.keys.keys():
            del self.keys[number]
            self._changed()

    def doubt(self, member: int, devices: Iterable[str]) -> None:
        """One of these is someone else's, and would go on playing as this member unawares."""
        doubts = (Trust(device, member) for device in sorted(devices) if device)
        self.doubted = (*self.doubted, *doubts)[-_MOST_DOUBTED:]
        self._changed()

    def doubts(self, claim: Trust) -> bool:
        on_it = (one for one in self.doubted if one.device == claim.device)
        return any(self._is_the_same(one, claim) for one in on_it) and not self.holds(claim)

    def stop_doubting(self, device: str) -> None:
        """It has said who it is."""
        if (left := tuple(one for one in self.doubted if one.device != device)) != self.doubted:
            self.doubted = left
            self._changed()

    def key_of(self, member: int, new_key: Callable[[], str]) -> str:
        if member not in self.keys:
            self.keys[member] = new_key()
            self._changed()
        return self.keys[member]

    def owner_of(self, key: str) -> int:
        """0 if it is nobody's. The time taken tells nothing of how much was right."""
        given = key.lower().encode(errors="replace")
        return next((n for n, own in self.keys.items() if compare_digest(given, own.encode())), 0)

    def _on(self, device: str) -> Iterator[Trust]:
        return (one for one in self.trusted if one.device == device)

    def _is_the_same(self, one: Trust, other: Trust) -> bool:
        if one.member and other.member:
            return self._roll.current(one.member) == self._roll.current(other.member)
        return (one.room, one.player) == (other.room, other.player)

    def _numbers_of(self, member: int) -> set[int]:
        person = self._roll.current(member)
        return {one.id for one in self._roll.with_doubles(person)} if person else set()

    def _keep(self, trusted: Iterable[Trust]) -> None:
        if (kept := tuple(trusted)) != self.trusted:
            self.trusted = kept
            self._changed()
