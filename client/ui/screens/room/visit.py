"""A stay in a room: its connection, and which screen shows where things stand."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from eightoff.client.bots.pacing import Level
from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.hosting import LocalServer, ensure_server, start_bots
from eightoff.client.network.invites import Invite
from eightoff.client.play.session import Session
from eightoff.client.storage.tickets import Ticket
from eightoff.client.ui.screens.room.fetched_races import FetchedRaces
from eightoff.client.ui.screens.room.lobby import Lobby
from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.screens.room.results import Results
from eightoff.client.ui.screens.room.watching import Watching
from eightoff.client.ui.screens.tournament.tournament import TournamentScreen
from eightoff.client.ui.toolkit.dialogs import Confirm, Message
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.words.language import explain, tr
from eightoff.client.ui.words.race_text import describe_handicap
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.messages import Correct, Request, SeatView, Uncorrect
from eightoff.shared.protocol.refusals import RefusedError

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

_REVIVE_SECONDS = 2
_ROOM_SCREENS = (Lobby, RaceTable, Results, TournamentScreen)
_SEAT_IS_GONE = ("seat_gone", "room_closed", "no_such_room", "removed", "seat_freed")


class Visit:
    def __init__(self, app: "App", ticket: Ticket, **hello: Any) -> None:
        self.app = app
        self.ticket = ticket
        self.session = Session(ticket.name, ticket.token, **hello)
        self.draft = TextLine(limit=300)  # chat that is being typed outlives a change of screen
        self.chosen_deal = TextLine(limit=24)  # the server tells nobody this number
        self.lobby_after = 0  # the race whose results the player has left for the lobby
        self._seated = False
        self._known: tuple[int | None, SeatView] | None = None  # the host, and the player's seat
        self._last_said: object = None
        self._bots_wanted: list[tuple[int, Level]] = []
        self._watched = 0  # the last race whose boards a watcher was taken to
        self.files = FetchedRaces(app, self.session)
        self._revive_at = 0.0
        self._last_asked: Request | None = None
        self._connection = BackgroundConnection(ticket.server, self.session, app.display.wake)

    @property
    def invites(self) -> list[Invite]:
        return [address._replace(code=self.session.code) for address in self.ticket.shared_as]

    def ask(self, request: Request) -> bool:
        self._last_asked = request
        if not (sent := self.session.request(request)):
            self.app.toast(tr("No connection just now. Try again in a moment."))
        return sent

    def add_bots(self, count: int, level: Level) -> None:
        """They join as soon as the room has a code."""
        if count:
            self._bots_wanted.append((count, level))

    def leave(self) -> None:
        """The ticket is kept for as long as the server may still hold the seat."""
        session, tickets = self.session, self.app.profile.tickets
        refusal = session.ending.code if isinstance(session.ending, RefusedError) else ""
        organiser = session.is_host and session.tournament is not None
        seat_ends = (session.status == "online" and not organiser) or refusal in _SEAT_IS_GONE
        self.files.leave()
        session.leave(keep_seat=organiser)
        self._connection.close(wait=0.2)
        (tickets.forget if seat_ends else tickets.release)(self.ticket)

    def close_window(self) -> None:
        """It may be a slip, so the seat is kept if there is anything to come back to."""
        session, room = self.session, self.session.room
        company = room and any(s.player != session.player and not s.bot for s in room.seats)
        if company or session.can_play or session.tournament:
            session.leave(keep_seat=True)
            self._connection.close(wait=1)
            self.app.profile.tickets.release(self.ticket)
        else:
            self.leave()

    def update(self) -> None:
        app, session = self.app, self.session
        self._connection.poll()
        while session.refusals:
            self._show_refusal(session.refusals.popleft())
        if session.chat and (said := session.chat[-1]) != self._last_said:
            self._last_said = said
            if said.player != session.player:
                app.sounds.play("chat")
        if session.room is None:
            return  # the form that began the visit shows how it goes
        arriving = not self._seated
        if arriving:
            self._seated = True
            self.ticket = replace(
                self.ticket, server=self.ticket.server._replace(code=session.code)
            )
            self.ticket = replace(self.ticket, tournament=session.tournament is not None)
            app.profile.tickets.hold(self.ticket)
            if (
                session.race
                and session.room.phase == "results"
                and session.player not in session.standings
            ):
                self.lobby_after = session.race.number  # other people's old results
        self._tell_news()
        if not session.can_watch:
            self._watched = 0
        while self._bots_wanted:
            start_bots(self.ticket.server, *self._bots_wanted.pop())
        self._revive_server()
        self.files.update()
        # Someone who has stepped aside, to a review or an offline game, is fetched only to race.
        aside = not arriving and not isinstance(app.screen, _ROOM_SCREENS)
        wanted = self._screen_wanted()
        if session.ending:
            self.leave()
            app.visit = None
            if not aside or isinstance(app.screen, Watching):
                app.show_menu()
            app.open(Message(app, tr("You are out of the room"), explain(session.ending)))
        elif isinstance(app.screen, wanted) and not (
            isinstance(app.screen, RaceTable) and app.screen.outdated
        ):
            self._take_watcher_to_the_boards()
        elif wanted is RaceTable or not aside:
            self.show_room()

    def _tell_news(self) -> None:
        """Of changes to the player's own lot, which may come on any screen."""
        app, room, seat = self.app, self.session.room, self.session.seat
        if room is None or seat is None:
            return
        (host, before), self._known = self._known or (room.host, seat), (room.host, seat)
        if room.host != host and room.host == seat.player:
            app.toast(tr("You are the host now."))
        elif room.host != host and (
            name := next((s.name for s in room.seats if s.player == room.host), "")
        ):
            app.toast(tr("{name} is the host now.", name=name))
        elif seat.handicap != before.handicap and not self.session.is_host:
            text = describe_handicap(seat.handicap, room.settings.rules)
            app.toast(
                tr("Your handicap: {text}", text=text) if text else tr("You have no handicap now.")
            )
        if seat.name != before.name:  # the organiser has corrected it
            app.profile.prefer(name=seat.name)

    def show_room(self) -> None:
        self.app.show(self._screen_wanted()(self.app, self))

    def watch(self) -> None:
        self.app.show(Watching(self.app, self))

    def _take_watcher_to_the_boards(self) -> None:
        """Once each time that they open, so that going back to the standings is possible."""
        session, race, seat = self.session, self.session.race, self.session.seat
        if race and race.number != self._watched and session.can_watch and seat and seat.watcher:
            self._watched = race.number
            self.watch()

    def _show_refusal(self, refusal: EightOffError) -> None:
        app, asked = self.app, self._last_asked
        asks_first = isinstance(refusal, RefusedError) and refusal.code == "touches_played_rounds"
        if asks_first and isinstance(asked, (Correct, Uncorrect)):
            insist = partial(self.ask, replace(asked, confirmed=True))
            app.open(
                Confirm(
                    app,
                    tr("Change rounds that were played?"),
                    explain(refusal),
                    tr("Change them"),
                    insist,
                )
            )
        else:
            app.toast(explain(refusal))

    def _revive_server(self) -> None:
        """Whoever hosts has no other way to start a crashed server again."""
        app = self.app
        if not self.ticket.hosted or self.session.status != "reconnecting" or app.errands.busy:
            self._revive_at = app.now + _REVIVE_SECONDS
        elif app.now > self._revive_at:
            app.errands.submit(ensure_server, then=self._revived)

    def _revived(self, start: Future[LocalServer]) -> None:
        if isinstance(error := start.exception(), EightOffError):
            self.app.toast(explain(error))
            return
        own, old = start.result(), self.ticket.server
        if own.nearby.address != old.address and self.app.visit is self:  # its port was taken
            self.ticket = replace(
                self.ticket, server=own.nearby._replace(code=old.code), shared_as=own.addresses
            )
            self.app.profile.tickets.hold(self.ticket)
            self._connection.close()
            self._connection = BackgroundConnection(
                self.ticket.server, self.session, self.app.display.wake
            )
            self.app.toast(tr("The server has a new address: {invite}", invite=self.invites[0]))

    def _screen_wanted(self) -> type[Lobby | RaceTable | Results | TournamentScreen]:
        session, screen = self.session, self.app.screen
        race = session.race
        mine = session.standings.get(session.player or 0)
        if (mine and mine.state == "racing") or (
            isinstance(screen, RaceTable) and screen.lingering
        ):
            return RaceTable
        if session.tournament:
            return TournamentScreen
        return Lobby if race is None or race.number == self.lobby_after else Results
