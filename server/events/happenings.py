"""What an event is told of. It passes over those that do not concern it."""

from dataclasses import dataclass

from eightoff.server.club.removal import Removal
from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat


class Happening:
    """Something has happened in a room, or to it."""


@dataclass
class Arrived(Happening):
    """Someone has connected, and is about to be shown the room."""

    seat: Seat
    resumed: bool  # came back by itself, as a device does that was cut off


@dataclass
class Departed(Happening):
    """A seat's connection has gone."""

    seat: Seat


@dataclass
class WrongName(Happening):
    """A player is about to leave, and says that the seat's name was someone else's."""

    seat: Seat


@dataclass
class RaceEnded(Happening):
    """A race is over, and is about to be scored and shown."""

    race: Race


@dataclass
class Outage(Happening):
    """The server has not run since this time."""

    down_at: float


class ClubChanged(Happening):
    """The club's members or ratings have changed."""


@dataclass
class MemberRemoved(Happening):
    """A member's name is to go from all that is kept."""

    removal: Removal


class Closing(Happening):
    """The room is closing, with no race running."""
