"""The subcommand that serves one tournament."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from math import inf
from pathlib import Path
from typing import Any, get_args, get_type_hints

import click
from click import IntRange
from msgspec.structs import replace

from eightoff.server.cli.clubs.season import season_name
from eightoff.server.cli.entrants import column_option, read_list, row_options
from eightoff.server.cli.exporting import check_exports, export_option, language_option
from eightoff.server.cli.folders import chosen_folder, club_option
from eightoff.server.cli.serving import serve, server_options
from eightoff.server.core.limits import Limits
from eightoff.server.runtime.options import TournamentOptions
from eightoff.shared import text
from eightoff.shared.club.ledger import BestEvenings
from eightoff.shared.protocol.messages import SHORTEST_RACE_SECONDS
from eightoff.shared.protocol.parts import TOURNAMENT_SETTINGS, Seconds, Settings
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.solver.grades import GRADES, Grade
from eightoff.shared.system.commandline import example
from eightoff.shared.tournament.formats.table import FORMATS, format_of
from eightoff.shared.tournament.values import LONGEST_TITLE, Plan

_AUTO_BREAK_SECONDS = 2
_PLAN_TYPES = get_type_hints(Plan, include_extras=True)


@dataclass(frozen=True)
class _TournamentFlags:
    """Those that a plain server does not have."""

    kind: str
    title: str
    rounds: int
    discards: int
    finalists: int
    in_turns: bool
    heat_size: int
    advancing: int
    qualifying: bool
    by_rating: bool
    club: str | None
    season: str
    best: int | None
    grade: Grade | None
    time_limit: int
    pause: int | None
    entrants: str | None
    column: str | None
    keep: tuple[str, ...]
    drop: tuple[str, ...]
    walk_ins: bool
    guests: bool
    approval: bool
    shared_devices: bool
    open_boards: bool
    players: int | None
    auto: bool
    exports: tuple[Path, ...]
    language: str
    new: bool


def _range_of(number_type: object) -> IntRange:
    """The one that the protocol gives it."""
    bounds = get_args(number_type)[1]
    return IntRange(bounds.ge, bounds.le)


def _plan_option(name: str, meaning: str) -> Callable[..., Any]:
    return click.option(
        f"--{name.replace('_', '-')}",
        type=_range_of(_PLAN_TYPES[name]),
        default=getattr(Plan(), name),
        show_default=True,
        help=meaning,
    )


@click.command(epilog=example("eightoff-server tournament --entrants club.xlsx --export out.csv"))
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
@click.option(
    "--best", type=_range_of(BestEvenings), metavar="N", help="Evenings that count; 0 is all."
)
@click.option("--grade", type=click.Choice(GRADES), help="Of the deals.  [default: any]")
@click.option(
    "--time-limit",
    type=_range_of(Seconds),
    default=TOURNAMENT_SETTINGS.time_limit,
    metavar="SECONDS",
    help=f"Of a round.  [default: {TOURNAMENT_SETTINGS.time_limit}]",
)
@click.option(
    "--break",
    "pause",
    type=_range_of(_PLAN_TYPES["break_seconds"]),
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
@server_options
def tournament(**flags: Any) -> None:
    """Serve one tournament, or carry on the one that is in the data.

    Prints the room's code, and a key with which `eightoff join INVITE --key KEY` takes control.
    With --season, a stored tournament that is finished is followed by a new one.
    """
    from eightoff.server.cli.clubs import club_data

    own = _TournamentFlags(**{one.name: flags.pop(one.name) for one in fields(_TournamentFlags)})
    names = read_list(own.entrants, own.column, own.keep, own.drop) if own.entrants else []
    season = own.season and season_name(own.season)
    _check(own, names)
    if names:
        click.echo(f"Entrants ({len(names)}): {text.listed(names)}", err=True)
    plan, settings = _plan(own), _settings(own)
    seats = Limits().changed(flags["limits"]).players_per_room
    if max(own.players or 0, len(names), 2) > seats:
        raise click.UsageError(f"That is more players than a room holds: players_per_room={seats}.")
    wanted = TournamentOptions(
        plan=plan,
        settings=settings,
        entrants=names,
        start_with=(own.players or len(names)) if own.auto else 0,
        exports=own.exports,
        language=own.language,
        afresh=own.new,
        season=season,
        best=own.best,
        club=club_data.number_of(chosen_folder(flags["data"]), own.club),
    )
    flags["announce"] = flags["announce"] is not False
    serve(**flags, tournament=wanted)


def _check(flags: _TournamentFlags, names: list[str]) -> None:
    if flags.players and not flags.auto:
        raise click.UsageError("--players needs --auto.")
    if flags.best is not None and not flags.season:
        raise click.UsageError("--best needs --season.")
    if flags.auto and flags.approval:
        raise click.UsageError("--approval needs an organiser, so it cannot go with --auto.")
    if flags.shared_devices and not flags.in_turns:
        raise click.UsageError("--shared-devices needs --in-turns.")
    if flags.in_turns and flags.qualifying:
        raise click.UsageError("--qualifying needs all on one deal, so it cannot be --in-turns.")
    if flags.auto and not (flags.players or len(names) >= 2):
        raise click.UsageError("--auto needs --players N, or a list of entrants.")
    check_exports(flags.exports)


def _plan(flags: _TournamentFlags) -> Plan:
    plan = Plan(
        title=text.clean(flags.title)[:LONGEST_TITLE],
        format=flags.kind,
        break_seconds=flags.pause or (_AUTO_BREAK_SECONDS if flags.auto else 0),
        rounds=flags.rounds,
        discards=flags.discards,
        finalists=flags.finalists,
        heat_size=flags.heat_size,
        advancing=flags.advancing,
        qualifying=flags.qualifying,
        by_rating=flags.by_rating,
        in_turns=flags.in_turns,
        walk_ins=flags.walk_ins,
        approval=flags.approval,
        guests=flags.guests,
        shared_devices=flags.shared_devices,
    )
    if plan.discards >= (format_of(plan).rounds_planned(plan) or inf):
        raise click.UsageError("--discards must be fewer than --rounds.")
    return plan


def _settings(flags: _TournamentFlags) -> Settings:
    if 0 < flags.time_limit < SHORTEST_RACE_SECONDS:
        raise RefusedError("time_limit_too_short", seconds=SHORTEST_RACE_SECONDS)
    return replace(
        TOURNAMENT_SETTINGS,
        time_limit=flags.time_limit,
        grade=flags.grade,
        open_boards=flags.open_boards,
    )
