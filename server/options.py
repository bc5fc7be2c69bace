"""How a server was asked to run."""

from dataclasses import dataclass, field
from pathlib import Path

from eightoff.server.limits import Limits


@dataclass(frozen=True)
class Options:
    bind: str
    port: int | None
    data: Path
    limits: Limits = field(default_factory=Limits)
    node: str = ""
    cert: Path | None = None
    key: Path | None = None
    behind_proxy: bool = False
    fsync: bool = False
    announce: bool = False
    exit_when_idle: float | None = None
