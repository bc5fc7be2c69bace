"""What the organiser can do to the tournament as a whole."""

from collections.abc import Callable
from functools import partial

from eightoff.client.ui.screens.links import open_in_browser
from eightoff.client.ui.screens.room.ending import EndingPage
from eightoff.client.ui.screens.room.handicaps import HandicapsPage
from eightoff.client.ui.screens.room.room import boards_option, choose_bot
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.tournament.corrections import Corrections
from eightoff.client.ui.screens.tournament.entrants import AddNames
from eightoff.client.ui.screens.tournament.grouping import pick_season, season_option
from eightoff.client.ui.screens.tournament.latecomers import add_members, enter_list, let_in
from eightoff.client.ui.screens.tournament.picking import NewName, pick_name
from eightoff.client.ui.screens.tournament.planning import PlanPage
from eightoff.client.ui.screens.tournament.results import exporting
from eightoff.client.ui.screens.tournament.results.sending import send_the_evening
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, OptionList, Prompt
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.tournament_text import end_text, start_text
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.parts import SeatView
from eightoff.shared.text import some_of
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Tournament


class Organiser:
    """What the organiser can do.

    Each action ends in a request to the server, after a question if it is a destructive one.
    """

    def __init__(self, shell: Shell, visit: Visit, corrections: Corrections) -> None:
        self._shell, self.visit, self.session = shell, visit, visit.session
        self._corrections = corrections

    @property
    def tournament(self) -> Tournament:
        assert self.session.tournament is not None
        return self.session.tournament

    def menu(self) -> None:
        """What is rare, and of use just now."""
        shell, visit, tournament = self._shell, self.visit, self.tournament
        options = [self._announcing()]
        if self.session.can_play:  # after their own race, this is the desk's next step
            options.append(Option("end", end_text(tournament), "flag", self.end_race))
        if visit.evening:
            options.append(season_option(visit.evening, self.choose_season))
        if tournament.next and tournament.status != "running":
            options.append(
                Option("handicaps", tr("Handicaps"), "crown", HandicapsPage(shell, visit).open)
            )
        options.append(Option("watchers", tr("Watchers"), "eye", self._watchers_menu))
        if not all(correction.undone for correction in tournament.corrections):
            undo = self._corrections.choose_one_to_undo
            options.append(Option("corrections", tr("Undo a correction"), "undo", undo))
        if tournament.status == "check_in":
            if self.can_repeat:
                options.append(Option("repeat", tr("Same as last time"), "restart", self.repeat))
            options.append(Option("bot", tr("Add a bot"), "bot", partial(choose_bot, shell, visit)))
        if tournament.played and tournament.next:
            if self.session.player not in tournament.names:
                options.append(Option("play", tr("I play too"), "play", self.play_too))
            options.append(Option("export", tr("Export"), "folder", self.export))
            options.append(Option("finish", tr("End the tournament here"), "check", self.finish))
        else:
            options.append(Option("close room", tr("Close the room"), "close", self.close))
        OptionList(shell, tr("More"), options).open()

    def asking(self, request: messages.Request) -> Callable[[], object]:
        return partial(self.visit.ask, request)

    def plan(self) -> None:
        PlanPage(self._shell, self.visit).open()

    def open_big_screen(self) -> None:
        self._open_page(f"/{self.session.code}")

    def _open_page(self, path: str) -> None:
        # Many routers do not let a computer reach itself by their outer address.
        open_in_browser(self._shell, self.visit.ticket.shared_as[0].server_url + path)

    def add_entrants(self) -> None:
        def present() -> list[str]:
            return [name for _, name in sorted(self.tournament.names.items())]

        shell, visit = self._shell, self.visit
        advice = tr("A list can be text or from Excel.")
        if format_of(self.tournament.plan).eliminates:
            advice += " " + tr("Put the strongest first, so that they do not meet early.")
        add = partial(enter_list, shell, visit)
        AddNames(shell, tr("Add entrants"), advice, add, visit.member_names, present).open()

    def _keep_the_absent_as_members(self) -> None:
        """A club's own people stay in it, also if they miss the evening that they were typed in."""
        club, evening = self.visit.club, self.visit.evening
        if club and evening and (club.view.name or evening.season):
            expected = {seat.player for seat in self.session.seats if seat.expected}
            absent = (row for row in self.tournament.standings if row.player in expected)
            add_members(club, [row.name for row in absent if not row.guest])

    def let_in(self, seat: SeatView) -> None:
        let_in(self._shell, self.visit, [seat.name], messages.Enter((seat.name,)))

    def play_too(self) -> None:
        """The name that the organiser hosts under may not be the one on the list."""
        if (own := self.session.seat) is None:
            return
        free = {seat.name for seat in self.session.seats if seat.expected}
        entered = set(self.tournament.names.values())
        names = sorted((free & entered) | (set(self.visit.member_names) - entered))

        def play_as(name: str) -> None:
            let_in(self._shell, self.visit, [name], messages.PlayAs(name))

        if not names or own.name in names:
            play_as(own.name)
            return
        advice, new = tr("Pick your name, or type it."), NewName(play_as, own.name)
        pick_name(self._shell, tr("I play too"), advice, names, new)

    def turn_away(self, seat: SeatView) -> None:
        """A listed name stays on the list, for its owner."""
        self.visit.ask((messages.Remove if seat.watcher else messages.FreeSeat)(seat.player))

    @property
    def can_repeat(self) -> bool:
        club = self.visit.club
        return bool(club and self.visit.evening and any(one.players for one in club.view.evenings))

    def repeat(self) -> None:
        self.visit.ask(messages.Direct("repeat"))

    def choose_season(self) -> None:
        if (club := self.visit.club) and (evening := self.visit.evening):
            show = partial(self._open_page, club.view.link)
            table = Option("table", tr("Show the season's table"), "chart", show)
            pick_season(self._shell, club, evening, [table] if evening.season else [])

    def absent(self) -> list[str]:
        """Of those who are in the next race."""
        due = set(self.tournament.next.players if self.tournament.next else ())
        return [s.name for s in self.session.seats if s.player in due and s.presence != "here"]

    def drop_absent(self) -> None:
        names = [seat.name for seat in self.session.seats if seat.expected]
        text = trn(
            "{names} has not checked in, and will leave no trace in the results.",
            "{names} have not checked in, and will leave no trace in the results.",
            len(names),
            names=some_of(names, 8),
        )

        def drop() -> None:
            self._keep_the_absent_as_members()
            self.visit.ask(messages.Direct("drop_absent"))

        self._make_sure(tr("Take them off this evening's list?"), text, tr("Take them off"), drop)

    def start_round(self) -> None:
        def start() -> None:
            if self.tournament.status == "check_in":
                self._keep_the_absent_as_members()
            self.visit.ask(messages.Start())

        absent, coming = self.absent(), self.tournament.next
        if (
            absent
            and coming
            and (len(absent) < len(coming.players) or self.tournament.plan.in_turns)
        ):
            text = trn(
                "{names} is not here, and will be a no-show.",
                "{names} are not here, and will be no-shows.",
                len(absent),
                names=some_of(absent, 8),
            )
            if any(seat.name in absent and seat.presence == "away" for seat in self.session.seats):
                text += " " + tr("Whoever has only lost the connection can still join in.")
            self._make_sure(tr("Start anyway?"), text, start_text(self.tournament), start)
        else:
            start()

    def end_race(self) -> None:
        EndingPage(self._shell, self.visit).open()

    def back_to_the_cards(self) -> None:
        self.visit.desk_during = 0

    def finish(self) -> None:
        self._corrections.make("finish")

    def export(self) -> None:
        exporting.export(self._shell, self.visit, self.tournament)

    def send_standings(self) -> None:
        send_the_evening(self._shell, self.visit)

    def close(self) -> None:
        text = tr("Everyone is sent away, and the tournament cannot be opened again.")
        if self.visit.evening and self.tournament.played:
            text = tr("Everyone is sent away. The tournament is kept in the club.")
        close = self.asking(messages.Direct("close"))
        self._make_sure(tr("Close the room"), text, tr("Close the room"), close)

    def _make_sure(self, heading: str, text: str, yes: str, action: Callable[[], object]) -> None:
        Confirm(self._shell, heading, text, yes, action, destructive=True).open()

    def _announcing(self) -> Option:
        if self.tournament.announcement:
            return Option(
                "clear", tr("Remove the message"), "close", self.asking(messages.Announce(""))
            )

        def send(text: str) -> None:
            self.visit.ask(messages.Announce(text))

        heading, longest = tr("A message to everyone"), self.visit.session.chat_log.longest_line
        return Option(
            "announce",
            heading,
            "people",
            Prompt(self._shell, heading, "", longest, send, tr("Show")).open,
        )

    def _watchers_menu(self) -> None:
        options = [boards_option(self.visit)]
        for seat in self.session.seats:
            if seat.watcher and seat.player != self.session.player:
                text, remove = tr("Remove {name}", name=seat.name), messages.Remove(seat.player)
                options.append(Option(f"remove {seat.player}", text, "close", self.asking(remove)))
        OptionList(self._shell, tr("Watchers"), options).open()
