"""The clubs on this computer: finding them, and keeping their links alive."""

from concurrent.futures import Future
from functools import partial

from eightoff.client.network import hosting
from eightoff.client.network.club_links import key_in
from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.play.club_session import ClubSession
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.profile import Profile
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say
from eightoff.shared.errors import EightOffError

_AFTER_THE_FIRST_FRAMES, _RETRY_SECONDS = 0.5, 5


class LocalClubs:
    """Holds a connection while one of them has a daily race, since an idle server stops."""

    def __init__(self, shell: Shell, profile: Profile, io_worker: Background) -> None:
        self._shell, self._clubs, self._io_worker = shell, profile.clubs, io_worker
        self._profile = profile
        self._held: tuple[ClubSession, BackgroundConnection] | None = None
        self._due_at = shell.now + _AFTER_THE_FIRST_FRAMES
        self._listed = self._starting = self._complained = False

    def list_again(self) -> None:
        """A command or a backup may have brought a club, or taken one away."""
        take = partial(self._take, hosting.server_stamp(), self._clubs.all)
        self._io_worker.submit(hosting.local_clubs, then=take)

    def _take(
        self, stamp: str, before: list[KnownClub], listing: Future[list[hosting.LocalClub]]
    ) -> None:
        if not listing.exception():  # opening one of them will say what is wrong
            self._clubs.keep_as_local(map(as_known, listing.result()), before)
            self._profile.prefer(clubs_listed=stamp)

    @property
    def _wanted(self) -> bool:
        return any(c.daily and not c.server for c in self._clubs.all)

    def update(self) -> None:
        if self._held:
            session, connection = self._held
            connection.poll()
            if not self._wanted or session.status in ("reconnecting", "ended"):
                self.let_go()
        elif self._shell.now >= self._due_at and not self._starting:
            if not self._listed:
                self._listed = True
                # Listing starts a process, so only if something has been stored since.
                if hosting.server_stamp() != self._profile.preferences.clubs_listed:
                    self.list_again()
            if self._wanted:
                self._starting = True
                self._io_worker.submit(hosting.ensure_server, then=self._started)

    def _started(self, start: Future[hosting.LocalServer]) -> None:
        self._starting, self._due_at = False, self._shell.now + _RETRY_SECONDS
        if isinstance(error := start.exception(), EightOffError):
            self._due_at += 10 * _RETRY_SECONDS
            if not self._complained:
                self._complained = True
                self._shell.toast(say(error))
        elif self._wanted:
            session, wake = ClubSession(hosting.owner_key), self._io_worker.wake
            self._held = session, BackgroundConnection(start.result().nearby, session, wake)

    def let_go(self) -> None:
        if self._held:
            session, connection = self._held
            session.end(None)
            connection.close()
        self._held = None


def as_known(club: hosting.LocalClub) -> KnownClub:
    """One with no name has come of running a tournament, and nobody waits for its daily race."""
    return KnownClub(
        key=key_in(club.link),
        organiser_key=key_in(club.organiser_link),
        own=club.own,
        name=club.name,
        daily=bool(club.name),
    )
