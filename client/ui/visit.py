"""A stay in a room: its connection, and which screen shows where things stand."""

import secrets
from typing import TYPE_CHECKING

from eightoff.client.connection import BackgroundConnection
from eightoff.client.editing import TextLine
from eightoff.client.hosting import start_bots
from eightoff.client.invites import Invite
from eightoff.client.language import explain, tr
from eightoff.client.session import Session
from eightoff.client.ui.screens.dialogs import Message
from eightoff.client.ui.screens.lobby import Lobby
from eightoff.client.ui.screens.race import RaceTable
from eightoff.client.ui.screens.results import Results
from eightoff.shared.protocol import Request

if TYPE_CHECKING:
    from eightoff.client.ui.app import App


class Visit:
    def __init__(
        self, app: "App", server: Invite, name: str, *, any_name: bool, shared_as: list[Invite]
    ) -> None:
        """`shared_as` are the addresses to give to friends."""
        self.app = app
        self.session = Session(name, secrets.token_urlsafe(), any_name=any_name)
        self.draft = TextLine(limit=300)  # chat that is being typed outlives a change of screen
        self.chosen_deal = TextLine(limit=24)  # the server tells nobody this number
        self.lobby_after = 0  # the race whose results the player has left for the lobby
        self._server = server
        self._shared_as = shared_as
        self._last_said: object = None
        self._bots_wanted: list[tuple[int, float]] = []
        self._connection = BackgroundConnection(server, self.session, app.display.wake)

    @property
    def invites(self) -> list[Invite]:
        return [address._replace(code=self.session.code) for address in self._shared_as]

    def ask(self, request: Request) -> bool:
        if not (sent := self.session.request(request)):
            self.app.toast(tr("No connection just now. Try again in a moment."))
        return sent

    def add_bots(self, count: int, pace: float) -> None:
        """They join as soon as the room has a code."""
        if count:
            self._bots_wanted.append((count, pace))

    def leave(self) -> None:
        self.session.leave()
        self._connection.close(wait=0.2)

    def close_window(self) -> None:
        self.session.leave()
        self._connection.close(wait=1)

    def update(self) -> None:
        app, session = self.app, self.session
        self._connection.poll()
        while session.refusals:
            app.toast(explain(session.refusals.popleft()))
        if session.chat and (said := session.chat[-1]) != self._last_said:
            self._last_said = said
            if said.player != session.player:
                app.sounds.play("chat")
        if session.room is None:
            return  # the form that began the visit shows how it goes
        while self._bots_wanted:
            start_bots(self._server._replace(code=session.code), *self._bots_wanted.pop())
        if session.ending:
            app.show_menu()
            app.open(Message(app, tr("You are out of the room"), explain(session.ending)))
        elif not isinstance(app.screen, wanted := self._screen_wanted()) or (
            isinstance(app.screen, RaceTable) and app.screen.outdated
        ):
            app.show(wanted(app, self))

    def _screen_wanted(self) -> type[Lobby | RaceTable | Results]:
        session, screen = self.session, self.app.screen
        race = session.race
        if race is None or race.number == self.lobby_after:
            return Lobby
        mine = session.standings.get(session.player or 0)
        if (mine and mine.state == "racing") or (
            isinstance(screen, RaceTable) and screen.lingering
        ):
            return RaceTable
        return Results
