"""How a server was asked to run."""

from dataclasses import dataclass, field
from pathlib import Path

from eightoff.server.core.limits import Limits
from eightoff.server.core.records import OWN_CLUB
from eightoff.shared.protocol.parts import Settings
from eightoff.shared.tournament.values import Plan


@dataclass(frozen=True)
class TournamentOptions:
    """The tournament that the command line asked for."""

    plan: Plan
    settings: Settings
    entrants: list[str]
    start_with: int  # runs by itself once so many are in, and exits; 0 waits for an organiser
    exports: tuple[Path, ...]
    language: str
    afresh: bool  # even if the data has one that could be carried on
    season: str = ""  # that it is to count towards
    best: int | None = None  # of that season's evenings, if that is to be set
    club: int = OWN_CLUB


@dataclass(frozen=True)
class Options:
    """A server's flags."""

    bind: str
    port: int | None
    data: Path
    limits: Limits = field(default_factory=Limits)
    node: str = ""
    cert: Path | None = None
    key: Path | None = None
    behind_proxy: bool = False
    public_url: str = ""
    funnel: bool = False
    personal: bool = False
    hosting_key: str = field(default="", repr=False)
    fsync: bool = False
    announce: bool = False
    exit_when_idle: float | None = None
    tournament: TournamentOptions | None = None
