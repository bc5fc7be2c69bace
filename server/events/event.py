"""What a room asks of its event. The event reads the room's state, and answers with rulings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from eightoff.server.club.club import Club
from eightoff.server.core.race import Race
from eightoff.server.core.records import EventRecord
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.server.events.happenings import Happening
from eightoff.shared.club.ledger import Member
from eightoff.shared.formats.racefiles import NamedRacer
from eightoff.shared.protocol.messages import (
    CheckInList,
    CheckInQuery,
    Hello,
    Report,
    Request,
    RoomView,
    TournamentView,
)
from eightoff.shared.protocol.refusals import RefusedError


class RoomRuling(Enum):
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
Rulings = Iterable[RoomRuling | Dismiss | Admit | Reseat | Report]
WhenIdle = Literal["close", "put away", "stay"]


class Event(ABC):
    """What a room is for: it decides who may sit, who races next and what a result means."""

    lasting = False  # whether it can be carried on another day, with all of its races kept
    keeps_its_own_results = False  # then its races go from the database when the room closes
    has_big_screen = False  # and the exports; then it has a `public_view`

    def __init__(self, state: RoomState, club: Club) -> None:
        self.state, self.club = state, club

    @property
    @abstractmethod
    def when_idle(self) -> WhenIdle: ...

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
    def hear(self, happening: Happening, now: float) -> Rulings: ...

    @abstractmethod
    def before_dealing(self) -> None:
        """A deal is about to be sought. Raises `RefusedError` if the race cannot be held."""

    def take_deal(self, number: int) -> bool:
        """Says whether the one that is found will do. It may raise `RefusedError` too."""
        return True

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
    def save(self) -> EventRecord: ...

    @abstractmethod
    def load(self, record: Any) -> None:
        """What its own `save` gave."""

    @abstractmethod
    def views(self, room: RoomView, now: float, *, only_news: bool) -> Iterable[Report]:
        """What everyone is told. It ends with the room's view, to which the event may add."""

    @abstractmethod
    def own_views(self, seats: Sequence[Seat], now: float) -> Iterable[Report]:
        """What each of these is told besides."""

    def seats_of(self, member: Member) -> list[Seat]:
        """Those in which this member of its club sits."""
        return []

    # The rest are for an event that has a list of entrants.

    def public_view(self, now: float) -> TournamentView | None:
        """What the big screen and the exports show."""
        return None

    def check_in_list(self, query: CheckInQuery) -> CheckInList:
        """Who is expected."""
        return CheckInList()

    def vacate(self, seat: Seat) -> bool:
        """Its player is leaving. Says whether the seat is kept for them."""
        return False

    def names_in_race(self, number: int) -> tuple[NamedRacer, ...]:
        """Its racers as they stand now, if the race's file is to be kept without their names."""
        return ()
