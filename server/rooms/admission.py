"""What each network address has used, and whether it may have more."""

from collections import Counter

from eightoff.server.core.effects import ConnectionId
from eightoff.server.core.limits import OWN_COMPUTER, Limits, RateLimit
from eightoff.server.rooms.access import AccessPolicy, Visitor
from eightoff.shared.protocol.refusals import RefusedError

_PAGE_BURST_SECONDS = 3
_OUTSIDERS_COST = 10  # of a wrong code, on a personal server
_LONGEST_PAUSE = 2


class _RateLimits:
    """A rate limit for each address, forgotten when it has been paid off."""

    def __init__(self, most: int, *, seconds: float) -> None:
        """So many at once, and as many again in so many seconds."""
        self._most, self._rate = most, most / seconds
        self._debts: dict[str, RateLimit] = {}  # the longest quiet first

    def owed(self, address: str, now: float) -> float:
        debt = self._debts.get(address)
        return debt.owed(self._rate, now) if debt else 0

    def is_used_up(self, address: str, now: float) -> bool:
        return self.owed(address, now) > self._most - 1

    def try_spend(self, address: str, now: float) -> bool:
        if self.is_used_up(address, now):
            return False
        self.spend(address, now)
        return True

    def spend(self, address: str, now: float, cost: float = 1) -> None:
        debt = self._debts.pop(address, None) or RateLimit(since=now)
        debt.spend(cost, self._rate, now)
        self._debts[address] = debt
        while not self.owed(oldest := next(iter(self._debts)), now):
            del self._debts[oldest]


class Admission:
    """Counts connections, rooms, new members, wrong codes and web requests by address."""

    def __init__(self, limits: Limits, access: AccessPolicy) -> None:
        self._limits, self._access = limits, access
        self.visitors: dict[ConnectionId, Visitor] = {}
        self._connections: Counter[str] = Counter()
        self._rooms: Counter[str] = Counter()
        self._wrong_codes = _RateLimits(limits.wrong_codes, seconds=60)
        self._wrong_codes_from_outside = RateLimit()
        self._new_members = _RateLimits(limits.members_per_address, seconds=24 * 3600)
        self._backups = _RateLimits(limits.backups_per_address, seconds=3600)
        self._pages = _RateLimits(limits.page_rate, seconds=1)

    def admit(self, connection: ConnectionId, visitor: Visitor) -> None:
        full = len(self.visitors) >= self._limits.connections
        if full or self._connections[visitor.address] >= self.most_connections(visitor):
            raise RefusedError("too_many_connections")
        self.visitors[connection] = visitor
        self._connections[visitor.address] += 1

    def most_connections(self, visitor: Visitor) -> int:
        if not visitor.address:
            return self._limits.connections
        return self._limits.own_connections if visitor.own else self._limits.connections_per_address

    def left(self, connection: ConnectionId) -> None:
        if connection in self.visitors:
            count_down(self._connections, self.visitors.pop(connection).address)

    def check_hosting(self, visitor: Visitor, owner_key: str, hosting_key: str, now: float) -> None:
        """Whether the visitor may make a room or a club here at all."""
        hosting = self._access.hosting_for(visitor)
        if hosting == "closed":
            self._access.check_owner(owner_key)
        elif hosting == "with_key" and not self._access.is_owner(owner_key):
            self._check_hosting_key(visitor, hosting_key, now)

    def count_new_member(self, visitor: Visitor, now: float) -> None:
        counts = visitor.address and not visitor.own
        if counts and not self._new_members.try_spend(visitor.address, now):
            raise RefusedError("too_many_joined")

    def count_backup(self, visitor: Visitor, now: float) -> None:
        """A crowd shares one allowance, since no race waits for a backup."""
        if not self._backups.try_spend(visitor.address, now):
            raise RefusedError("backups_busy")

    def check_rooms_of(self, founder: str | None) -> None:
        limits = self._limits
        most = limits.own_rooms if founder == OWN_COMPUTER else limits.rooms_per_address
        if founder and self._rooms[founder] >= most:
            raise RefusedError("server_full")

    def _check_hosting_key(self, visitor: Visitor, key: str, now: float) -> None:
        if not key.strip():
            raise RefusedError("hosting_key_needed")
        self.check_guessing(visitor, now)
        if not self._access.is_hosting_key(key):
            self.wrong_code(visitor, now)
            raise RefusedError("wrong_hosting_key")

    def room_opened(self, founder: str | None) -> None:
        if founder is not None:
            self._rooms[founder] += 1

    def room_closed(self, founder: str | None) -> None:
        if founder is not None:
            count_down(self._rooms, founder)

    def check_guessing(self, visitor: Visitor, now: float) -> None:
        """Refuses right codes too, since a guesser would otherwise learn just as much."""
        if self._wrong_codes.is_used_up(visitor.address, now):
            raise RefusedError("too_many_wrong_codes")

    def wrong_code(self, visitor: Visitor, now: float) -> None:
        """Raises `RefusedError` if too many have come from outside, from whichever addresses."""
        if visitor.address:
            cost = _OUTSIDERS_COST if visitor.outsider else 1
            self._wrong_codes.spend(visitor.address, now, cost)
        if not _is_from_outside(visitor):
            return
        limit, debt = self._limits.wrong_codes, self._wrong_codes_from_outside
        owed = debt.owed(limit / 60, now)
        # One who is stopped by their own address's limit is not to slow the others as well.
        share = 1 if visitor.outsider or not visitor.address else 0.5
        if owed < 2 * limit:  # so that a minute's quiet always ends it
            debt.spend(share, limit / 60, now)
        if owed > limit - 1:
            raise RefusedError("too_many_wrong_codes")

    def pause_for(self, visitor: Visitor, now: float) -> float:
        """How long any answer is to be held back, so that a quick one gives no right code away.

        A guesser from outside may hide in a crowd, or have many addresses, real or forged.
        """
        limit = self._limits.wrong_codes
        too_many = self._wrong_codes_from_outside.owed(limit / 60, now) > limit
        return min(60 / limit, _LONGEST_PAUSE) if too_many and _is_from_outside(visitor) else 0

    def may_have_page(self, visitor: Visitor, now: float, cost: float = 1) -> bool:
        """Counts the request, if so."""
        if not visitor.address:  # or one of a crowd could keep all the others out
            return True
        burst = max(_PAGE_BURST_SECONDS * self._limits.page_rate, 20)
        if allowed := self._pages.owed(visitor.address, now) < burst:
            self._pages.spend(visitor.address, now, cost)
        return allowed


def _is_from_outside(visitor: Visitor) -> bool:
    return visitor.proxied or visitor.outsider or not visitor.address


def count_down(counter: Counter[str], key: str) -> None:
    counter[key] -= 1
    if not counter[key]:
        del counter[key]
