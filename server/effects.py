"""What the hub asks the outside world to do."""

from collections.abc import Sequence
from typing import NamedTuple

from eightoff.shared.rules import Rules
from eightoff.shared.solver import Grade

ConnectionId = int


class Send(NamedTuple):
    to: Sequence[ConnectionId]
    frame: bytes


class Close(NamedTuple):
    connection: ConnectionId


class FindDeal(NamedTuple):
    """Find a random winnable deal, and answer with `Hub.deal_found`."""

    room: str
    rules: Rules
    grade: Grade | None


class CheckDeal(NamedTuple):
    """Solve the deal that a host chose, and answer with `Hub.deal_checked`."""

    room: str
    number: int
    rules: Rules


Effect = Send | Close | FindDeal | CheckDeal
