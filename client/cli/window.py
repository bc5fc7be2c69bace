"""Subcommands that open the window."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from eightoff.client.bots.pacing import LEVELS, Level
from eightoff.client.cli import options
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol import links
from eightoff.shared.system import commandline

if TYPE_CHECKING:
    from eightoff.client.ui.app import App

name_option = click.option("--name", help="Your name in the room.  [default: the last one used]")


@contextmanager
def open_window() -> Iterator["App"]:
    """To be set up inside the `with`. It runs at the end of that, until it is closed."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise click.UsageError(
            "The package pygame has overwritten pygame-ce. Run: pip uninstall pygame && "
            "pip install --force-reinstall pygame-ce"
        )
    from eightoff.client.storage.profile import Profile
    from eightoff.client.ui.app import App
    from eightoff.client.ui.recovery import report_fatal_error
    from eightoff.shared.system.folders import data_folder

    try:
        yield (app := App(Profile(data_folder())))
        app.run()
    except (EightOffError, click.ClickException):
        raise
    except Exception as error:
        report_fatal_error(error)
        sys.exit(1)


def menu() -> None:
    with open_window():
        pass


@commandline.command(
    "eightoff play --deal 617 --cells 6",
    "eightoff play --bot casual --bot strong",
    "eightoff play --ghost bo.eightoff",
)
@options.deal_option
@options.board_option
@click.option("--ghost", metavar="RACE_FILE", help="Race the players of a race file, on its deal.")
@click.option("--bot", "levels", type=click.Choice(LEVELS), multiple=True, help="Race a bot.")
@options.rules_options
def play(
    number: int | None,
    board: str | None,
    ghost: str | None,
    levels: tuple[Level, ...],
    rules: Rules,
) -> None:
    """Play offline. With no deal or board: your game in progress, or a random winnable deal."""
    from eightoff.client.bots.opponents import MOST_RIVALS
    from eightoff.shared.system.race_reading import read_race

    if ghost and (number or board or rules != STANDARD):
        raise click.UsageError("A ghost brings its own deal and rules.")
    if len(levels) > MOST_RIVALS:
        raise click.UsageError(f"There can be at most {MOST_RIVALS} bots.")
    recording = read_race(ghost) if ghost else None
    position = None if number is None and board is None else options.opening(number, board, rules)
    with open_window() as app:
        dealer = replace(app.go.dealer, bots=levels)
        saved = None if position or levels else app.profile.game_in_progress()
        if recording:
            dealer.ghosts(recording)
        elif position:
            dealer.position(position, number)
        elif saved and rules in (STANDARD, saved.game.start.rules):
            app.go.play(saved)
        else:
            dealer.random(rules, app.profile.preferences.grade)


@commandline.command("eightoff host --name Ann --bots 2")
@click.option("--bots", type=click.IntRange(0, 255), default=0, metavar="N", help="Add bots.")
@name_option
@click.option("--public-url", metavar="URL", help="The address of your tunnel, for the invite.")
def host(bots: int, name: str | None, public_url: str | None) -> None:
    """Start a server on this computer, and open its lobby."""
    url = links.public_url(public_url) if public_url else ""
    with open_window() as app:
        form = app.go.host(name, bots, url)
        form.elsewhere = False
        form.submit()


@commandline.command("eightoff join http://192.168.1.20:8808/KMQRW/play --name Bo")
@click.argument("invite", nargs=-1, required=True, metavar="INVITE")
@name_option
@click.option(
    "--key", default="", help="Take control of a tournament, with the key that it printed."
)
@click.option("--watch", is_flag=True, help="Come to watch, and not to race.")
def join(invite: tuple[str, ...], name: str | None, key: str, watch: bool) -> None:
    """Join the room or the club that a link leads to, or open a challenge."""
    from eightoff.client.network.club_links import club_link_in
    from eightoff.client.network.invites import parse_invite
    from eightoff.shared.formats.challenges import has_challenge

    typed = " ".join(invite)
    if not (club_link_in(typed) or has_challenge(typed)):
        parse_invite(typed)  # before a window is opened for nothing
    with open_window() as app:
        if has_challenge(typed):
            app.go.open_challenge(typed)
        else:
            app.go.join(name, typed, key, watch).submit()


@click.command("open", epilog=commandline.example("eightoff open bo.eightoff"))
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
def open_file(file: Path | None) -> None:
    """Open a race, a challenge or a player's file in the window, as a double click does."""
    with open_window() as app:
        if file:
            app.go.open_file(file)


COMMANDS = (play, host, join, open_file)
