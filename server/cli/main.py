"""The `eightoff-server` command."""

from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any, get_args, get_type_hints

import click
from click import IntRange

from eightoff.server.cli.backup import backup, restore
from eightoff.server.cli.club import club
from eightoff.server.cli.entrants import column_option, entrants, read_list, row_options
from eightoff.server.cli.exporting import check_exports, export_option, language_option
from eightoff.server.cli.folders import chosen_folder, club_option
from eightoff.server.cli.hosting_key import read_hosting_key
from eightoff.server.cli.log import start_the_log
from eightoff.server.cli.season import season_command, season_name
from eightoff.server.cli.storage import storage
from eightoff.server.core.limits import MEANINGS, Limits
from eightoff.server.runtime.options import Options, TournamentOptions
from eightoff.shared import text
from eightoff.shared.protocol.links import public_url
from eightoff.shared.protocol.messages import SHORTEST_RACE_SECONDS
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.solver.grades import GRADES
from eightoff.shared.system import commandline
from eightoff.shared.system.commandline import example
from eightoff.shared.tournament.formats.table import FORMATS, format_of
from eightoff.shared.tournament.values import LONGEST_TITLE, Plan

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_LIMITS = (
    f"  {f'{name}={getattr(Limits(), name)}':30}{meaning}" for name, meaning in MEANINGS.items()
)
_EXAMPLE = example("eightoff-server --port 8808 --data races --limit players_per_room=32")
_EPILOG = "\n".join(["\b\nLimits, with their defaults:", *_LIMITS, "", _EXAMPLE])


_SERVER_OPTIONS = (
    click.option(
        "--bind",
        metavar="ADDRESS",
        envvar="EIGHTOFF_BIND",
        default="0.0.0.0",
        help="Listen here; :: is IPv4 and IPv6.  [default: EIGHTOFF_BIND, or all IPv4 addresses]",
    ),
    click.option(
        "--port",
        type=IntRange(0, 65535),
        metavar="N",
        help="Listen on this port; 0 picks a free one.  [default: as last time, or 8808]",
    ),
    click.option(
        "--data",
        type=click.Path(path_type=Path, readable=False),
        metavar="DIR",
        help="Keep rooms and races here.  [default: the folder that the window uses too]",
    ),
    click.option(
        "--announce/--no-announce",
        default=None,
        help="List the rooms in Join on the local network.",
    ),
    click.option("--cert", type=_FILE, help="Serve wss:// with this PEM certificate chain."),
    click.option("--key", type=_FILE, help="The certificate's key, if it is in another file."),
    click.option("--node", default="", metavar="LETTER", help="Begin room codes with this letter."),
    click.option("--behind-proxy", is_flag=True, help="Take addresses from X-Forwarded-For."),
    click.option(
        "--public-url",
        metavar="URL",
        help="The address that invites and QR codes carry, of a tunnel or proxy on this computer.",
    ),
    click.option(
        "--funnel",
        is_flag=True,
        help="Get a lasting https:// address from Tailscale, for as long as the server runs.",
    ),
    click.option(
        "--personal",
        is_flag=True,
        help="As a window starts it: outsiders can join its rooms, and do nothing else.",
    ),
    click.option(
        "--hosting-key-file",
        type=_FILE,
        help="Make rooms only for those who know the key in this file. Joining needs none.",
    ),
    click.option("--fsync", is_flag=True, help="Wait for the disk before each acknowledgement."),
    click.option("--limit", "limits", multiple=True, metavar="NAME=VALUE", help="Change a limit."),
    click.option(
        "--exit-when-idle",
        type=click.FloatRange(min=0),
        metavar="SECONDS",
        help="Stop when there has been no room for this long.",
    ),
)
_AUTO_BREAK_SECONDS = 2
_PLAN_FLAGS = (
    *("rounds", "discards", "finalists", "heat_size", "advancing", "qualifying", "by_rating"),
    *("in_turns", "walk_ins", "approval", "guests", "shared_devices"),
)


def _server_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_SERVER_OPTIONS):
        command = option(command)
    return command


def _plan_option(name: str, meaning: str) -> Callable[..., Any]:
    """A number of the plan's, with the default and the range that the protocol gives it."""
    bounds = get_args(get_type_hints(Plan, include_extras=True)[name])[1]
    return click.option(
        f"--{name.replace('_', '-')}",
        type=IntRange(bounds.ge, bounds.le),
        default=getattr(Plan(), name),
        show_default=True,
        help=meaning,
    )


@click.group(invoke_without_command=True, context_settings=commandline.HELP, epilog=_EPILOG)
@_server_options
@commandline.version_option
@click.pass_context
def command(context: click.Context, /, **flags: Any) -> None:
    """Serve Eight Off races. Once listening, prints the address for players to join."""
    if context.invoked_subcommand is None:
        _serve(**flags)
    else:  # the flags may come before the subcommand as well as after it
        given = {name: value for name, value in flags.items() if value is not None}
        subcommands = "tournament", "club", "season", "backup", "restore", "storage"
        context.default_map = dict.fromkeys(subcommands, given)


@command.command(epilog=example("eightoff-server tournament --entrants club.xlsx --export out.csv"))
@click.option("--format", "kind", type=click.Choice(list(FORMATS)), default=Plan().format)
@click.option("--title", default="", help="Shown on the big screen.")
@_plan_option("rounds", "Of a series.")
@_plan_option("discards", "Worst rounds discarded.")
@_plan_option("finalists", "Of series-final.")
@click.option("--in-turns", is_flag=True, help="Race one heat at a time, on shared devices.")
@_plan_option("heat_size", "Most in a heat.")
@_plan_option("advancing", "From a heat.")
@click.option("--qualifying", is_flag=True, help="Seed a knockout by a race, not by the list.")
@click.option("--by-rating", is_flag=True, help="Seed a knockout by the members' ratings.")
@club_option
@click.option("--season", default="", metavar="NAME", help="Count the evening towards this season.")
@click.option("--best", type=IntRange(0, 1000), metavar="N", help="Evenings that count; 0 is all.")
@click.option("--grade", type=click.Choice(GRADES), help="Of the deals.  [default: any]")
@click.option(
    "--time-limit",
    type=IntRange(0, 86400),
    default=1200,
    metavar="SECONDS",
    help="Of a round.  [default: 1200]",
)
@click.option(
    "--break",
    "pause",
    type=IntRange(0, 3600),
    metavar="SECONDS",
    help="Start rounds on a timer.  [default: by hand, or 2 with --auto]",
)
@click.option("--entrants", metavar="FILE", help="A list of names: text, CSV, .xlsx, .xls or .ods.")
@column_option
@row_options
@click.option("--walk-ins/--no-walk-ins", default=True, help="Let in people who are not listed.")
@click.option("--guests", is_flag=True, help="Those who walk in do not become members.")
@click.option("--approval", is_flag=True, help="The organiser lets each unknown device in.")
@click.option(
    "--shared-devices", is_flag=True, help="In turns, a known device may check in as anyone."
)
@click.option("--open-boards", is_flag=True, help="Let those who are not in a round watch it.")
@click.option("--players", type=IntRange(2), metavar="N", help="With --auto: how many to wait for.")
@click.option("--auto", is_flag=True, help="Start, run, export and exit with no organiser.")
@export_option(
    help="Write the final standings (.csv, .json or .html), and the races in a folder beside them."
)
@language_option
@click.option("--new", is_flag=True, help="Close a stored tournament instead of carrying it on.")
@_server_options
def tournament(**flags: Any) -> None:
    """Serve one tournament, or carry on the one that is in the data.

    Prints the room's code, and a key with which `eightoff join INVITE --key KEY` takes control.
    With --season, a stored tournament that is finished is followed by a new one.
    """
    from eightoff.server.cli import club_data

    take = flags.pop
    listed, column, auto, players = take("entrants"), take("column"), take("auto"), take("players")
    keep, drop = take("keep"), take("drop")
    names = read_list(listed, column, keep, drop) if listed else []
    if players and not auto:
        raise click.UsageError("--players needs --auto.")
    season, best = (given := take("season")) and season_name(given), take("best")
    if best is not None and not season:
        raise click.UsageError("--best needs --season.")
    if auto and flags["approval"]:
        raise click.UsageError("--approval needs an organiser, so it cannot go with --auto.")
    if flags["shared_devices"] and not flags["in_turns"]:
        raise click.UsageError("--shared-devices needs --in-turns.")
    if flags["in_turns"] and flags["qualifying"]:
        raise click.UsageError("--qualifying needs all on one deal, so it cannot be --in-turns.")
    if auto and not (players or len(names) >= 2):
        raise click.UsageError("--auto needs --players N, or a list of entrants.")
    check_exports(flags["exports"])
    if names:
        click.echo(f"Entrants ({len(names)}): {text.listed(names)}", err=True)
    plan = Plan(
        text.clean(take("title"))[:LONGEST_TITLE],
        take("kind"),
        break_seconds=take("pause") or (_AUTO_BREAK_SECONDS if auto else 0),
        **{name: take(name) for name in _PLAN_FLAGS},
    )
    if plan.discards >= (format_of(plan).rounds_planned(plan) or inf):
        raise click.UsageError("--discards must be fewer than --rounds.")
    if 0 < flags["time_limit"] < SHORTEST_RACE_SECONDS:
        raise RefusedError("time_limit_too_short", seconds=SHORTEST_RACE_SECONDS)
    if max(players or 0, len(names), 2) > (
        seats := Limits().changed(flags["limits"]).players_per_room
    ):
        raise click.UsageError(f"That is more players than a room holds: players_per_room={seats}.")
    chosen = {name: take(name) for name in ("time_limit", "grade", "open_boards")}
    settings = Settings(grace=300, **chosen)
    wanted = TournamentOptions(
        plan=plan,
        settings=settings,
        entrants=names,
        start_with=(players or len(names)) if auto else 0,
        exports=take("exports"),
        language=take("language"),
        afresh=take("new"),
        season=season,
        best=best,
        club=club_data.number_of(chosen_folder(flags["data"]), take("club")),
    )
    flags["announce"] = flags["announce"] is not False
    _serve(**flags, tournament=wanted)


def _serve(bind: str, data: Path | None, node: str, limits: tuple[str, ...], **others: Any) -> None:
    from eightoff.server.runtime.running import run_server

    if node and not (len(node) == 1 and node.isascii() and node.isalpha()):
        raise click.UsageError("--node takes one letter, from A to Z.")
    if others["key"] and not others["cert"]:
        raise click.UsageError("--key needs --cert.")
    if others["funnel"] and others["public_url"]:
        raise click.UsageError("--funnel finds its own address, so it cannot go with --public-url.")
    start_the_log()
    others["public_url"] = public_url(typed) if (typed := others["public_url"]) else ""
    if key_file := others.pop("hosting_key_file"):
        others["hosting_key"] = read_hosting_key(key_file)
    others["announce"] = bool(others["announce"])
    options = Options(
        bind.strip("[] "),
        data=chosen_folder(data),
        limits=Limits().changed(limits),
        node=node.upper(),
        **others,
    )
    run_server(options)


command.add_command(club)
command.add_command(entrants)
command.add_command(season_command)
command.add_command(backup)
command.add_command(restore)
command.add_command(storage)


def main() -> None:
    commandline.run(command, "eightoff-server")
