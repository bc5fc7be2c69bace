"""Subcommands that take a player's games to another computer."""

import json
from pathlib import Path

import click

from eightoff.client.cli import options
from eightoff.shared.system import commandline

_file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.command("export", epilog=commandline.example("eightoff export my-games.eightoff"))
@_file_argument
@options.json_option
def export_games(file: Path, as_json: bool) -> None:
    """Save your games, rivals and clubs in one file, for another computer.

    Keep the file private: it has your keys to your clubs.
    """
    from eightoff.client.moving.player_file import save_player_file

    games = save_player_file(file).games
    if as_json:
        click.echo(json.dumps({"games": games}))
    else:
        click.echo(f"Saved in {file}. Keep it private: it has your keys to your clubs.")


@click.command("import", epilog=commandline.example("eightoff import my-games.eightoff"))
@_file_argument
@options.json_option
def import_games(file: Path, as_json: bool) -> None:
    """Add a file from `eightoff export` to what is on this computer."""
    from eightoff.client.moving.player_file import add_player_file

    arrival = add_player_file(file)
    if as_json:
        click.echo(json.dumps(arrival._asdict()))
        return
    click.echo(f"All that the file has is now here. New games: {arrival.games}.")
    if arrival.clubs_added:
        click.echo("A club that the other computer kept is now kept here. Give out its new link.")
    if arrival.clubs_left:
        click.echo("A club that both computers keep stays as it was here.")


COMMANDS = (export_games, import_games)
