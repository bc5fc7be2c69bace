"""Makes each screen with what it needs."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from eightoff.client.moving.player_file import is_player_file
from eightoff.client.network.invites import Invite
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.clubs import OWN_CLUB, KnownClub
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.tickets import Ticket
from eightoff.client.ui.room_controller import RoomController
from eightoff.client.ui.screens.club.club import ClubScreen
from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.club.local import LocalClubs
from eightoff.client.ui.screens.club.seats import ClubSeats
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.dealing.offline_race_form import OfflineRaceForm
from eightoff.client.ui.screens.dealing.race_files import check_then
from eightoff.client.ui.screens.learning.lessons import Lessons
from eightoff.client.ui.screens.learning.puzzles import PuzzleTable
from eightoff.client.ui.screens.learning.supply import PuzzleSupply
from eightoff.client.ui.screens.menu.check_in import PickName
from eightoff.client.ui.screens.menu.clubs import StartClubForm
from eightoff.client.ui.screens.menu.connect_form import ConnectContext
from eightoff.client.ui.screens.menu.joining import JoinForm
from eightoff.client.ui.screens.menu.menu import Menu
from eightoff.client.ui.screens.menu.room_forms import HostForm, Rejoin
from eightoff.client.ui.screens.progress.accuracies import Accuracies
from eightoff.client.ui.screens.progress.calendar import CalendarPage
from eightoff.client.ui.screens.progress.games import GameList
from eightoff.client.ui.screens.progress.moving import MovingPage
from eightoff.client.ui.screens.progress.pars import Pars
from eightoff.client.ui.screens.progress.statistics import StatisticsPage
from eightoff.client.ui.screens.review.analysis import Analysis
from eightoff.client.ui.screens.review.review import Review
from eightoff.client.ui.screens.rivalry.challenges import ChallengeList, open_challenge
from eightoff.client.ui.screens.rivalry.friends import FriendList
from eightoff.client.ui.screens.rivalry.page import RivalsPage
from eightoff.client.ui.screens.rivalry.receiving import AnswerPage, ChallengePage
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.table.offline_race import OfflineRace
from eightoff.client.ui.screens.table.solo_table import SoloTable
from eightoff.client.ui.system.background import Background
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import tr
from eightoff.shared.engine.moves import Move
from eightoff.shared.race.challenge import Challenge
from eightoff.shared.race.recording import Recording
from eightoff.shared.system.race_reading import read_race_or_challenge


class Navigator:
    """The window's `Navigation`, and the only part that knows all the screens."""

    def __init__(
        self,
        shell: Shell,
        profile: Profile,
        solver: Background,
        prover: Background,
        io_worker: Background,
    ) -> None:
        self.running = True
        self.dealer = Dealer(shell, self, profile, solver)
        self._shell, self._profile = shell, profile
        self._solver, self._io_worker = solver, io_worker
        self._pars, self._puzzles = Pars(prover, profile.history), PuzzleSupply(profile, prover)
        self._accuracies = Accuracies(prover, profile.history, profile.library)
        self.rooms = RoomController(shell, self, profile, solver, io_worker, self._back_to_check_in)
        self._connect_context = ConnectContext(
            profile, io_worker, self.rooms.begin_visit, self._cancel, self.club, self.open_challenge
        )
        self.local_clubs = LocalClubs(shell, profile, io_worker)

    @property
    def visit(self) -> Visit | None:
        return self.rooms.visit

    @property
    def in_room(self) -> bool:
        return self.visit is not None

    def menu(self) -> None:
        self.rooms.end_visit()
        menu, shown = Menu(self._shell, self, self._profile, self.dealer), self._shell.screen
        if isinstance(shown, Menu):  # a form was cancelled, and the keyboard keeps its place
            menu.focus = shown.focus
        self._shell.show(menu)

    def leave_room(self) -> None:
        club = self._profile.clubs.numbered(self.visit.ticket.club) if self.visit else None
        if club:
            self.club(club)
        else:
            self.menu()

    def _cancel(self) -> None:
        """A form, which leaves a club's screen as it is."""
        if isinstance(self._shell.screen, ClubScreen):
            self.rooms.end_visit()
            while self._shell.dialogs:
                self._shell.close(self._shell.front)
        else:
            self.menu()

    def club(self, club: KnownClub, tab: str = "") -> None:
        self.rooms.end_visit()
        shell, profile = self._shell, self._profile
        connection = ClubConnection(shell, profile, self._io_worker, club)
        seats = ClubSeats(shell, connection, self.rooms.begin_visit)
        shell.show(ClubScreen(shell, self, connection, seats, self.local_clubs, tab))

    def run_tournament(self, club: KnownClub | None = None) -> None:
        club = club or next((one for one in self._profile.clubs.all if one.is_organised), None)
        HostForm(self._shell, self._connect_context, tournament=True, club=club).open()

    def home(self) -> None:
        if self.visit and self.visit.session.room:
            self.rooms.screens.show(self.visit)
        else:
            self.menu()

    def play(self, solitaire: Solitaire, hinting: Sequence[Move] = ()) -> None:
        shell, profile = self._shell, self._profile
        profile.seen.note(solitaire.game.start)
        solitaire.helped |= profile.had_help(solitaire.number)
        if solitaire.slot is None:
            solitaire.began = profile.now()
        shell.toast("")
        if solitaire.rivals:
            shell.show(OfflineRace(shell, self, profile, self.dealer, solitaire))
        else:
            behind = shell.screen if isinstance(shell.screen, Review) else None
            table = SoloTable(
                shell,
                self,
                profile,
                self.dealer,
                self._solver,
                self._pars,
                self._accuracies,
                solitaire,
                behind,
            )
            if hinting:
                table.coach.hint_at(hinting)
            shell.show(table)

    def review(self, recording: Recording, back: Callable[[], object] | None = None) -> None:
        self._profile.seen.note(recording.opening)
        analysis = Analysis(self._solver, self._pars, recording)
        self._shell.show(
            Review(self._shell, self, self._profile, self.dealer, analysis, back or self.home)
        )

    def start_club(self) -> None:
        StartClubForm(self._shell, self._connect_context, self._restore_a_club).open()

    def offline_race(self) -> None:
        earlier_game = partial(self.statistics, to_race=True)
        OfflineRaceForm(self._shell, self._profile, self.dealer, earlier_game).open()

    def lessons(self) -> None:
        Lessons(self._shell, self, self._profile, self.dealer).open()

    def puzzles(self) -> None:
        self._shell.show(PuzzleTable(self._shell, self, self._profile, self._puzzles, self._solver))

    def move_computer(self) -> None:
        self._moving_page().open()

    def calendar(self, day: date | None = None) -> None:
        CalendarPage(self._shell, self._profile, self.dealer, self._pars, day).open()

    def _restore_a_club(self) -> None:
        self.club(OWN_CLUB)
        if isinstance(screen := self._shell.screen, ClubScreen):
            screen.backups.choose()

    def _review_and_back(self, reopen: Callable[[], object]) -> Callable[[Recording], object]:
        """For a dialog that leads to reviews."""
        behind = self._shell.screen

        def back() -> None:
            if isinstance(behind, Menu):
                self.menu()
            else:
                self._shell.show(behind)
            reopen()

        return partial(self.review, back=back)

    def rivals(self) -> None:
        shell, profile = self._shell, self._profile
        review = self._review_and_back(self.rivals)
        friends = FriendList(shell, profile.rivals, self._solver, review)
        RivalsPage(shell, friends, ChallengeList(shell, self, profile.challenges)).open()

    def statistics(self, *, to_race: bool = False) -> None:
        def reopen() -> None:
            page.open()

        shell, profile, review = self._shell, self._profile, self._review_and_back(reopen)
        games = GameList(shell, profile.library, self.dealer, self._solver, review, to_race=to_race)
        tab = "games" if to_race else "overview"
        page = StatisticsPage(shell, profile, self._pars, self._accuracies, games, tab)
        page.open()

    def _moving_page(self) -> MovingPage:
        def refresh() -> None:
            self._profile.read_settings()
            self._profile.clubs.read()
            self.local_clubs.list_again()
            self.menu()

        return MovingPage(self._shell, self._io_worker, refresh)

    def open_file(self, path: Path) -> None:
        def read(found: Recording | Challenge) -> None:
            if isinstance(found, Challenge):
                self.challenged(found)
            else:
                self.review(found)

        if not is_player_file(path):
            check_then(self._shell, self._solver, partial(read_race_or_challenge, path), read)
        elif self.visit and self.visit.seated:
            self._shell.toast(tr("Leave the room first, and then open the file again."))
        else:
            self.menu()  # which saves any game that is on the table
            self._moving_page().dropped(path)

    def open_challenge(self, text: str) -> None:
        open_challenge(self._shell, self, text)

    def challenged(self, challenge: Challenge) -> None:
        page = AnswerPage if challenge.try_number else ChallengePage
        page(self._shell, self, self._profile, challenge).open()

    def host(self, name: str | None = None, bots: int = 0, public_url: str = "") -> HostForm:
        form = HostForm(self._shell, self._connect_context, name, bots, public_url)
        form.open()
        return form

    def join(
        self, name: str | None = None, invite: str = "", key: str = "", watcher: bool = False
    ) -> JoinForm:
        form = JoinForm(self._shell, self._connect_context, name, invite, key, watcher)
        form.open()
        return form

    def rejoin(self, ticket: Ticket) -> None:
        Rejoin(self._shell, self._connect_context, ticket).open()

    def back_to_the_list(self, *, wrong_name: bool) -> None:
        self.rooms.give_up_the_seat(wrong_name=wrong_name)

    def _back_to_check_in(self, server: Invite, borrowed: bool, note: str) -> None:
        self.menu()
        PickName(self._shell, self._connect_context, server, borrowed=borrowed, note=note).open()

    def quit(self) -> None:
        self.running = False

    def before_frame(self) -> None:
        self.local_clubs.update()
        self.rooms.follow()
