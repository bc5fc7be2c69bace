"""A member's side of a connection to a club's home, and the starting of a club."""

from eightoff.client.play.club_session import ClubConversation
from eightoff.client.play.conversation import Conversation
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.home_messages import (
    ClubStarted,
    History,
    HomeView,
    MayMean,
    OwnView,
    StartClub,
    VisitClub,
)


class HomeSession(ClubConversation):
    """A visit to a club's home. Whom the device has said it is outlasts the connection."""

    def __init__(self, key: str, device: str = "", member: int = 0, member_key: str = "") -> None:
        super().__init__()
        self.home: HomeView | None = None
        self.you: OwnView | None = None
        self.may_mean: tuple[str, ...] = ()  # the members whom the last name said is like
        self.history: History | None = None  # the last that was asked for
        self.device = device
        self._key, self._member, self._member_key = key, member, member_key

    def take_may_mean(self) -> tuple[str, ...]:
        names, self.may_mean = self.may_mean, ()
        return names

    def _first_message(self) -> VisitClub:
        return VisitClub(self._key, self.device, self._member, self._member_key)

    def _take(self, report: messages.Report, now: float) -> None:
        super()._take(report, now)
        match report:
            case HomeView():
                self.status, self.home = "online", report
            case OwnView(member):
                if self.you and member != self.you.member:  # the key was the earlier one's
                    self._member_key, self.may_mean = "", ()
                self.you, self._member = report, member
            case MayMean(names):
                self.may_mean = names
            case History():
                self.history = report


class ClubStarter(Conversation):
    """Starts a club, and ends with the answer."""

    def __init__(self, request: StartClub) -> None:
        super().__init__()
        self.started: ClubStarted | None = None
        self._request = request

    def _first_message(self) -> StartClub:
        return self._request

    def _take(self, report: messages.Report, now: float) -> None:
        if isinstance(report, ClubStarted):
            self.started = report
            self.end(None)
