"""The window's connection to a club."""

from collections.abc import Callable

from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.invites import Invite
from eightoff.client.play.club_session import ClubSession
from eightoff.client.storage.forgetting import forget_names
from eightoff.client.storage.profile import Profile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.protocol.club_messages import ClubOrder, ClubView


class ClubLink:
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
            self._shell.toast(explain(self.session.refusals.popleft()))
        while self.session.removals:
            removed = self.session.removals.pop()
            forget_names(self._profile, removed.names, removed.deals)

    def close(self) -> None:
        self.session.end(None)
        self._connection.close()
