"""What is stored of a room. These are on disk: add fields with defaults, and change none."""

from typing import NamedTuple

from msgspec import Struct

from eightoff.shared.protocol.messages import Phase, RacerView, Said, Settings
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.tournament.book import Book, Played


class SeatRecord(Struct, frozen=True):
    player: int
    name: str
    token_hash: bytes
    bot: bool
    ready: bool
    score: int
    watcher: bool = False
    handicap: Handicap = NO_HANDICAP


class RaceRecord(Struct, frozen=True):
    number: int
    deal: int
    settings: Settings
    starts_at: float  # on the server's clock, which runs on across restarts
    ends_at_ms: int | None
    outages: list[tuple[int, int]]
    racers: tuple[RacerView, ...]  # once the race is over, these are its results


class TournamentRecord(Struct, frozen=True):
    book: Book
    running: Played | None
    key_hash: bytes
    start_with: int
    paused: bool
    announcement: str


class RoomRecord(Struct, frozen=True):
    id: int  # a code may be used again once its room has closed; this is not
    code: str
    phase: Phase
    host: int | None
    next_player: int
    settings: Settings
    chosen_deal: int | None
    rematch_asked: bool
    made_by_person: bool
    seats: tuple[SeatRecord, ...]
    chat: tuple[Said, ...]
    race: RaceRecord | None
    tournament: TournamentRecord | None = None


class ActionRecord(NamedTuple):
    room: int
    race: int
    player: int
    seq: int
    time_ms: int
    action: str


class FileRecord(NamedTuple):
    """The race file of a race that is over."""

    room: int
    race: int
    data: bytes


class StoredRoom(NamedTuple):
    record: RoomRecord
    actions: list[ActionRecord]  # of its latest race
    files: dict[int, bytes]  # by race
