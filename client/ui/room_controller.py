"""The player's stay in a room: its beginning, its end, and where the window goes then."""

from collections.abc import Callable
from typing import Unpack

from eightoff.client.network.invites import Invite
from eightoff.client.play.session import HelloOptions, Session
from eightoff.client.storage.clubs import OWN_CLUB
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.client.ui.room_screens import ROOM_SCREENS, RoomScreens
from eightoff.client.ui.screens.menu.check_in import why_freed
from eightoff.client.ui.screens.menu.room_forms import Rejoin
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.fetched_races import FetchedRaces
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.room.watching import Watching
from eightoff.client.ui.screens.table.warm_up import WarmUpTable
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.dialogs import MessageDialog
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.engine.deals import deal
from eightoff.shared.protocol.refusals import RefusedError


class RoomController:
    """Holds the `Visit`, if there is one, and keeps the window in step with it."""

    def __init__(
        self,
        shell: Shell,
        go: Navigation,
        profile: Profile,
        solver: Background,
        io_worker: Background,
        to_check_in: Callable[[Invite, bool, str], None],
    ) -> None:
        """`to_check_in` takes the room, whether the computer is borrowed, and a note."""
        self.visit: Visit | None = None
        self.screens = RoomScreens(shell, go, profile)
        self._shell, self._go, self._profile = shell, go, profile
        self._solver, self._io_worker = solver, io_worker
        self._to_check_in = to_check_in

    def follow(self) -> None:
        """Called before every frame."""
        if (visit := self.visit) is None:
            return
        arriving, session, shell = not visit.seated, visit.session, self._shell
        visit.update()
        self._note_the_cards(session)
        aside = not arriving and not isinstance(shell.screen, ROOM_SCREENS)
        if note := why_freed(session):
            self._to_check_in(visit.ticket.server, visit.ticket.borrowed, note)
        elif visit.closed_by_own_hand:
            club = self._profile.clubs.numbered(visit.ticket.club)
            if (club or visit.ticket.hosted) and session.tournament and session.tournament.played:
                self._go.club(
                    club or OWN_CLUB, "seasons" if session.tournament.season else "evenings"
                )
            else:
                self._go.leave_room()
        elif session.ending:
            # The club's home says what has become of an attempt that cannot be carried on.
            too_late = visit.ticket.daily and isinstance(shell.front, Rejoin)
            in_it = not aside or isinstance(shell.screen, Watching | WarmUpTable)
            if (session.room and in_it) or (too_late and isinstance(session.ending, RefusedError)):
                self._go.leave_room()
            self.end_visit()
            if session.room:  # until then, the form that began the visit shows how it goes
                MessageDialog(shell, tr("You are out of the room"), say(session.ending)).open()
        else:
            self.screens.follow(visit, aside=aside)

    def _note_the_cards(self, session: Session) -> None:
        if isinstance(self._shell.screen, Watching) and session.race and session.race.deal:
            self._profile.seen.note(deal(session.race.deal))
        elif session.game:
            self._profile.seen.note(session.game.start)

    def begin_visit(self, ticket: Ticket, **hello: Unpack[HelloOptions]) -> Visit:
        session = Session(ticket.name, ticket.token, **hello)
        files = FetchedRaces(self._shell, self._go, self._profile, self._solver, session)
        self.visit = Visit(self._shell, self._profile, self._io_worker, ticket, session, files)
        self.screens.forget()
        return self.visit

    def end_visit(self) -> None:
        if self.visit:
            self.visit.leave()
        self.visit = None

    def give_up_the_seat(self, *, wrong_name: bool) -> None:
        if (visit := self.visit) and visit.session.status == "online":
            visit.leave(wrong_name=wrong_name)
            self.visit = None
            self._to_check_in(visit.ticket.server, visit.ticket.borrowed or not wrong_name, "")
        else:  # the seat would stay taken
            self._shell.toast(tr("No connection just now. Try again in a moment."))

    def step_out(self) -> None:
        """Out of any room, as if the window had closed: the seat is kept for Rejoin."""
        visit, self.visit = self.visit, None
        if visit:
            visit.close_window()
