"""What each network address has used, and whether it may have more."""

from collections import Counter

from eightoff.server.core.effects import ConnectionId
from eightoff.server.core.limits import Limits, RateLimit
from eightoff.server.rooms.exposure import Exposure
from eightoff.shared.protocol.refusals import RefusedError

_PAGE_BURST_SECONDS = 3
# On a personal server a wrong code costs an outsider so many, and all outsiders share one limit.
_OUTSIDERS_COST, _OUTSIDE = 10, "outside"


class _Debts:
    """A rate limit for each address, forgotten when it has been paid off."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._debts: dict[str, RateLimit] = {}  # the longest quiet first

    def owed(self, address: str, now: float) -> float:
        debt = self._debts.get(address)
        return debt.owed(self._rate, now) if debt else 0

    def spend(self, address: str, now: float, cost: float = 1) -> None:
        debt = self._debts.pop(address, None) or RateLimit(since=now)
        debt.spend(cost, self._rate, now)
        self._debts[address] = debt
        while not self.owed(oldest := next(iter(self._debts)), now):
            del self._debts[oldest]


class Admission:
    """Counts connections, rooms, wrong codes and web requests by address."""

    def __init__(self, limits: Limits, exposure: Exposure) -> None:
        self._limits, self._exposure = limits, exposure
        self.addresses: dict[ConnectionId, str] = {}
        self._connections: Counter[str] = Counter()
        self._rooms: Counter[str] = Counter()
        self._wrong_codes = _Debts(limits.wrong_codes / 60)
        self._pages = _Debts(limits.page_rate)

    def admit(self, connection: ConnectionId, address: str) -> None:
        limits, own = self._limits, self._connections[address]
        if len(self.addresses) >= limits.connections or own >= limits.connections_per_address:
            raise RefusedError("too_many_connections")
        self.addresses[connection] = address
        self._connections[address] += 1

    def left(self, connection: ConnectionId) -> None:
        if connection in self.addresses:
            count_down(self._connections, self.addresses.pop(connection))

    def check_new_room(self, connection: ConnectionId, owner_key: str) -> None:
        if self._exposure.is_outsider(self.addresses[connection]):
            self._exposure.check_owner(owner_key)
        if self._rooms[self.addresses[connection]] >= self._limits.rooms_per_address:
            raise RefusedError("server_full")

    def room_opened(self, founder: str | None) -> None:
        if founder is not None:
            self._rooms[founder] += 1

    def room_closed(self, founder: str | None) -> None:
        if founder is not None:
            count_down(self._rooms, founder)

    def check_guessing(self, address: str, now: float) -> None:
        """Refuses right codes too, since a guesser would otherwise learn just as much."""
        owed = self._wrong_codes.owed(address, now)
        if self._exposure.is_outsider(address):
            owed = max(owed, self._wrong_codes.owed(_OUTSIDE, now))
        if owed > self._limits.wrong_codes - 1:
            raise RefusedError("too_many_wrong_codes")

    def wrong_code(self, address: str, now: float) -> None:
        if outsider := self._exposure.is_outsider(address):
            self._wrong_codes.spend(_OUTSIDE, now)
        self._wrong_codes.spend(address, now, _OUTSIDERS_COST if outsider else 1)

    def may_have_page(self, address: str, now: float, cost: float = 1) -> bool:
        """Counts the request, if so."""
        burst = max(_PAGE_BURST_SECONDS * self._limits.page_rate, 20)
        if allowed := self._pages.owed(address, now) < burst:
            self._pages.spend(address, now, cost)
        return allowed


def count_down(counter: Counter[str], key: str) -> None:
    counter[key] -= 1
    if not counter[key]:
        del counter[key]
