"""Saving a tournament's results and races in a folder."""

from functools import partial
from pathlib import Path

from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.tournament.results.sending import season_of, table_in
from eightoff.client.ui.toolkit.dialogs import MessageDialog, Saved
from eightoff.client.ui.toolkit.file_chooser import ChooseFolder, unused
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import current_language, say, tr
from eightoff.shared.errors import EightOffError
from eightoff.shared.system.files import write_file
from eightoff.shared.tournament.values import Tournament


def export(shell: Shell, visit: Visit, tournament: Tournament) -> None:
    def choose_folder(races: dict[int, bytes]) -> None:
        write = partial(_write, shell, visit, tournament, races)
        ChooseFolder(shell, tr("Choose a folder for the export"), write).open()

    visit.files.collect((one.race for one in tournament.played if one.race), choose_folder)


def _write(
    shell: Shell, visit: Visit, tournament: Tournament, races: dict[int, bytes], place: Path
) -> None:
    from eightoff.shared.formats import exports

    stem = exports.file_stem(tournament.plan.title, tournament.date, tournament.nth)
    folder, language = unused(place / stem), current_language().code
    season, club = season_of(visit), visit.club
    table = table_in(club.view, season) if club and season and not club.view.tallying else None
    try:
        for ending in ("csv", "json", "html"):
            files = exports.as_files(f"{stem}.{ending}", tournament, language, table)
            for name, content in files.items():
                write_file(folder / name, content)
        for name, content in exports.as_race_files(races, language).items():
            write_file(folder / "races" / name, content)
    except EightOffError as error:
        MessageDialog(shell, tr("Export"), say(error)).open()
        return
    text = tr(
        "The standings for Excel, a page to print, the results and the races are in {path}",
        path=folder,
    )
    if len(races) < len(tournament.played):
        text += " " + tr("Some races did not come from the server. Export again for those.")
    if club and season and club.view.tallying:
        text += " " + tr("The season's table was not ready. Export again for that.")
    Saved(shell, tr("Export"), text, folder).open()
