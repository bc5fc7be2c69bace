"""The organiser's side of a connection to the club."""

from collections.abc import Callable

from eightoff.client.play.conversation import Conversation
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import (
    ClubView,
    EveningView,
    MemberView,
    OpenClub,
    Opened,
    OpenEvening,
    OwnLink,
    Removed,
)
from eightoff.shared.protocol.home_messages import PlayDaily, RaceLive


class ClubConversation(Conversation):
    """One in which a seat in one of the club's rooms can be asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.awaits_seat = False
        self.opened_room = ""  # the code that a request for a seat was last answered with

    def request(self, request: messages.Request) -> bool:
        sent = super().request(request)
        if sent and isinstance(request, PlayDaily | RaceLive | OpenEvening):
            self.awaits_seat = True
        return sent

    def take_opened_room(self) -> str:
        code, self.opened_room = self.opened_room, ""
        return code

    def closed(self) -> None:
        self.awaits_seat = False
        super().closed()

    def _take(self, report: messages.Report, now: float) -> None:
        if isinstance(report, Opened):
            self.opened_room = report.code
        if isinstance(report, Opened | messages.Refused):
            self.awaits_seat = False


class ClubSession(ClubConversation):
    """An organiser's conversation with the club.

    `key` is asked anew for each connection, since a server that starts again has another.
    """

    def __init__(self, key: Callable[[], str]) -> None:
        super().__init__()
        self.club: ClubView | None = None
        self.members: dict[int, MemberView] = {}
        self.own_link: OwnLink | None = None  # the last that was asked for
        self.removals: list[Removed] = []  # for the window to follow in its own races
        self._key = key

    def evening_in(self, code: str) -> EveningView | None:
        return next((e for e in self.club.evenings if e.code == code), None) if self.club else None

    def _first_message(self) -> OpenClub:
        return OpenClub(self._key())

    def _take(self, report: messages.Report, now: float) -> None:
        super()._take(report, now)
        if isinstance(report, ClubView):
            self.status, self.club = "online", report
            self.members = {member.id: member for member in report.members}
        elif isinstance(report, OwnLink):
            self.own_link = report
        elif isinstance(report, Removed):
            self.removals.append(report)
