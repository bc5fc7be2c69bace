"""From a club's screen into one of its rooms."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from eightoff.client.play.club_session import ClubConversation
from eightoff.client.storage.tickets import Ticket
from eightoff.client.ui.screens.club.line import ClubLine
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import MessageDialog
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.protocol.club_messages import OpenEvening
from eightoff.shared.protocol.home_messages import PlayDaily, RaceLive


class ClubSeats:
    """Asks the club for a seat, and begins the visit when it is given."""

    def __init__(self, shell: Shell, line: ClubLine, begin_visit: Callable[..., Visit]) -> None:
        self._shell, self._line, self._begin_visit = shell, line, begin_visit
        # One for each kind, so that a double click asks twice for the same seat.
        self._tokens = {kind: secrets.token_urlsafe() for kind in ("daily", "live", "evening")}
        self._asked = ""
        self._pending: Visit | None = None

    def play_daily(self) -> None:
        if self._may_ask("daily"):
            self._line.ask(PlayDaily(self._tokens["daily"]))

    def race_live(self) -> None:
        if self._may_ask("live"):
            self._line.ask(RaceLive(self._tokens["live"]))

    def open_evening(self, number: int) -> None:
        if self._may_ask("evening") and (link := self._line.link):
            link.ask(OpenEvening(number, self._name, self._tokens["evening"]))

    def join_tournament(self, code: str) -> None:
        """Its organiser comes to the desk."""
        line = self._line
        if evening := line.link and line.link.session.evening_in(code):
            self.open_evening(evening.number)
        elif self._may_ask("evening"):
            token = next((one.token for one in self._held(code)), self._tokens["evening"])
            self._enter(code, token, device=line.session.device, member_key=line.club.member_key)

    def update(self) -> None:
        line = self._line
        for session in self._sessions:
            code = session.take_opened_room()
            if code and not self._pending:
                for replaced in self._held(code):
                    line.profile.tickets.forget(replaced)
                self._enter(code, self._tokens[self._asked], resume=True)
        if self._pending and (ending := self._pending.session.ending):
            self._pending = None
            MessageDialog(self._shell, tr("You cannot get in"), explain(ending)).open()

    @property
    def _name(self) -> str:
        return self._line.you.name or self._line.profile.name or tr("Organiser")

    @property
    def _sessions(self) -> list[ClubConversation]:
        line = self._line
        return [line.session, line.link.session] if line.link else [line.session]

    def _may_ask(self, kind: str) -> bool:
        """One kind at a time, since the answer does not say which token its seat is for."""
        awaits_another = kind != self._asked and any(one.awaits_seat for one in self._sessions)
        if free := self._pending is None and not awaits_another:
            self._asked = kind
        return free

    def _held(self, code: str) -> list[Ticket]:
        """The tickets from earlier visits to that room."""
        return [
            ticket
            for ticket in self._line.profile.tickets.unclaimed()
            if (ticket.club, ticket.server.code) == (self._line.club.number, code)
        ]

    def _enter(self, code: str, token: str, **hello: object) -> None:
        line, server = self._line, self._line.server
        assert server is not None
        room = server.nearby._replace(code=code)
        ticket = Ticket(room, self._name, token, server.addresses, server.hosted)
        ticket = replace(ticket, club=line.club.number, daily=self._asked == "daily")
        self._pending = self._begin_visit(ticket, **hello)
