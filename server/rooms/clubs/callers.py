"""Who is connected to which club."""

from dataclasses import dataclass, field

from eightoff.server.club.club import Club
from eightoff.server.club.clubs import Clubs
from eightoff.server.core.effects import Close, ConnectionId, Effect, Send
from eightoff.server.core.limits import RateLimit
from eightoff.server.rooms.access import Visitor
from eightoff.shared.protocol.home_messages import HomeView, OwnView
from eightoff.shared.protocol.messages import Goodbye, Report
from eightoff.shared.protocol.refusals import RefusedError


@dataclass(slots=True)
class ClubCaller:
    """A connection to a club."""

    connection: ConnectionId
    visitor: Visitor
    club: Club
    key: str  # that it came with, and goes with; none for the server's owner
    organises: bool  # has opened the club, and not its home
    member: int = 0
    device: str = ""
    home: HomeView | None = None  # this and the next are what it was last told
    told: OwnView | None = None
    version: tuple[int, str] = (0, "")  # of the club, when it was
    rate_limit: RateLimit = field(default_factory=RateLimit)


class Callers:
    """Each keeps its club in memory."""

    def __init__(self, clubs: Clubs, effects: list[Effect]) -> None:
        self._clubs, self._effects = clubs, effects
        self.by_connection: dict[ConnectionId, ClubCaller] = {}
        self.by_club: dict[Club, dict[ConnectionId, ClubCaller]] = {}

    def add(self, caller: ClubCaller) -> None:
        self.by_connection[caller.connection] = caller
        self.by_club.setdefault(caller.club, {})[caller.connection] = caller
        self._clubs.hold(caller.club)

    def remove(self, connection: ConnectionId) -> None:
        if caller := self.by_connection.pop(connection, None):
            del self.by_club[caller.club][connection]
            if not self.by_club[caller.club]:
                del self.by_club[caller.club]
            self._clubs.hold(caller.club, -1)

    def of(self, club: Club) -> list[ClubCaller]:
        return list(self.by_club.get(club, {}).values())

    def organisers(self, club: Club) -> list[ClubCaller]:
        return [caller for caller in self.of(club) if caller.organises]

    def at_home(self, club: Club) -> list[ClubCaller]:
        return [caller for caller in self.of(club) if not caller.organises]

    def tell(self, callers: list[ClubCaller], report: Report) -> None:
        if callers:
            self._effects.append(Send([caller.connection for caller in callers], report))

    def send_away(self, caller: ClubCaller, why: RefusedError, *, retry: bool = False) -> None:
        self.tell([caller], Goodbye.of(why, retry=retry))
        self._effects.append(Close(caller.connection))
        self.remove(caller.connection)
