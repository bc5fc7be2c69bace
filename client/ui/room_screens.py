"""Which screen a room calls for."""

from eightoff.client.storage.profile import Profile
from eightoff.client.ui.screens.club.daily_results import DailyResults
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.room.lobby import Lobby
from eightoff.client.ui.screens.room.race import RaceTable
from eightoff.client.ui.screens.room.results import ResultsScreen
from eightoff.client.ui.screens.room.room import RoomScreen
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.room.watching import Watching
from eightoff.client.ui.screens.tournament.desk import Desk
from eightoff.client.ui.screens.tournament.tournament import TournamentScreen
from eightoff.client.ui.toolkit.screen import Shell

ROOM_SCREENS = (Lobby, RaceTable, ResultsScreen, DailyResults, TournamentScreen, Desk)


class RoomScreens:
    """Goes from the lobby to the table and on to the results, and takes watchers to the boards."""

    def __init__(self, shell: Shell, go: Navigation, profile: Profile) -> None:
        self._shell, self._go, self._profile = shell, go, profile
        self._watched = 0  # the last race whose boards a watcher was taken to
        self._followed: list[int] | None = None  # by one who watched the last race to its end

    def forget(self) -> None:
        """It is another room."""
        self._watched, self._followed = 0, None

    def follow(self, visit: Visit, *, aside: bool) -> None:
        """One who has stepped aside, to a review or an offline game, is fetched only to race."""
        session, screen, wanted = visit.session, self._shell.screen, self._wanted(visit)
        if isinstance(screen, Watching):
            self._watched, self._followed = session.race_number, screen.followed
        if not session.can_watch:
            self._watched = 0
        if wanted is RaceTable or (self._watched and not isinstance(screen, Watching)):
            self._followed = None
        if isinstance(screen, wanted) and not (isinstance(screen, RaceTable) and screen.outdated):
            # Once each time that the boards open, so that going back to the standings is possible.
            watcher = self._followed is not None or (session.seat and session.seat.watcher)
            if watcher and session.can_watch and session.race_number != self._watched:
                self._watched = session.race_number
                self._shell.show(Watching(self._shell, self._go, session, self._followed or ()))
        elif session.room and (wanted is RaceTable or not aside):
            self.show(visit)

    def show(self, visit: Visit) -> None:
        shell, wanted = self._shell, self._wanted(visit)
        if issubclass(wanted, RaceTable):
            shell.show(RaceTable(shell, self._go, self._profile, visit))
        else:
            shell.show(wanted(shell, self._go, visit))

    def _wanted(self, visit: Visit) -> type[RaceTable | RoomScreen]:
        session, screen = visit.session, self._shell.screen
        mine = None if session.is_kept_waiting else session.standing
        lingering = isinstance(screen, RaceTable) and screen.lingering
        if session.is_host and session.tournament and visit.desk_during == session.race_number:
            return Desk
        if lingering or (mine and mine.state == "racing"):
            return RaceTable
        if session.daily:
            return DailyResults
        if session.tournament:
            return Desk if session.is_host else TournamentScreen
        return Lobby if session.race_number in (0, visit.lobby_after) else ResultsScreen
