"""What the organiser of a tournament can do from the window."""

import webbrowser
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from eightoff.client.ui.screens.room.room import boards_option, offer_bots
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.tournament.latecomers import enter
from eightoff.client.ui.screens.tournament.planning import PlanPage
from eightoff.client.ui.toolkit.dialogs import Confirm, Message, Option, OptionList, Prompt, Saved
from eightoff.client.ui.toolkit.file_chooser import ChooseFolder
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words import tournament_text as words
from eightoff.client.ui.words.language import current_language, explain, ordinal, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol import messages
from eightoff.shared.system.files import write_file
from eightoff.shared.text import isolated, listed
from eightoff.shared.tournament import values


class Organiser:
    """The organiser's menus, each of which ends in a request to the server."""

    def __init__(self, shell: Shell, visit: Visit) -> None:
        self._shell, self._visit, self._session = shell, visit, visit.session

    @property
    def tournament(self) -> values.Tournament:
        assert self._session.tournament is not None
        return self._session.tournament

    def menu(self) -> None:
        shell, visit, tournament = self._shell, self._visit, self.tournament
        # Many routers do not let a computer reach itself by their outer address.
        nearby = visit.ticket.shared_as[0]._replace(code=self._session.code)
        url = f"{nearby.page_url}?lang={current_language().code}"
        options: list[Option] = [
            ("plan", tr("Format and races"), "settings", PlanPage(shell, visit).open),
            ("screen", tr("Open the big screen"), "chart", partial(webbrowser.open, url)),
            ("announce", tr("Make an announcement"), "people", self._announce),
            ("watchers", tr("Watchers"), "eye", self._watchers_menu),
        ]
        if tournament.announcement:
            clear = self._asking(messages.Announce(""))
            options.append(("clear", tr("Remove the announcement"), "close", clear))
        if (seat := self._session.seat) and tournament.next and seat.player not in tournament.names:
            options.append(
                ("play", tr("I play too"), "play", partial(enter, shell, visit, [seat.name]))
            )
        if tournament.played:
            options.append(("results", tr("Correct or void a round"), "flag", self._choose_round))
        if not all(correction.undone for correction in tournament.corrections):
            options.append(("corrections", tr("Undo a correction"), "undo", self._choose_to_undo))
        options.append(("export", tr("Export"), "folder", self.export))
        if not tournament.played:
            options.append(("bot", tr("Add a bot"), "bot", partial(offer_bots, shell, visit)))
        elif tournament.next:
            finish = self._correcting("finish")
            options.append(("finish", tr("End the tournament here"), "check", finish))
        options.append(("close", tr("Close the room for good"), "close", self._close))
        OptionList(shell, tr("Organise"), options).open()

    def _watchers_menu(self) -> None:
        options = [boards_option(self._visit)]
        for seat in self._session.seats:
            if seat.watcher and seat.player != self._session.player:
                text, remove = tr("Remove {name}", name=seat.name), messages.Remove(seat.player)
                options.append((f"remove {seat.player}", text, "close", self._asking(remove)))
        OptionList(self._shell, tr("Watchers"), options).open()

    def start_round(self) -> None:
        coming, start = self.tournament.next, self._asking(messages.Start())
        due = {result.player for heat in (coming.heats if coming else ()) for result in heat}
        absent = [seat.name for seat in self._session.seats if seat.away and seat.player in due]
        if 0 < len(absent) < len(due):
            names = listed(absent[:8]) + f" +{len(absent) - 8}" * (len(absent) > 8)
            text = tr("These are not here, and will be no-shows: {names}", names=names)
            self._make_sure(tr("Start without them?"), text, tr("Start the round"), start)
        else:
            start()

    def entrant_menu(self, row: values.Row) -> None:
        def rename(name: str) -> None:
            self._visit.ask(messages.Correct(values.Correction("rename", row.player, name=name)))

        renaming = Prompt(self._shell, tr("Rename"), row.name, 40, rename)
        options: list[Option] = [("rename", tr("Rename"), "keys", renaming.open)]
        if row.player != self._session.player:
            free = partial(self._free_seat, row)
            options.append(("move", tr("Move to another computer"), "join", free))
        if self.tournament.status == "check_in":
            options.append(
                ("remove", tr("Remove"), "close", self._asking(messages.Remove(row.player)))
            )
        else:
            correcting = partial(self._correcting, player=row.player)
            options.append(("withdraw", tr("Withdraw"), "flag", correcting("withdraw")))
            options.append(("disqualify", tr("Disqualify"), "warning", correcting("disqualify")))
        OptionList(self._shell, row.name, options).open()

    def export(self) -> None:
        played = (one.race for one in self.tournament.played if one.race)
        self._visit.files.collect(played, self._choose_folder)

    def _choose_folder(self, races: dict[int, bytes]) -> None:
        write = partial(self._write_export, races=races)
        ChooseFolder(self._shell, tr("Choose a folder for the export"), write).open()

    def _write_export(self, place: Path, races: dict[int, bytes]) -> None:
        from eightoff.shared.formats import exports

        tournament, language = self.tournament, current_language().code
        folder = place / f"eightoff {datetime.now():%Y-%m-%d %H.%M.%S}"
        try:
            for name in ("standings.csv", "results.json", "print.html"):
                write_file(folder / name, exports.as_file(name, tournament, language))
            for name, content in exports.as_race_files(races).items():
                write_file(folder / "races" / name, content)
            text = tr(
                "The standings for Excel, a page to print, the results and the races are in {path}",
                path=folder,
            )
            if len(races) < len(tournament.played):
                text += " " + tr("Some races did not come from the server. Export again for those.")
        except EightOffError as error:
            Message(self._shell, tr("Export"), explain(error)).open()
        else:
            Saved(self._shell, tr("Export"), text, folder).open()

    def _asking(self, request: messages.Request) -> Callable[[], object]:
        return partial(self._visit.ask, request)

    def _correcting(self, kind: values.CorrectionKind, **facts: Any) -> Callable[[], object]:
        return self._asking(messages.Correct(values.Correction(kind, **facts)))

    def _make_sure(self, heading: str, text: str, yes: str, action: Callable[[], object]) -> None:
        Confirm(self._shell, heading, text, yes, action, grave=True).open()

    def _announce(self) -> None:
        def send(text: str) -> None:
            self._visit.ask(messages.Announce(text))

        heading, text = tr("Make an announcement"), self.tournament.announcement
        Prompt(self._shell, heading, text, 300, send, tr("Show")).open()

    def _free_seat(self, row: values.Row) -> None:
        if self._visit.ask(messages.FreeSeat(row.player)):
            text = tr("{name} can now join from any computer, under that name.", name=row.name)
            self._shell.toast(text)

    def _close(self) -> None:
        text = tr(
            "Everyone is sent away, and the tournament cannot be opened again. Export it first."
        )
        close = self._asking(messages.Direct("close"))
        self._make_sure(tr("Close the room for good"), text, tr("Close for good"), close)

    def _choose_round(self) -> None:
        name = partial(words.round_name, self.tournament)
        options: list[Option] = [
            (f"race {one.race}", name(one), "flag", partial(self._choose_result, one))
            for one in reversed(self.tournament.played)
        ]
        OptionList(self._shell, tr("Correct or void a round"), options).open()

    def _choose_result(self, one: values.Round) -> None:
        names, heading = self.tournament.names, words.round_name(self.tournament, one)
        text = tr("Its results will not count. You can undo this.")
        void = Confirm(
            self._shell, heading, text, tr("Void"), self._correcting("void", race=one.race)
        )
        options: list[Option] = [("void", tr("Void it, and run it again"), "restart", void.open)]
        for heat in one.heats:
            placed = sum(result.place is not None for result in heat)
            for result in heat:
                text = f"{result.place or '–'}   {isolated(names.get(result.player, ''))}"
                choose = partial(self._choose_place, one, result, placed + (not result.place))
                options.append((f"result {result.player}", text, "keys", choose))
        OptionList(self._shell, heading, options).open()

    def _choose_place(self, one: values.Round, result: values.Result, places: int) -> None:
        options: list[Option] = []
        for place in (*range(1, places + 1), 0):
            text = ordinal(place) if place else tr("No-show")
            icon = "check" if place == (result.place or 0) else "next"
            correct = self._correcting("place", player=result.player, race=one.race, place=place)
            options.append((f"place {place}", text, icon, correct))
        name = self.tournament.names.get(result.player, "")
        OptionList(self._shell, tr("The right place for {name}", name=name), options).open()

    def _choose_to_undo(self) -> None:
        names = self.tournament.names
        options: list[Option] = [
            (f"undo {index}", words.describe(one, names), "undo", partial(self._undo, index, one))
            for index, one in enumerate(self.tournament.corrections)
            if not one.undone
        ]
        if options:
            OptionList(self._shell, tr("Undo a correction"), options[::-1]).open()

    def _undo(self, index: int, correction: values.Correction) -> None:
        undo = self._asking(messages.Uncorrect(index))
        if correction.kind == "add":
            text = tr(
                "{name} is taken out of the tournament, with all results, and the points change.",
                name=correction.name,
            )
            self._make_sure(tr("Undo a correction"), text, tr("Remove"), undo)
        else:
            undo()
