"""What the hub asks the outside world to do."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from eightoff.server.core.action_log import ActionLog, race_file
from eightoff.server.core.records import (
    ActionRecord,
    ClubRecord,
    DayRecord,
    EveningRecord,
    FileRecord,
    MovesRecord,
    RoomRecord,
)
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.rules import Rules
from eightoff.shared.formats.racefiles import NamedRacer, with_names
from eightoff.shared.protocol.messages import Report
from eightoff.shared.race.recording import Recording
from eightoff.shared.solver.grades import Grade

ConnectionId = int


class Send(Struct, frozen=True, gc=False):
    """Send one message to some connections, in the codec of each."""

    to: Sequence[ConnectionId]
    report: Report
    update: bool = False  # a slow reader may be spared it, if `Hub.caught_up` follows


class Close(NamedTuple):
    """Close a connection, after what was sent to it."""

    connection: ConnectionId


class FindDeal(NamedTuple):
    """Find a random winnable deal. `Hub.solved` takes its number, or `None`."""

    room: str
    rules: Rules
    grade: Grade | None


class FindWarmUp(NamedTuple):
    """Find a winnable opening that has no number. `Hub.solved` takes it, or `None`."""

    room: str
    rules: Rules


class CheckDeal(NamedTuple):
    """Solve the deal that a host chose. `Hub.solved` takes the verdict."""

    room: str
    number: int
    rules: Rules


class Judge(NamedTuple):
    """Solve the boards that are being watched. `Hub.solved` takes each player's verdict."""

    room: str
    race: int
    boards: dict[int, tuple[str, Rules]]  # by player


class PrepareLesson(NamedTuple):
    """Find what a player can learn from a game. `Hub.solved` takes the `GameLesson`, or `None`."""

    room: str
    race: int
    player: int
    game: Game


class PackRace(NamedTuple):
    """Make the file of a race that is too long to do at once. `Hub.solved` takes it."""

    room: str
    over: bool
    outline: Recording  # without its actions
    logs: list[ActionLog]  # one for each of its players

    def run(self) -> bytes:
        return race_file(self.outline, self.logs)


class NameRace(NamedTuple):
    """Fill the names into a race file that is too long to do at once. `Hub.solved` takes it."""

    room: str
    race: int
    file: bytes | PackRace  # the second, if it is still being made
    names: tuple[NamedRacer, ...]  # none if the file has them
    title: str

    def run(self) -> bytes:
        data = self.file if isinstance(self.file, bytes) else self.file.run()
        return with_names(data, self.names, self.title) if self.names else data


class ComputeTally(NamedTuple):
    """Work out a club's tables and ratings. `Hub.solved` takes the tally."""

    club: int
    ledger: bytes  # packed


class LookBack(NamedTuple):
    """Work out a club's earlier months and a member's record. `Hub.solved` takes the `Past`."""

    club: int
    asker: ConnectionId
    member: int
    this_month: str
    merged: dict[int, int]
    stored: list[tuple[str, bytes]]  # this and the next are as `Days` gives them
    in_memory: bytes


class DropJobs(NamedTuple):
    """Nobody waits for this room's jobs any more."""

    room: str


class PutAway(NamedTuple):
    """Keep a room on disk only, until someone asks for its code."""

    record: RoomRecord
    closed: bool = False  # then it gives up its code, and only the club can ask for it


class SetAside(NamedTuple):
    """Keep a damaged room's record where it is not read again."""

    id: int
    problem: str


class SetActionsAside(NamedTuple):
    """Keep a race's stored actions where they are not read again, and go on with these."""

    room: int
    race: int
    sound: list[ActionRecord]


class CloseRoom(NamedTuple):
    """Forget a room's record."""

    id: int
    with_races: bool = False  # which are otherwise kept for a while


class DropEvening(NamedTuple):
    """Forget a page of the ledger."""

    id: int


class DropClub(NamedTuple):
    """Forget a club, and the rooms of its evenings."""

    number: int
    rooms: tuple[int, ...]
    codes: tuple[str, ...]  # of those that are put away


class CountAgainst(NamedTuple):
    """A restored club's pages count against its founder, for as long as the club is there."""

    club: int
    founder: str | None
    size: int


class Erase(NamedTuple):
    """Leave no copy of what these rooms' records and the club's once said."""

    rooms: tuple[int, ...]
    names: tuple[str, ...] = ()  # a damaged record of the club's that has one of them goes too
    club: int = 0
    at_once: bool = True  # which holds up the races, so a visitor's waits for a checkpoint


class Log(NamedTuple):
    """Never with a name, chat or a token in it."""

    text: str


ClubChange = (
    ClubRecord | EveningRecord | DayRecord | MovesRecord | DropEvening | DropClub | CountAgainst
)
RoomJob = FindDeal | FindWarmUp | CheckDeal | Judge | PrepareLesson | PackRace | NameRace
Job = RoomJob | ComputeTally | LookBack
# To be stored, and committed before any `Send` that came with it is carried out.
Damage = SetAside | SetActionsAside
Change = ActionRecord | RoomRecord | FileRecord | PutAway | Damage | CloseRoom | ClubChange | Erase
Effect = Send | Close | Job | DropJobs | Change | Log
