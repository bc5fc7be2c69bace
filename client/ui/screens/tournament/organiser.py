"""What the organiser of a tournament can do from the window."""

import webbrowser
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from eightoff.client.ui.screens.room.room import boards_option, offer_bots
from eightoff.client.ui.screens.tournament.planning import AddEntrants, PlanPage
from eightoff.client.ui.toolkit.dialogs import Confirm, Message, Option, OptionList, Prompt, Saved
from eightoff.client.ui.words import tournament_text as words
from eightoff.client.ui.words.language import current_language, explain, ordinal, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.messages import (
    Announce,
    Correct,
    Direct,
    Enter,
    FreeSeat,
    Remove,
    Request,
    Start,
    Uncorrect,
)
from eightoff.shared.system.files import write_file
from eightoff.shared.system.folders import documents_folder
from eightoff.shared.tournament.values import Correction, Result, Round, Row, Tournament

if TYPE_CHECKING:
    from eightoff.client.ui.app import App
    from eightoff.client.ui.screens.room.visit import Visit


class Organiser:
    def __init__(self, app: "App", visit: "Visit") -> None:
        self._app, self._visit, self._session = app, visit, visit.session

    @property
    def tournament(self) -> Tournament:
        assert self._session.tournament is not None
        return self._session.tournament

    def menu(self) -> None:
        app, visit, tournament, seat = self._app, self._visit, self.tournament, self._session.seat
        options: list[Option] = [
            ("plan", tr("Format and races"), "settings", lambda: app.open(PlanPage(app, visit))),
            (
                "screen",
                tr("Open the big screen"),
                "chart",
                partial(webbrowser.open, f"{visit.invites[0].page_url}?lang={current_language()}"),
            ),
            ("announce", tr("Make an announcement"), "people", self._announce),
        ]
        options.append(("watchers", tr("Watchers"), "eye", self._watchers_menu))
        if tournament.announcement:
            options.append(
                ("clear", tr("Remove the announcement"), "close", self._asking(Announce("")))
            )
        if seat and tournament.next and seat.player not in tournament.names:
            options.append(("play", tr("I play too"), "play", self._asking(Enter((seat.name,)))))
        if tournament.played:
            options.append(("results", tr("Correct or void a round"), "flag", self._choose_round))
        if not all(correction.undone for correction in tournament.corrections):
            options.append(
                ("corrections", tr("Undo a correction"), "undo", self._choose_correction)
            )
        options.append(("export", tr("Export"), "folder", self.export))
        if not tournament.played:
            options.append(("bot", tr("Add a bot"), "bot", partial(offer_bots, app, visit)))
        elif tournament.next:
            options.append(
                (
                    "finish",
                    tr("End the tournament here"),
                    "check",
                    self._correcting(Correction("finish")),
                )
            )
        options.append(("close", tr("Close the room for good"), "close", self._close))
        app.open(OptionList(app, tr("Organise"), options))

    def _watchers_menu(self) -> None:
        seats = self._session.room.seats if self._session.room else ()
        options = [boards_option(self._visit)] + [
            (
                f"remove {seat.player}",
                tr("Remove {name}", name=seat.name),
                "close",
                self._asking(Remove(seat.player)),
            )
            for seat in seats
            if seat.watcher and seat.player != self._session.player
        ]
        self._app.open(OptionList(self._app, tr("Watchers"), options))

    def start_round(self) -> None:
        coming, room = self.tournament.next, self._session.room
        due = {result.player for heat in (coming.heats if coming else ()) for result in heat}
        absent = [
            seat.name for seat in (room.seats if room else ()) if seat.away and seat.player in due
        ]
        start = self._asking(Start())
        if 0 < len(absent) < len(due):
            names = ", ".join(absent[:8]) + f" +{len(absent) - 8}" * (len(absent) > 8)
            text = tr("These are not here, and will be no-shows: {names}", names=names)
            self._app.open(
                Confirm(
                    self._app,
                    tr("Start without them?"),
                    text,
                    tr("Start the round"),
                    start,
                    grave=True,
                )
            )
        else:
            start()

    def add_entrants(self) -> None:
        self._app.open(AddEntrants(self._app, self._visit))

    def entrant_menu(self, row: Row) -> None:
        app, player = self._app, row.player

        def rename(name: str) -> None:
            self._visit.ask(Correct(Correction("rename", player, name=name)))

        renaming = Prompt(app, tr("Rename"), row.name, 40, rename)
        options: list[Option] = [("rename", tr("Rename"), "keys", partial(app.open, renaming))]
        if player != self._session.player:
            options.append(
                ("move", tr("Move to another computer"), "join", partial(self._free_seat, row))
            )
        if self.tournament.status == "check_in":
            options.append(("remove", tr("Remove"), "close", self._asking(Remove(player))))
        else:
            options += [
                (
                    "withdraw",
                    tr("Withdraw"),
                    "flag",
                    self._correcting(Correction("withdraw", player)),
                ),
                (
                    "disqualify",
                    tr("Disqualify"),
                    "warning",
                    self._correcting(Correction("disqualify", player)),
                ),
            ]
        app.open(OptionList(app, row.name, options))

    def export(self) -> None:
        played = (one.race for one in self.tournament.played if one.race)
        self._visit.files.collect(played, self._write_export)

    def _write_export(self, races: dict[int, bytes]) -> None:
        from eightoff.shared.formats import exports

        tournament, language = self.tournament, current_language()
        folder = documents_folder() / f"eightoff {datetime.now():%Y-%m-%d %H.%M.%S}"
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
            self._app.open(Message(self._app, tr("Export"), explain(error)))
        else:
            self._app.open(Saved(self._app, tr("Export"), text, folder))

    def _asking(self, request: Request) -> Callable[[], object]:
        return partial(self._visit.ask, request)

    def _correcting(self, correction: Correction) -> Callable[[], object]:
        return self._asking(Correct(correction))

    def _announce(self) -> None:
        def send(text: str) -> None:
            self._visit.ask(Announce(text))

        self._app.open(
            Prompt(
                self._app,
                tr("Make an announcement"),
                self.tournament.announcement,
                300,
                send,
                tr("Show"),
            )
        )

    def _free_seat(self, row: Row) -> None:
        if self._visit.ask(FreeSeat(row.player)):
            self._app.toast(
                tr("{name} can now join from any computer, under that name.", name=row.name)
            )

    def _close(self) -> None:
        text = tr(
            "Everyone is sent away, and the tournament cannot be opened again. Export it first."
        )
        close = self._asking(Direct("close"))
        self._app.open(
            Confirm(
                self._app,
                tr("Close the room for good"),
                text,
                tr("Close for good"),
                close,
                grave=True,
            )
        )

    def _choose_round(self) -> None:
        tournament = self.tournament
        options: list[Option] = [
            (
                f"race {one.race}",
                words.round_name(tournament, one),
                "flag",
                partial(self._choose_result, one),
            )
            for one in reversed(tournament.played)
        ]
        self._app.open(OptionList(self._app, tr("Correct or void a round"), options))

    def _choose_result(self, one: Round) -> None:
        names, void = self.tournament.names, Correction("void", race=one.race or 0)
        options: list[Option] = [
            ("void", tr("Void it, and run it again"), "restart", partial(self._void, void, one))
        ]
        for heat in one.heats:
            placed = sum(result.place is not None for result in heat)
            for result in heat:
                text = f"{result.place or '–'}   {names.get(result.player, '')}"
                options.append(
                    (
                        f"result {result.player}",
                        text,
                        "keys",
                        partial(self._choose_place, one, result, placed + (not result.place)),
                    )
                )
        self._app.open(OptionList(self._app, words.round_name(self.tournament, one), options))

    def _void(self, void: Correction, one: Round) -> None:
        text, action = tr("Its results will not count. You can undo this."), self._correcting(void)
        self._app.open(
            Confirm(self._app, words.round_name(self.tournament, one), text, tr("Void"), action)
        )

    def _choose_place(self, one: Round, result: Result, places: int) -> None:
        options: list[Option] = [
            (
                f"place {place}",
                ordinal(place) if place else tr("No-show"),
                "check" if place == (result.place or 0) else "next",
                self._correcting(Correction("place", result.player, one.race or 0, place)),
            )
            for place in (*range(1, places + 1), 0)
        ]
        name = self.tournament.names.get(result.player, "")
        self._app.open(OptionList(self._app, tr("The right place for {name}", name=name), options))

    def _choose_correction(self) -> None:
        names, corrections = (
            self.tournament.names,
            list(enumerate(self.tournament.corrections)),
        )
        options: list[Option] = [
            (
                f"undo {index}",
                words.describe(correction, names),
                "undo",
                partial(self._undo, index, correction),
            )
            for index, correction in reversed(corrections)
            if not correction.undone
        ]
        if options:
            self._app.open(OptionList(self._app, tr("Undo a correction"), options))

    def _undo(self, index: int, correction: Correction) -> None:
        undo = self._asking(Uncorrect(index))
        if correction.kind == "add":
            text = tr(
                "{name} is taken out of the tournament, with all results, and the points change.",
                name=correction.name,
            )
            self._app.open(
                Confirm(self._app, tr("Undo a correction"), text, tr("Remove"), undo, grave=True)
            )
        else:
            undo()
