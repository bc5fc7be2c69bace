"""From a club's screen into one of its rooms."""

import secrets
from typing import Unpack

from msgspec.structs import replace

from eightoff.client.play.club_session import ClubConversation
from eightoff.client.play.session import HelloOptions
from eightoff.client.storage.tickets import Ticket
from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.room.visit import BeginVisit, Visit
from eightoff.client.ui.toolkit.dialogs import MessageDialog
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.protocol.club_messages import OpenEvening
from eightoff.shared.protocol.home_messages import PlayDaily, RaceLive


class ClubSeats:
    """Asks the club for a seat, and begins the visit when it is given."""

    def __init__(self, shell: Shell, connection: ClubConnection, begin_visit: BeginVisit) -> None:
        self._shell, self._connection, self._begin_visit = shell, connection, begin_visit
        # One for each kind, so that a double click asks twice for the same seat.
        self._tokens = {kind: secrets.token_urlsafe() for kind in ("daily", "live", "evening")}
        self._asked = ""
        self._pending: Visit | None = None

    def play_daily(self) -> None:
        if self._may_ask("daily"):
            self._connection.ask(PlayDaily(self._tokens["daily"]))

    def race_live(self) -> None:
        if self._may_ask("live"):
            self._connection.ask(RaceLive(self._tokens["live"]))

    def open_evening(self, number: int) -> None:
        if self._may_ask("evening") and (organiser := self._connection.organiser):
            organiser.ask(OpenEvening(number, self._name, self._tokens["evening"]))

    def join_tournament(self, code: str) -> None:
        """Its organiser comes to the desk."""
        connection = self._connection
        if evening := connection.organiser and connection.organiser.session.evening_in(code):
            self.open_evening(evening.number)
        elif self._may_ask("evening"):
            token = next((one.token for one in self._held(code)), self._tokens["evening"])
            self._enter(
                code, token, device=connection.session.device, member_key=connection.club.member_key
            )

    def update(self) -> None:
        connection = self._connection
        for session in self._sessions:
            code = session.take_opened_room()
            if code and not self._pending:
                for replaced in self._held(code):
                    connection.profile.tickets.forget(replaced)
                self._enter(code, self._tokens[self._asked], resume=True)
        if self._pending and (ending := self._pending.session.ending):
            self._pending = None
            MessageDialog(self._shell, tr("You cannot get in"), say(ending)).open()

    @property
    def _name(self) -> str:
        return self._connection.you.name or self._connection.profile.name or tr("Organiser")

    @property
    def _sessions(self) -> list[ClubConversation]:
        connection = self._connection
        return (
            [connection.session, connection.organiser.session]
            if connection.organiser
            else [connection.session]
        )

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
            for ticket in self._connection.profile.tickets.unclaimed()
            if (ticket.club, ticket.server.code) == (self._connection.club.number, code)
        ]

    def _enter(self, code: str, token: str, **hello: Unpack[HelloOptions]) -> None:
        connection, server = self._connection, self._connection.server
        assert server is not None
        room = server.nearby._replace(code=code)
        ticket = Ticket(room, self._name, token, server.addresses, server.hosted)
        ticket = replace(ticket, club=connection.club.number, daily=self._asked == "daily")
        self._pending = self._begin_visit(ticket, **hello)
