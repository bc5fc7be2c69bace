"""An organiser's connection to a club."""

from collections.abc import Callable

from msgspec.structs import replace

from eightoff.client.network import hosting
from eightoff.client.network.club_links import key_in
from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.invites import Invite
from eightoff.client.play.club_session import ClubSession
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.forgetting import forget_names
from eightoff.client.storage.profile import Profile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.protocol.club_messages import ClubOrder, ClubView


def organisers_key(club: KnownClub) -> str:
    return hosting.owner_key() if club.own else club.organiser_key


def as_told(club: KnownClub, view: ClubView) -> KnownClub:
    """With the name and the keys that it has now."""
    keys = {"key": key_in(view.home_link), "organiser_key": key_in(view.organiser_link)}
    return replace(club, name=view.name, **keys)


class OrganiserConnection:
    """Passes the organiser's orders on, shows why one is refused, and follows a removal."""

    def __init__(
        self,
        shell: Shell,
        profile: Profile,
        server: Invite,
        key: Callable[[], str],
        wake: Callable[[], None],
    ) -> None:
        self._shell, self._profile, self.session = shell, profile, ClubSession(key)
        self._connection = BackgroundConnection(server._replace(code=""), self.session, wake)

    @property
    def view(self) -> ClubView:
        assert self.session.club is not None  # nothing of the club is shown before it has come
        return self.session.club

    def ask(self, order: ClubOrder) -> bool:
        if not (sent := self.session.request(order)):
            self._shell.toast(tr("No connection just now. Try again in a moment."))
        return sent

    def update(self) -> None:
        self._connection.poll()
        while self.session.refusals:
            self._shell.toast(say(self.session.refusals.popleft()))
        while self.session.removals:
            removed = self.session.removals.pop()
            forget_names(self._profile, removed.names, removed.deals)

    def close(self) -> None:
        self.session.end(None)
        self._connection.close()
