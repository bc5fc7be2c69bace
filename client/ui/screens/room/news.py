"""Tells a player what has changed in a room, on whichever screen is showing."""

from eightoff.client.play.session import Session
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_handicap
from eightoff.shared.club.ledger import NAMELESS
from eightoff.shared.protocol.messages import RoomView
from eightoff.shared.protocol.parts import SeatView


class RoomNotices:
    """Remembers what the player has been told, so as to say each thing once."""

    def __init__(self, shell: Shell, profile: Profile, session: Session) -> None:
        self._shell, self._profile, self._session = shell, profile, session
        self._known: tuple[int | None, SeatView] | None = None  # the host, and the player's seat
        self._latecomers: set[int] = set()
        self._said_count, self._public_url = 0, ""
        self._too_late_for = 0

    def tell(self, ticket: Ticket) -> None:
        session = self._session
        if any(said.player != session.player for said in session.chat_log.since(self._said_count)):
            self._shell.sounds.play("chat")
        self._said_count = session.chat_log.heard
        if session.too_late_for != self._too_late_for:
            self._too_late_for = session.too_late_for
            self._shell.toast(_too_late(certainly=session.too_late_for == session.race_number))
        if session.room and session.seat:
            self._of_own_seat(session.room, session.seat, ticket)
            self._of_latecomers(session.room)
            self._of_the_link(ticket)

    def _of_own_seat(self, room: RoomView, seat: SeatView, ticket: Ticket) -> None:
        toast = self._shell.toast
        (host, before), self._known = self._known or (room.host, seat), (room.host, seat)
        names = {other.player: other.name for other in room.seats} if room.host != host else {}
        if room.host != host and room.host == seat.player:
            toast(tr("You are the host now."))
        elif name := names.get(room.host or 0):
            toast(tr("{name} is the host now.", name=name))
        elif seat.handicap != before.handicap and not self._session.is_host:
            text = describe_handicap(seat.handicap, room.settings.rules)
            toast(
                tr("Your handicap: {text}", text=text) if text else tr("You have no handicap now.")
            )
        corrected = seat.name != before.name and not seat.name.startswith(NAMELESS)
        if corrected and not ticket.borrowed:
            self._profile.prefer(name=seat.name)

    def _of_latecomers(self, room: RoomView) -> None:
        asking = {other.player: other.name for other in room.seats if other.asks_to_enter}
        at_the_table = self._session.is_host and self._session.can_play  # or the desk shows it
        for player in asking.keys() - self._latecomers if at_the_table else ():
            self._shell.toast(tr("{name} asks to enter.", name=asking[player]))
        self._latecomers = set(asking)

    def _of_the_link(self, ticket: Ticket) -> None:
        public_address = self._session.public_address
        if public_address.url == self._public_url or public_address.asking:
            return
        if ticket.hosted and not self._shell.dialogs and public_address.way == "funnel":
            self._shell.toast(_of_a_funnel(answers=bool(public_address.url)))
        elif ticket.hosted and self._public_url and public_address.way == "router":
            self._shell.toast(tr("The link for friends elsewhere has changed. See Invite."))
        self._public_url = public_address.url


def _of_a_funnel(*, answers: bool) -> str:
    """It may take minutes, so the host need not stay and watch."""
    if answers:
        return tr("There is a new link, which works for friends elsewhere too.")
    return tr("Friends elsewhere cannot get in just now. See Invite friends elsewhere.")


def _too_late(*, certainly: bool) -> str:
    """Once another race has begun, there is no telling which moves arrived."""
    if certainly:
        return tr(
            "Your last moves came too late: the race had ended when they arrived, so they do not "
            "count."
        )
    return tr("The last race ended while you were cut off. Only the moves that had arrived count.")
