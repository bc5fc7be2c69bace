"""The window's connections to one club: a member's, and the organiser's if it has the key."""

from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from eightoff.client.network import hosting
from eightoff.client.network.club_links import ClubServer, key_in
from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.dialling import is_this_computer
from eightoff.client.play.home_session import HomeSession
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.profile import Profile
from eightoff.client.ui.screens.links import laptop_warning
from eightoff.client.ui.screens.room.organiser_connection import (
    OrganiserConnection,
    as_told,
    ask_or_say_why_not,
    organisers_key,
)
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.home_messages import HomeRequest, HomeView, OwnView
from eightoff.shared.protocol.refusals import RefusedError, code_of
from eightoff.shared.system.addresses import reachable_hosts


class ClubConnection:
    """Starts this computer's server if the club is there, and keeps what is known of the club."""

    def __init__(
        self, shell: Shell, profile: Profile, io_worker: Background, club: KnownClub
    ) -> None:
        self._shell, self.profile, self.io_worker = shell, profile, io_worker
        self.club = profile.clubs.completed(club)
        self.server: ClubServer | None = None
        self.organiser: OrganiserConnection | None = None
        self.session = HomeSession("")
        self.notice, self.failed = "", False  # why there is nothing to show
        self.is_deleted = False
        self._views: tuple[HomeView, OwnView] | None = None  # which outlast a connection
        self._connection: BackgroundConnection | None = None
        self._refused: set[str] = set()  # of the keys
        self._attempt, self._visited_with, self._was_open = 0, "", False
        self.connect()

    @property
    def is_open(self) -> bool:
        organising = self.organiser is None or self.organiser.session.club is not None
        return self._views is not None and organising and not self.notice

    @property
    def home(self) -> HomeView:
        assert self._views is not None  # nothing of the club is shown before it is open
        return self._views[0]

    @property
    def you(self) -> OwnView:
        assert self._views is not None
        return self._views[1]

    @property
    def url(self) -> str:
        """What the club's paths go after."""
        return self.server.pages_url if self.server else ""

    @property
    def warning(self) -> str:
        """For wherever one of its links is passed on."""
        return laptop_warning(self.url, here=not self.club.server) if self.home.on_a_laptop else ""

    def ask(self, request: HomeRequest) -> bool:
        return ask_or_say_why_not(self._shell, self.session, request)

    def connect(self) -> None:
        self.close(tr("Opening the club…"))
        self._refused.clear()
        if not self.club.server:
            self.io_worker.submit(hosting.ensure_server, then=partial(self._started, self._attempt))
            return
        try:
            self._reach(ClubServer.at(self.club.server))
        except RefusedError as error:
            self._fail(error)

    def close(self, notice: str) -> None:
        self._hang_up()
        if self.organiser:
            self.organiser.close()
        self.organiser, self.notice, self.failed, self._visited_with = None, notice, False, ""
        self._attempt += 1

    def update(self) -> None:
        self._follow_the_organiser()
        if self._connection:
            self._connection.poll()
        while self.session.refusals:
            self._shell.toast(say(self.session.refusals.popleft()))
        if self._connection and self.session.ending:
            self._turned_away(self.session.ending)
        elif self._connection and self.session.status == "reconnecting" and not self.club.server:
            self.connect()  # the server has stopped
        elif self._connection and self.session.home and self.session.you:
            self._follow_the_home(self.session.home, self.session.you)

    def note(self, **changes: object) -> None:
        if (club := replace(self.club, **changes)) != self.club:
            self.club = self.profile.clubs.keep(club) if club.number else club

    def _started(self, attempt: int, start: Future[hosting.LocalServer]) -> None:
        if attempt != self._attempt:
            return
        if isinstance(error := start.exception(), EightOffError):
            self._fail(error)
        else:
            self._reach(ClubServer.here(start.result()))

    def _reach(self, server: ClubServer) -> None:
        self.server = server
        if self.club.is_organised:
            self._organise(server)
        if not self.club.own:  # whose other keys come with the organiser's view
            self._visit()

    def _organise(self, server: ClubServer) -> None:
        def key() -> str:
            return organisers_key(self.club)

        self.organiser = OrganiserConnection(
            self._shell, self.profile, server.nearby, key, self.io_worker.wake
        )

    @property
    def _untried(self) -> list[str]:
        return [key for key in self.club.keys if key not in self._refused]

    def _visit(self) -> None:
        assert self.server is not None
        self._hang_up()
        club = self.club
        key = next(iter(self._untried), club.key)
        device = self.profile.device_for(club.id)
        self.session = HomeSession(key, device, club.member, club.member_key)
        self._visited_with = key
        self._connection = BackgroundConnection(
            self.server.nearby, self.session, self.io_worker.wake
        )

    def _hang_up(self) -> None:
        self.session.end(None)
        if self._connection:
            self._connection.close()
        self._connection = None

    def _follow_the_organiser(self) -> None:
        if (organiser := self.organiser) is None:
            return
        organiser.update()
        if organiser.session.club:
            told = as_told(self.club, organiser.view)
            self.note(key=told.key, organiser_key=told.organiser_key)
        if organiser.session.ending:
            self._turned_away(organiser.session.ending)
        elif organiser.session.club and self._visited_with != self.club.organiser_key:
            self._visit()

    def _turned_away(self, why: EightOffError) -> None:
        code = code_of(why)
        if code == "club_deleted":
            self.profile.clubs.forget(self.club)
            self.club, self.is_deleted = replace(self.club, number=0), True
        elif code in ("no_such_club", "not_the_organiser"):
            if self.organiser and not self.organiser.session.ending:
                self._hang_up()  # until that one has the new key, or is turned away too
                return
            self._refused |= {self._visited_with} & set(self.club.keys)
            if self._untried and not self.club.own:
                self.close(tr("Opening the club…"))
                self._visit()
                return
        self._fail(why)

    def _fail(self, why: EightOffError) -> None:
        self.close(say(why))
        self.failed = True

    def _follow_the_home(self, home: HomeView, you: OwnView) -> None:
        self._views, self.notice = (home, you), ""
        if home.club != self.club.id:
            self._recognise(home)
            return
        if self.club.organiser_key in self._refused:
            self._shell.toast(tr("The organiser's link has been replaced. Paste the new one."))
            self.note(organiser_key="")
        if self.club.member_key in self._refused:
            self.note(member_key="")
        self._refused.clear()
        self.note(key=key_in(home.link))
        if self.club.member and you.member != self.club.member and self._was_open:
            self.note(member_key="")  # which was the earlier one's
        played = bool(home.month.table or home.yesterday)
        self.note(name=home.name, member=you.member, daily=self.club.daily or played)
        if you.organiser and self.organiser is None and self.server:
            self._organise(self.server)
        # Every server has an own club, which is not worth a place in the menu until it is used.
        used = not self.club.own or home.name or home.members
        if (used and not self.club.number) or (self.club.number and not self._was_open):
            self.club = self.profile.clubs.keep(self.club, opened=True)
        self._was_open = True

    def _recognise(self, home: HomeView) -> None:
        """Only now is it known which club it is, and so what it knows this computer by."""
        server, leads_here = self.club.server, partial(self._leads_here, home)
        told = KnownClub(id=home.club, key=key_in(home.link), name=home.name)
        self.club = self.profile.clubs.recognised(self.club, told, leads_here)
        if self.club.server == server:
            self._visit()
        else:
            self.connect()

    def _leads_here(self, home: HomeView) -> bool:
        """Whether the link that was pasted is one that this computer has given out."""
        host = self.server.nearby.host if self.server else ""
        return home.on_a_laptop and (is_this_computer(host) or host in reachable_hosts(""))
