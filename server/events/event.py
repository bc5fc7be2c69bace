"""What a room asks of its event. The event reads the room's state, and answers with rulings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import Enum, auto
from typing import Literal, NamedTuple

from eightoff.server.club.club import Club
from eightoff.server.core.race import Race
from eightoff.server.core.records import RoomRecord
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.protocol.messages import Door, Hello, Knock, Report, Request
from eightoff.shared.protocol.parts import MatchScore, Suggestion
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.tournament.values import Tournament


class Call(Enum):
    """A ruling on the room as a whole."""

    SHOW = auto()  # something has changed, to be shown and stored
    START = auto()
    END_RACE = auto()
    CLOSE = auto()


class Dismiss(NamedTuple):
    """A ruling that sends one player away."""

    seat: Seat
    reason: RefusedError | None = None


class Admit(NamedTuple):
    """A ruling that one who has waited may now do what the seat allows."""

    seat: Seat


class Reseat(NamedTuple):
    """A ruling that moves a player to a free seat, and takes the old one away."""

    seat: Seat
    to: Seat


# The room carries each out before it takes the next, so a generator sees what came of the last.
# A report answers the request that is being handled.
Rulings = Iterable[Call | Dismiss | Admit | Reseat | Report]
WhenIdle = Literal["close", "put away", "stay"]


class Event(ABC):
    """What a room is for: it decides who may sit, who races next and what a result means."""

    lasting = False  # whether it can be carried on another day, with all of its races kept

    def __init__(self, state: RoomState, club: Club) -> None:
        self.state, self.club = state, club

    @property
    def title(self) -> str:
        return ""

    @property
    def from_command_line(self) -> bool:
        """Whether the server's own command line asked for it."""
        return False

    @property
    def when_idle(self) -> WhenIdle:
        return "close"

    @property
    def match(self) -> MatchScore | None:
        return None

    @property
    def suggestion(self) -> Suggestion | None:
        return None

    @property
    def awaited(self) -> tuple[int, ...]:
        """The players for whom the next race waits, once the others have asked for it."""
        return ()

    @abstractmethod
    def seat_for(self, hello: Hello) -> Seat:
        """A new seat or an old one. Raises `RefusedError`."""

    @abstractmethod
    def check(self, request: Request) -> None:
        """Raises `RefusedError` for what has no place in this kind of event."""

    @abstractmethod
    def handle(self, seat: Seat, request: Request, now: float) -> Rulings:
        """A request that the room leaves to its event."""

    @abstractmethod
    def before_start(self) -> None:
        """A race is about to be dealt. Raises `RefusedError` if it cannot be held."""

    @abstractmethod
    def line_up(self, race: Race, now: float) -> None:
        """Enter those who are to race and are here. Called again if one comes in the countdown."""

    @abstractmethod
    def due(self, now: float) -> Rulings:
        """What follows from the time, or from the last thing that happened."""

    @abstractmethod
    def deadlines(self, now: float) -> Iterable[float]:
        """When `due` may next have something to say."""

    @abstractmethod
    def save(self, record: RoomRecord) -> RoomRecord:
        """The room's record, with the event's own fields filled in."""

    @abstractmethod
    def load(self, record: RoomRecord) -> None: ...

    def door(self, knock: Knock) -> Door:
        """Who is expected."""
        return Door()

    def follow_club(self) -> Rulings:
        """The club's members or ratings have changed."""
        return ()

    def names_in_race(self, number: int) -> tuple[str, ...]:
        """Its racers' names as they are now, if the race's file is to be kept without them."""
        return ()

    def disown(self, seat: Seat) -> None:
        """Its player is about to leave, and says that the name was someone else's."""
        return

    def close(self) -> None:
        """The room is closing, with no race running."""
        return

    def arrived(self, now: float) -> None:
        """Someone has connected, and is about to be shown the room."""
        return

    def missed_the_start(self, race: Race, seat: Seat) -> None:
        """Its player is one of the race's `absent`, and is back."""
        return

    def departed(self, seat: Seat) -> None:
        """Its connection has gone."""
        return

    def outage(self, down_at: float, now: float) -> Rulings:
        """The server did not run between these times."""
        return ()

    def vacate(self, seat: Seat) -> bool:
        """Its player is leaving. Says whether the seat is kept for them."""
        return False

    def wants_deal(self, number: int) -> bool:
        """No asks for another. Raises `RefusedError` to call the race off."""
        return True

    def race_ended(self, race: Race) -> None:
        for player, points in race.points().items():
            if seat := self.state.seats.get(player):
                seat.score += points

    def reports(self, now: float, *, only_news: bool = False) -> Iterable[Report]:
        """What players are told of the event, ahead of the room's own view."""
        return ()

    def tournament(self, now: float) -> Tournament | None:
        """What the big screen and the exports show, if it has them."""
        return None
