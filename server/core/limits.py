"""How much a server puts up with. Every default is well above real play."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace

from eightoff.shared.errors import InputError
from eightoff.shared.formats.racefiles import MAX_ACTIONS
from eightoff.shared.race.recording import MAX_LINE, MAX_PLAYERS
from eightoff.shared.text import LONGEST_CHAT, LONGEST_NAME, excerpt

# Past the last three, the races could not be opened as race files.
_CEILINGS = {
    "message_depth": 100,
    "daily_seconds": 12 * 3600,
    "unused_club_days": 36_500,
    "actions_per_game": MAX_ACTIONS,
    "players_per_room": MAX_PLAYERS,
    "name_length": MAX_LINE,
}
MEGABYTE = 1_000_000
OWN_COMPUTER = "own"  # the founder of the rooms that programs on the server's computer make
_ALSO_SETS = {
    "connections_per_address": "own_connections",
    "rooms_per_address": "own_rooms",
    "clubs_per_address": "own_clubs",
    "megabytes_per_address": "own_megabytes",
}
_OWN = "The same from this computer; setting the one above sets both"
COST_OF_OTHER_MESSAGES = 25  # in moves: one may go on to a whole room, or bring a whole game back
_FLOORS = {
    "message_bytes": 128,  # a hello
    "message_burst": COST_OF_OTHER_MESSAGES,  # a hello
    "actions_per_game": 2,  # a move, and taking it back
    "silent_seconds": 2,  # connections are looked at once a second
}


def _limit(default: int, meaning: str) -> int:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True, slots=True)
class Limits:
    """The values that `--limit` changes."""

    message_bytes: int = _limit(4096, "Size of a message")
    message_depth: int = _limit(4, "Nesting of a message")
    message_rate: int = _limit(200, "Moves a second from a player; any other message counts 25")
    message_burst: int = _limit(6000, "Moves at once, before that rate applies")
    actions_per_game: int = _limit(5000, "Moves and undos in one game")
    name_length: int = _limit(LONGEST_NAME, "Characters in a name")
    chat_length: int = _limit(LONGEST_CHAT, "Characters in a chat message")
    players_per_room: int = _limit(256, "Players in a room; as many more may watch")
    rooms: int = _limit(5000, "Open rooms")
    rooms_per_address: int = _limit(150, "Open rooms made from one address")
    own_rooms: int = _limit(5000, _OWN)
    clubs: int = _limit(5000, "Clubs")
    clubs_per_address: int = _limit(20, "Clubs started from one address")
    own_clubs: int = _limit(5000, _OWN)
    members_per_club: int = _limit(200, "Members of a club that a visitor started")
    members_per_address: int = _limit(300, "New members a day from one address")
    unused_club_days: int = _limit(30, "Days that a visitor's club is kept if nobody ever plays")
    daily_seconds: int = _limit(1800, "Time for an attempt at a daily race")
    backup_megabytes: int = _limit(20, "Size of a backup that an organiser saves or restores")
    backups_per_address: int = _limit(60, "Such backups an hour from one address")
    megabytes: int = _limit(2000, "Stored data")
    megabytes_per_address: int = _limit(100, "Stored data of the rooms made from one address")
    own_megabytes: int = _limit(2000, _OWN)
    free_megabytes: int = _limit(100, "Space that is left free on the disk")
    connections: int = _limit(12_000, "Open connections")
    connections_per_address: int = _limit(1200, "Open connections from one address")
    own_connections: int = _limit(8000, _OWN)
    wrong_codes: int = _limit(120, "Wrong room codes a minute from one address")
    page_rate: int = _limit(100, "Web requests a second from one address")
    hello_seconds: int = _limit(10, "Time to say hello")
    silent_seconds: int = _limit(20, "Time without a word or a pong before a connection is dropped")
    away_seconds: int = _limit(900, "Time that an absent player's seat is kept")
    idle_seconds: int = _limit(6 * 3600, "Time that a room stays open with nothing happening")
    unread_bytes: int = _limit(1 << 20, "Data waiting for a client that does not read")
    keep_days: int = _limit(30, "Days that a closed room's races are kept; a club's stay for good")

    def changed(self, assignments: Iterable[str]) -> "Limits":
        """With each `name=value` applied."""
        limits = self
        for assignment in assignments:
            name, _, value = (part.strip() for part in assignment.replace("-", "_").partition("="))
            if name not in MEANINGS:
                raise InputError(
                    "There is no limit “{name}”. --help lists them.", name=excerpt(name)
                )
            if not (value.isascii() and value.isdigit() and len(value) < 13 and int(value) > 0):
                raise InputError("Give {name} a whole number above 0, as {name}=10.", name=name)
            if name in _CEILINGS and int(value) > _CEILINGS[name]:
                raise InputError("{name} can be at most {most}.", name=name, most=_CEILINGS[name])
            if int(value) < _FLOORS.get(name, 0):
                too_low = "{name} must be at least {least}, or nobody could join and play."
                raise InputError(too_low, name=name, least=_FLOORS[name])
            limits = replace(limits, **{name: int(value)})
            if name in _ALSO_SETS:
                limits = replace(limits, **{_ALSO_SETS[name]: int(value)})
        return limits


MEANINGS: dict[str, str] = {limit.name: limit.metadata["meaning"] for limit in fields(Limits)}


@dataclass(slots=True)
class RateLimit:
    """A debt that is paid off at a steady rate: it allows a burst, but not a flood."""

    debt: float = 0
    since: float = 0

    def owed(self, rate: float, now: float) -> float:
        return max(self.debt - (now - self.since) * rate, 0)

    def spend(self, amount: float, rate: float, now: float) -> float:
        self.debt, self.since = self.owed(rate, now) + amount, now
        return self.debt

    def try_spend(self, rate: float, burst: int, now: float) -> bool:
        """Spends one, unless that would make the debt more than `burst`."""
        if self.owed(rate, now) > burst - 1:
            return False
        self.spend(1, rate, now)
        return True
