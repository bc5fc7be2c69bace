"""What each network address has used, and whether it may have more."""

from collections import Counter

from eightoff.server.core.effects import ConnectionId
from eightoff.server.core.limits import Limits, RateLimit
from eightoff.shared.protocol.refusals import RefusedError


class Admission:
    """Counts connections, rooms and wrong codes by address."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.addresses: dict[ConnectionId, str] = {}
        self._connections: Counter[str] = Counter()
        self._founders: dict[str, str] = {}  # by room code
        self._rooms: Counter[str] = Counter()
        self._wrong_codes: dict[str, RateLimit] = {}  # the longest quiet first

    def admit(self, connection: ConnectionId, address: str) -> None:
        limits, own = self._limits, self._connections[address]
        if len(self.addresses) >= limits.connections or own >= limits.connections_per_address:
            raise RefusedError("too_many_connections")
        self.addresses[connection] = address
        self._connections[address] += 1

    def left(self, connection: ConnectionId) -> None:
        if connection in self.addresses:
            count_down(self._connections, self.addresses.pop(connection))

    def check_new_room(self, connection: ConnectionId) -> None:
        if self._rooms[self.addresses[connection]] >= self._limits.rooms_per_address:
            raise RefusedError("server_full")

    def room_opened(self, code: str, connection: ConnectionId) -> None:
        self._founders[code] = self.addresses[connection]
        self._rooms[self._founders[code]] += 1

    def room_closed(self, code: str) -> None:
        if code in self._founders:
            count_down(self._rooms, self._founders.pop(code))

    def check_guessing(self, address: str, now: float) -> None:
        """Refuses right codes too, since a guesser would otherwise learn just as much."""
        guesses = self._wrong_codes.get(address)
        limit = self._limits.wrong_codes
        if guesses and guesses.owed(limit / 60, now) > limit - 1:
            raise RefusedError("too_many_wrong_codes")

    def wrong_code(self, address: str, now: float) -> None:
        guesses = self._wrong_codes.pop(address, None) or RateLimit(since=now)
        guesses.spend(1, self._limits.wrong_codes / 60, now)
        self._wrong_codes[address] = guesses
        while now - self._wrong_codes[oldest := next(iter(self._wrong_codes))].since > 60:
            del self._wrong_codes[oldest]


def count_down(counter: Counter[str], key: str) -> None:
    counter[key] -= 1
    if not counter[key]:
        del counter[key]
