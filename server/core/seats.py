"""Who is in a room, and which of them is the host."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from math import inf

from eightoff.server.core.effects import ConnectionId
from eightoff.server.core.limits import Limits, RateLimit
from eightoff.server.core.texts import valid_name
from eightoff.shared.protocol.messages import Hello
from eightoff.shared.protocol.parts import Presence
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.standings import COLOURS
from eightoff.shared.text import name_key

_HICCUP_SECONDS = 15
FIRST_PLAYER = 1  # the player who made the room


@dataclass(slots=True)
class Seat:
    """A player's place in a room, which outlasts a connection."""

    player: int
    name: str
    token_hash: bytes
    bot: bool
    ready: bool = False
    score: int = 0
    watcher: bool = False
    handicap: Handicap = NO_HANDICAP
    asks_to_enter: bool = False  # came to race in a tournament, and has not been let in yet
    colour: int = 0
    device: str = ""  # the hash of its secret, if it told one
    new_device: bool = False  # its member is known by another, and the organiser has not said yes
    came_at_seq: int | None = None  # if it took over a race that was on: the actions until then
    connection: ConnectionId | None = None
    away_since: float | None = None
    stepped_out: bool = False  # away on purpose, so not about to be back
    round_trip: float = 0
    rate_limit: RateLimit = field(default_factory=RateLimit)
    warm_ups: RateLimit = field(default_factory=RateLimit)

    @property
    def away(self) -> bool:
        return self.away_since is not None

    @property
    def presence(self) -> Presence:
        if not self.token_hash or (self.asks_to_enter and self.away):
            return "not_here"
        if self.away:
            return "away"
        return "at_the_door" if self.asks_to_enter else "here"

    @property
    def absent_from(self) -> float:
        """When the room stops counting on this player, as host and for new races."""
        if self.away_since is None:
            return inf
        return self.away_since + (0 if self.stepped_out else _HICCUP_SECONDS)


def hash_token(token: str) -> bytes:
    return sha256(token.encode()).digest()


class Seats:
    """In order of arrival, which is also the order in which the controls are handed on."""

    def __init__(self, limits: Limits) -> None:
        self.host: int | None = None
        self.earlier_hosts: list[int] = []  # who lost the controls by being away, the first first
        self.next_player = 1
        self._by_player: dict[int, Seat] = {}
        self._limits = limits

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._by_player.values())

    def __len__(self) -> int:
        return len(self._by_player)

    def get(self, player: int | None) -> Seat | None:
        return None if player is None else self._by_player.get(player)

    def with_token(self, token: str) -> Seat | None:
        token_hash = hash_token(token)
        return next((seat for seat in self if seat.token_hash == token_hash), None)

    def add(self, hello: Hello, *, watcher: bool) -> Seat:
        name = self.valid_name(hello.name)
        self.make_room(watcher=watcher)
        namesake = self.named(name)
        if namesake and self._only_looked_in(namesake) and not hello.watcher:
            self.remove(namesake)
        name = self.free_name(name, numbered=hello.any_name)
        seat = Seat(self.next_player, name, hash_token(hello.token), hello.bot, ready=hello.bot)
        seat.watcher, seat.colour = watcher, self._rarest_colour()
        self.put(seat)
        self.next_player += 1
        return seat

    def free(self, *, watcher: bool) -> int:
        """Players and watchers are counted apart, so that onlookers cost no player a seat."""
        return self._limits.players_per_room - sum(seat.watcher == watcher for seat in self)

    def make_room(self, *, watcher: bool, count: int = 1) -> None:
        """For so many more, or raise `RefusedError`. A watcher who has gone makes way."""
        lacking = count - self.free(watcher=watcher)
        gone = [seat for seat in self if watcher and self._only_looked_in(seat)]
        if count and lacking > len(gone):
            raise RefusedError("room_full", limit=self._limits.players_per_room)
        for seat in sorted(gone, key=lambda seat: seat.absent_from)[: max(lacking, 0)]:
            self.remove(seat)

    def _only_looked_in(self, seat: Seat) -> bool:
        return seat.watcher and seat.away and not seat.score and seat.player != self.host

    def reserve(self, name: str, now: float, player: int | None = None) -> Seat:
        """A seat without a token, for someone who has yet to come; or to come back, as `player`."""
        if player is None:
            player = self.next_player
            self.next_player += 1
        seat = Seat(player, name, b"", bot=False, away_since=now, stepped_out=True)
        seat.colour = self._rarest_colour()
        self.put(seat)
        return seat

    def _rarest_colour(self) -> int:
        used = Counter(seat.colour for seat in self)
        return min(range(COLOURS), key=lambda colour: used[colour])

    def put(self, seat: Seat) -> None:
        self._by_player[seat.player] = seat

    def move(self, seat: Seat, to: Seat) -> None:
        """It takes over that one's number and all that goes with it, and keeps its connection."""
        self.remove(seat)
        if self.host == seat.player:
            self.host = to.player
        seat.player, seat.name, seat.colour = to.player, to.name, to.colour
        seat.score, seat.handicap, seat.watcher = to.score, to.handicap, False
        self.put(seat)

    def remove(self, seat: Seat) -> None:
        self._by_player.pop(seat.player, None)

    def named(self, name: str) -> Seat | None:
        key = name_key(name)
        return next((seat for seat in self if name_key(seat.name) == key), None)

    def valid_name(self, wish: str) -> str:
        return valid_name(wish, self._limits)

    def free_name(self, wish: str, *, numbered: bool = False) -> str:
        name, limit = self.valid_name(wish), self._limits.name_length
        taken = {name_key(seat.name): seat.name for seat in self}
        if name_key(name) not in taken:
            return name
        if not numbered:
            raise RefusedError("name_taken", name=taken[name_key(name)])
        candidates = (f"{name[: limit - len(str(n)) - 1].strip()} {n}" for n in count(2))
        return next(candidate for candidate in candidates if name_key(candidate) not in taken)

    def choose_host(self, now: float) -> bool:
        """Hand the controls on if their holder cannot use them. Says whether they moved."""
        host, claims = self.get(self.host), [FIRST_PLAYER, *self.earlier_hosts]
        for rank, seat in enumerate(map(self.get, claims)):
            if seat and not (seat.bot or seat.away):
                self.host, self.earlier_hosts = seat.player, claims[1:rank]
                return seat is not host
        if host and not host.bot and now < host.absent_from:
            return False
        people = sorted((seat for seat in self if not seat.bot), key=lambda seat: seat.watcher)
        present = [seat for seat in people or self if not seat.away]
        if host and (not present or host in present):
            return False
        successor = next(iter(present or people or self), None)
        self.host = successor.player if successor else None
        if host and not host.bot:
            claims.append(host.player)
        self.earlier_hosts = [
            p for p in dict.fromkeys(claims) if p not in (FIRST_PLAYER, self.host)
        ]
        return True

    def deadlines(self, now: float, *, but: int | None = None) -> Iterator[float]:
        for seat in self:
            if seat.away_since is not None:
                if seat.player != but:
                    yield seat.away_since + self._limits.away_seconds
                if now < seat.absent_from:
                    yield seat.absent_from

    def given_up(self, now: float, *, but: int | None = None) -> list[Seat]:
        """The seats whose players have been away for too long."""
        limit = self._limits.away_seconds
        others = (seat for seat in self if seat.player != but)
        return [s for s in others if s.away_since is not None and s.away_since + limit <= now]
