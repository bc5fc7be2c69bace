"""Which server's data a command is about."""

from pathlib import Path

import click

from eightoff.shared.system.folders import old_server_folder, server_folder

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The server's folder.  [default: the one that the window uses too]",
)
club_option = click.option(
    "--club", metavar="NAME", help="Which club, by its name or id.  [default: the server's own]"
)
# Up to 0.2.0 it chose the window's folder, which is now the default.
hosted_option = click.option("--hosted", is_flag=True, hidden=True, expose_value=False)


def chosen_folder(data: Path | None) -> Path:
    """The default one first takes in what the window has had in a folder of its own."""
    usual, old = server_folder(), old_server_folder()
    if data and data.resolve() not in (usual.resolve(), old.resolve()):
        return data
    if old.is_dir():
        from eightoff.server.runtime.admin.old_folder import migrate_old_folder

        if done := migrate_old_folder(old, usual):
            click.echo(done, err=True)
    return usual
