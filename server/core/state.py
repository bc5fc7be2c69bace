"""Where a room stands: plain values, which its event, its spectators and its views all read."""

from collections.abc import Container
from dataclasses import dataclass, field

from eightoff.server.core.limits import Limits
from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat, Seats
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol.messages import GameLesson
from eightoff.shared.protocol.parts import DealCheck, Phase, Settings
from eightoff.shared.race.handicaps import strictest


@dataclass(slots=True)
class LastGame:
    """A player's own moves, in the latest race of theirs that is over."""

    race: int
    deal: int
    game: Game
    lesson: GameLesson | None = None  # once it has been worked out


@dataclass(slots=True)
class RoomState:
    """Who is in a room, its latest race, and how the next one is set."""

    id: int  # a code may be used again once its room has closed; this is not
    code: str
    limits: Limits
    seats: Seats
    settings: Settings = field(default_factory=Settings)
    phase: Phase = "lobby"
    race: Race | None = None
    chosen_deal: int | None = None
    deal_check: DealCheck = "random"
    founder: str | None = None  # the network address that it counts against
    in_owners_club: bool = False
    altered: bool = False  # as in its record
    last_games: dict[int, LastGame] = field(default_factory=dict)  # by player
    # These four are set by its event.
    title: str = ""
    key_hash: bytes = b""  # of the key that makes someone the host
    named_by_event: Container[int] = ()  # the players whose names are left out of its record
    vets_guests: bool = False  # whether even a latecomer's watching takes the host's yes

    def keeps_waiting(self, seat: Seat) -> bool:
        """Such a seat is shown the room, and can do nothing but leave."""
        return seat.asks_to_enter and (self.vets_guests or not seat.watcher)

    @property
    def from_command_line(self) -> bool:
        """Whether the server's own command line asked for the room."""
        return bool(self.key_hash)

    @property
    def between_races(self) -> bool:
        return self.phase in ("lobby", "results")

    @property
    def running_race(self) -> Race | None:
        """From its countdown until it is over."""
        return self.race if self.phase in ("countdown", "racing") else None

    @property
    def awaits_organiser(self) -> bool:
        """Whether a race is on that no clock will end."""
        return not self.between_races and self.race is not None and self.race.open_ended

    @property
    def deal_is_out(self) -> bool:
        """Whether everyone has seen the cards, so that their number can give nothing away."""
        return self.phase != "countdown" and not (self.race and self.race.waiting)

    @property
    def strictest_rules(self) -> Rules:
        return strictest(self.settings.rules, (seat.handicap for seat in self.seats))
