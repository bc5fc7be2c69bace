"""A stay in a room, from the hello until the player leaves."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Literal, Protocol, Unpack

from msgspec.structs import replace

from eightoff.client.bots.pacing import Level
from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.hosting import LocalServer, ensure_server, owner_key, start_bots
from eightoff.client.network.invites import Invite, invite_at
from eightoff.client.play.rivalry import Rivalry
from eightoff.client.play.session import HelloOptions, Session
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.client.ui.screens.room.fetched_races import FetchedRaces
from eightoff.client.ui.screens.room.news import RoomNotices
from eightoff.client.ui.screens.room.organiser_connection import (
    OrganiserConnection,
    TournamentClub,
    ask_or_say_why_not,
)
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import Confirm
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.club_messages import EveningView
from eightoff.shared.protocol.messages import (
    Correct,
    Direct,
    EntryPreview,
    OpenUp,
    Request,
    Uncorrect,
)
from eightoff.shared.protocol.refusals import code_of

_REVIVE_SECONDS = 2
_SEAT_IS_GONE = ("seat_gone", "room_closed", "no_such_room", "removed", "seat_freed")


class Visit:
    """Keeps the connection and the seat's ticket, and the server if it is the player's own."""

    def __init__(
        self,
        shell: Shell,
        profile: Profile,
        io_worker: Background,
        ticket: Ticket,
        session: Session,
        files: FetchedRaces,
    ) -> None:
        self._shell, self.profile, self._io_worker = shell, profile, io_worker
        self.ticket, self.session, self.files = ticket, session, files
        self.draft = TextLine()  # chat that is being typed outlives a change of screen
        self.chosen_deal = TextLine(limit=24)  # the server tells nobody this number
        self.lobby_after = 0  # the race whose results the player has left for the lobby
        self.desk_during = 0  # the race that an organiser who plays has left for the desk
        self._club = TournamentClub(shell, profile, session, io_worker.wake)
        self.seated = False
        self.when_seated: Callable[[], object] = lambda: None
        self.when_previewed: Callable[[EntryPreview], object] = lambda _: None
        self._news, self._nearby_first = RoomNotices(shell, profile, session), False
        self.public_url_wanted = ""  # as soon as there is a seat to ask from
        self.rivalries: dict[str, Rivalry | None] = {}  # by the name of each person in the room
        self._bots_wanted: list[tuple[int, Level]] = []
        self._revive_at = 0.0
        self._last_asked: Request | None = None
        self._connection = BackgroundConnection(ticket.server, session, io_worker.wake)

    @property
    def invites(self) -> list[Invite]:
        """The one to pass on comes first."""
        code, url = self.session.code, self.session.public_address.url
        nearby = [address._replace(code=code) for address in self.ticket.shared_as]
        public = [invite_at(url, code)] if url else []
        return nearby + public if self._nearby_first else public + nearby

    @property
    def club(self) -> OrganiserConnection | None:
        return self._club.organiser

    @property
    def evening(self) -> EveningView | None:
        """This tournament, if it is one of a club that the player keeps."""
        return self.club.session.evening_in(self.session.code) if self.club else None

    @property
    def member_names(self) -> list[str]:
        """Of that club."""
        members = self.club.session.members.values() if self.club else ()
        return [member.name for member in members if not member.removed]

    @property
    def server_url(self) -> str:
        """As the others in the hall reach it."""
        return self.invites[0].server_url

    @property
    def closed_by_own_hand(self) -> bool:
        return self.session.ending is not None and self._last_asked == Direct("close")

    @property
    def can_open_up(self) -> bool:
        """Not a server that a command has started, whose flags say how it is reached."""
        return self.ticket.hosted and self.session.server_is_personal

    def open_up(self, way: Literal["home", "router", "funnel", "address"], url: str = "") -> None:
        self._nearby_first = False
        if self.ask(OpenUp(owner_key(), way, url)) and url:
            self.profile.prefer(public_url=url)

    @property
    def last_public_url(self) -> str:
        return self.profile.preferences.public_url

    def ask(self, request: Request) -> bool:
        self._last_asked = request
        return ask_or_say_why_not(self._shell, self.session, request)

    def share(self, host: str) -> None:
        self._nearby_first = any(address.host == host for address in self.ticket.shared_as)
        self.ticket = self.ticket.sharing(host)
        self.profile.tickets.hold(self.ticket)

    def add_bots(self, count: int, level: Level) -> None:
        """They join as soon as the room has a code."""
        if count:
            self._bots_wanted.append((count, level))

    def leave(self, *, wrong_name: bool = False) -> None:
        """The ticket is kept for as long as the server may still hold the seat."""
        session, tickets = self.session, self.profile.tickets
        refusal = code_of(session.ending)
        organiser = session.is_host and session.tournament is not None
        keeps_seat = organiser or bool(session.daily and session.can_play)
        seat_ends = (session.status == "online" and not keeps_seat) or refusal in _SEAT_IS_GONE
        seat_ends |= self.ticket.daily and refusal == "replaced"  # the club's home leads back to it
        self.files.leave()
        self._club.leave()
        session.leave(keep_seat=keeps_seat, wrong_name=wrong_name)
        self._connection.close(wait=0.2)
        (tickets.forget if seat_ends else tickets.release)(self.ticket)

    def close_window(self) -> None:
        """It may be a slip, so the seat is kept if there is anything to come back to."""
        session, room = self.session, self.session.room
        company = room and any(s.player != session.player and not s.bot for s in room.seats)
        if company or session.can_play or session.tournament:
            self.files.keep_unread()
            self._club.leave()
            session.leave(keep_seat=True)
            self._connection.close(wait=1)
            self.profile.tickets.release(self.ticket)
        else:
            self.leave()

    def update(self) -> None:
        session = self.session
        self._connection.poll()
        while session.refusals:
            self._show_refusal(session.refusals.popleft())
        if session.room is None:
            return
        self.draft.limit = session.chat_log.longest_line
        if not self.seated:
            self.seated, server = True, self.ticket.server._replace(code=session.code)
            self.ticket = replace(self.ticket, server=server, tournament=bool(session.tournament))
            self.profile.tickets.hold(self.ticket)
            self.when_seated()
            for_rooms = not (session.server_is_personal or self.ticket.club)
            if for_rooms and not self.profile.preferences.hosts_on_server:
                self.profile.prefer(server=server.server_url)
            if session.room.phase == "results" and session.player not in session.standings:
                self.lobby_after = session.race_number  # other people's old results
        self._news.tell(self.ticket)
        if preview := session.take_entry_preview():
            self.when_previewed(preview)
        if self.public_url_wanted and session.status == "online":
            self.open_up("address", self.public_url_wanted)
            self.public_url_wanted = ""
        while self._bots_wanted:
            start_bots(self.ticket.server, *self._bots_wanted.pop())
        self._revive_server()
        self._club.follow(self.ticket)
        if session.race_files:  # a race has ended, and is about to count
            self.rivalries.clear()
        self.files.update()
        self._look_up_rivals()

    def _look_up_rivals(self) -> None:
        session = self.session
        for seat in () if session.tournament else session.seats:
            if seat.name not in self.rivalries and not seat.bot and seat.player != session.player:
                self.rivalries[seat.name] = self.profile.rivals.against(seat.name)

    def say(self, text: str) -> None:
        self.session.say(text)
        if self.session.status != "online":
            self._shell.toast(tr("No connection just now. It is sent when there is one."))

    def _show_refusal(self, refusal: EightOffError) -> None:
        shell, asked = self._shell, self._last_asked
        asks_first = code_of(refusal) == "touches_played_rounds"
        if asks_first and isinstance(asked, (Correct, Uncorrect)):
            insist = partial(self.ask, replace(asked, confirmed=True))
            heading = tr("Change rounds that were played?")
            Confirm(shell, heading, say(refusal), tr("Change them"), insist).open()
        else:
            shell.toast(say(refusal))

    def _revive_server(self) -> None:
        """Whoever hosts has no other way to start a crashed server again."""
        down = self.ticket.hosted and self.session.status == "reconnecting"
        if not down or self._io_worker.busy:
            self._revive_at = self._shell.now + _REVIVE_SECONDS
        elif self._shell.now > self._revive_at:
            self._io_worker.submit(ensure_server, then=self._revived)

    def _revived(self, start: Future[LocalServer]) -> None:
        if isinstance(error := start.exception(), EightOffError):
            self._shell.toast(say(error))
            return
        own, old = start.result(), self.ticket.server
        if own.nearby.address != old.address and self.session.status != "ended":  # port taken
            self.ticket = self.ticket.moved_to(own)
            self.profile.tickets.hold(self.ticket)
            self._connection.close()
            self._connection = BackgroundConnection(
                self.ticket.server, self.session, self._io_worker.wake
            )
            self._shell.toast(
                tr("The server has a new address: {invite}", invite=self.invites[0].link)
            )


class BeginVisit(Protocol):
    """Takes a ticket to its room."""

    def __call__(self, ticket: Ticket, **hello: Unpack[HelloOptions]) -> Visit: ...
