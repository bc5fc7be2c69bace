"""The subcommand that shows and exports a club's season, and adds an earlier tournament to it."""

from pathlib import Path

import click

from eightoff.server.cli.exporting import check_exports, export_option, json_option, language_option
from eightoff.server.cli.folders import chosen_folder, club_option, data_option, hosted_option
from eightoff.shared import text
from eightoff.shared.club.ledger import LONGEST_SEASON
from eightoff.shared.system import commandline
from eightoff.shared.system.files import write_file

_ENDINGS = (".csv", ".json", ".html", ".htm")


@click.command(
    "season",
    epilog=commandline.example(
        "eightoff-server season",
        'eightoff-server season "Winter 2026" --export winter.csv --language da',
        'eightoff-server season "Winter 2026" --add 3',
    ),
)
@click.argument("name", required=False)
@club_option
@data_option
@hosted_option
@export_option(help="Write the standings: .csv, .json, or .html for print.")
@language_option
@json_option
@click.option("--add", metavar="NUMBER", help="Count this tournament; its room code will do too.")
def season_command(
    name: str | None,
    club: str | None,
    data: Path | None,
    exports: tuple[Path, ...],
    language: str,
    in_json: bool,
    add: str | None,
) -> None:
    """Print a season's standings. With no NAME, list the seasons and the stored tournaments.

    It is safe while the server runs. Only --add writes to the data.
    """
    from eightoff.server.cli.clubs import club_data, season_data, season_report
    from eightoff.shared.formats.club.exports import as_file, as_json
    from eightoff.shared.formats.club.results import ClubResults

    if name is None and (exports or add is not None):
        raise click.UsageError(f"{'--export' if exports else '--add'} needs a season's NAME.")
    check_exports(exports)
    if any(path.suffix.lower() not in _ENDINGS for path in exports):
        raise click.UsageError("--export takes a file that ends in .csv, .json or .html.")
    folder = chosen_folder(data)
    held = season_data.read(folder, club_data.number_of(folder, club))
    if name is None:
        return (season_report.print_list_as_json if in_json else season_report.print_list)(held)
    if add is not None:
        held = season_data.add(folder, held, season_data.tournament(held, add), season_name(name))
    season = ClubResults(held.ledger()).season(season_data.known_season(held, name, folder))
    date = held.calendar.today()
    for path in exports:
        write_file(path, as_file(path.name, season, date, language))
    if in_json:
        return click.echo(as_json(season, date).decode(), nl=False)
    return season_report.print_standings(season, date)


def season_name(typed: str) -> str:
    if not (text.name_key(name := text.clean(typed)) and len(name) <= LONGEST_SEASON):
        raise click.UsageError(f"A season takes a name of 1 to {LONGEST_SEASON} characters.")
    return name
