"""What is stored of the rooms and the club. On disk: add fields with defaults, and change none."""

from typing import NamedTuple

from msgspec import Struct, field

from eightoff.shared.club.ledger import Evening, Member
from eightoff.shared.protocol.messages import Said
from eightoff.shared.protocol.parts import MatchScore, Phase, RacerView, Settings
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.tournament.book import Book, Played
from eightoff.shared.tournament.values import Plan


class SeatRecord(Struct, frozen=True):
    """A seat, without its connection."""

    player: int
    name: str
    token_hash: bytes
    bot: bool
    ready: bool
    score: int
    watcher: bool = False
    handicap: Handicap = NO_HANDICAP
    asks_to_enter: bool = False
    colour: int | None = None
    device: str = ""


class RaceRecord(Struct, frozen=True):
    """A race, without its actions."""

    number: int
    deal: int
    settings: Settings
    starts_at: float  # on the server's clock, which runs on across restarts
    ends_at_ms: int | None
    outages: list[tuple[int, int]]
    racers: tuple[RacerView, ...]  # once the race is over, these are its results
    known_ms: dict[int, int] | None = None  # this and the next are `Outages`'s
    back_ms: dict[int, int] = {}
    stopped_ms: int | None = None  # when the rest of the cards were sent up, if they were


class Margin(Struct, frozen=True):
    """By how much a race was won."""

    winner: int
    runner_up: int
    ms: int
    handicaps: tuple[Handicap, Handicap]  # that those two had


class TournamentRecord(Struct, frozen=True):
    """A tournament's book, and where its evening stands."""

    book: Book
    running: Played | None
    key_hash: bytes
    start_with: int
    paused: bool
    announcement: str
    walk_ins: frozenset[int] = field(default=frozenset(), name="guests")


class RoomRecord(Struct, frozen=True, kw_only=True):
    """A room, written again whenever anything but a move changes it."""

    id: int
    code: str
    phase: Phase
    host: int | None
    next_player: int
    settings: Settings
    chosen_deal: int | None
    seats: tuple[SeatRecord, ...]
    chat: tuple[Said, ...]
    race: RaceRecord | None
    founder: str | None = None
    # The rest are its event's.
    rematch_asked: bool = False
    made_by_person: bool = False
    tournament: TournamentRecord | None = None
    match: MatchScore | None = None
    lopsided: tuple[Margin, ...] = ()


class ActionRecord(NamedTuple):
    """An action that was accepted."""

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
    """All that a room is restored from."""

    record: RoomRecord
    actions: list[ActionRecord]  # of its latest race
    files: dict[int, bytes]  # by race


class EveningRecord(Struct, frozen=True):
    """A page of the club's ledger, and what it takes to open or repeat that tournament."""

    id: int  # its room's
    evening: Evening
    code: str = ""  # that its room has, or last had
    closed: bool = False
    plan: Plan = Plan()
    settings: Settings = Settings()


class ClubRecord(Struct, frozen=True):
    """All of the club but its evenings."""

    id: str = ""  # this and the next are made when they are first needed
    secret: str = ""  # in the link to its pages
    members: tuple[Member, ...] = ()
    seasons: dict[str, int] = {}
    devices: dict[str, str] = {}  # the hash of each one's secret, and who last checked in on it
    last_member: int = 0
    last_evening: int = 0


class StoredClub(NamedTuple):
    """All that the club is restored from."""

    record: ClubRecord
    evenings: list[EveningRecord]
    unwritten: list[RoomRecord]  # tournaments from before there was a club
