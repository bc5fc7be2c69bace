"""The `eightoff` command. Each subcommand imports what it needs late, to start quickly."""

import click

from eightoff.client.cli import bots, cards, moving, reviewing, solving, window
from eightoff.shared.system import commandline


@click.group(
    invoke_without_command=True,
    context_settings=commandline.HELP,
    epilog="\b\nExamples:\n  eightoff\n  eightoff play --deal 617\n  eightoff host --bots 2",
)
@commandline.version_option
@click.pass_context
def command(context: click.Context) -> None:
    """Eight Off solitaire: play offline, or race friends on the same deal.

    With no command, opens the menu.
    """
    if context.invoked_subcommand is None:
        window.menu()


for module in (window, bots, cards, solving, reviewing, moving):
    for subcommand in module.COMMANDS:
        command.add_command(subcommand)


def main() -> None:
    commandline.run(command, "eightoff")
