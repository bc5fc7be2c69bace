"""An organiser's connection to a club."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from eightoff.client.network import hosting
from eightoff.client.network.club_links import key_in
from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.invites import Invite
from eightoff.client.play.club_session import ClubSession
from eightoff.client.play.conversation import Conversation
from eightoff.client.play.session import Session
from eightoff.client.storage.clubs import OWN_CLUB, KnownClub
from eightoff.client.storage.forgetting import forget_names
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.protocol.club_messages import ClubOrder, ClubView
from eightoff.shared.protocol.messages import Request


def organisers_key(club: KnownClub) -> str:
    return hosting.owner_key() if club.own else club.organiser_key


def as_told(club: KnownClub, view: ClubView) -> KnownClub:
    """With the name and the keys that it has now."""
    keys = {"key": key_in(view.home_link), "organiser_key": key_in(view.organiser_link)}
    return replace(club, name=view.name, **keys)


def ask_or_say_why_not(shell: Shell, session: Conversation, request: Request) -> bool:
    """Says whether it was sent."""
    if not (sent := session.request(request)):
        shell.toast(tr("No connection just now. Try again in a moment."))
    return sent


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
        return ask_or_say_why_not(self._shell, self.session, order)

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


class TournamentClub:
    """Holds such a connection for as long as the player is at a tournament's desk."""

    def __init__(
        self, shell: Shell, profile: Profile, session: Session, wake: Callable[[], None]
    ) -> None:
        self.organiser: OrganiserConnection | None = None
        self._shell, self._profile, self._session, self._wake = shell, profile, session, wake
        self._is_noted = False

    def follow(self, ticket: Ticket) -> None:
        """A server that keeps no club for this organiser says no, and is not asked again."""
        session, profile = self._session, self._profile
        if not (session.status == "online" and session.is_host and session.tournament):
            self.leave()
        elif organiser := self.organiser:
            organiser.update()
            if organiser.session.club and not self._is_noted and (ticket.hosted or ticket.club):
                self._is_noted = True
                if not ticket.club:
                    profile.clubs.keep(as_told(OWN_CLUB, organiser.view))
                others = {evening.code for evening in organiser.view.evenings} - {session.code}
                profile.tickets.forget_tournaments(ticket, but=others)
        else:
            key = partial(self._key, ticket)
            self.organiser = OrganiserConnection(
                self._shell, profile, ticket.server, key, self._wake
            )

    def leave(self) -> None:
        if self.organiser:
            self.organiser.close()
        self.organiser = None

    def _key(self, ticket: Ticket) -> str:
        if club := self._profile.clubs.numbered(ticket.club):
            return organisers_key(club)
        return hosting.owner_key() if ticket.hosted else ticket.token
