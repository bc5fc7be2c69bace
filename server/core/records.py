"""What is stored of the rooms and the club. On disk: add fields with defaults, and change none."""

from hashlib import sha256
from typing import Literal, NamedTuple

from msgspec import Struct

from eightoff.shared.club.daily import ClubDay
from eightoff.shared.club.ledger import Evening, Member
from eightoff.shared.protocol.messages import Said
from eightoff.shared.protocol.parts import Phase, RacerView, Settings
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.tournament.values import Plan

OWN_CLUB = 1  # the number of the server's own, which its owner's key opens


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
    colour: int = 0
    device: str = ""
    new_device: bool = False
    came_at_seq: int | None = None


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
    absent: dict[int, int] = {}
    open_ended: bool = False
    action_bytes: int = 0  # that its actions take in the database


class EventRecord(Struct, frozen=True, tag_field="kind"):
    """What an event keeps of its own. Each has a subclass, with a tag."""

    @property
    def has_results(self) -> bool:
        """Which a club keeps once the room has closed."""
        return False

    @property
    def typed_texts(self) -> tuple[str, ...]:
        """In which someone's name could stand."""
        return ()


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
    earlier_hosts: tuple[int, ...] = ()
    altered: bool = False  # was not read as it was written, and the host is yet to be told
    club: int = 0  # whose room it is; the own club's older tournaments have none
    event: EventRecord

    @property
    def typed_texts(self) -> tuple[str, ...]:
        """In which a removed member's name has to be looked for."""
        texts = [seat.name for seat in self.seats]
        texts += (text for said in self.chat for text in (said.name, said.text))
        return tuple(dict.fromkeys(filter(None, [*texts, *self.event.typed_texts])))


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
    # So that no room need be opened to know whom it speaks of:
    other_names: tuple[tuple[int, str], ...] = ()  # the book's besides the entries', by player
    notes: tuple[str, ...] = ()  # the free text in the room's record, once that is put away
    club: int = OWN_CLUB


class DayRecord(NamedTuple):
    """A page of a club's daily ledger."""

    club: int
    day: ClubDay


class MovesRecord(NamedTuple):
    """Some members' moves in a daily race, each packed."""

    club: int
    date: str
    by_member: dict[int, bytes]


class Trust(Struct, frozen=True, array_like=True):
    """A device is known as a member."""

    device: str  # the hash of its secret
    member: int  # 0 until its entry is someone's
    room: int = 0  # with the player, the entry that earned it and that it follows
    player: int = 0


class Question(Struct, frozen=True, array_like=True):
    """For the organiser: is this person the other, whose name is alike?"""

    member: int
    other: int


class ClubKey(NamedTuple):
    """What one of a club's keys is for. That for "changes" only tells an open page of them."""

    opens: Literal["home", "organiser", "member", "changes"]
    member: int = 0


def hash_key(key: str) -> bytes:
    """A key is looked up by this, so the time taken tells nothing of how much was right."""
    return sha256(key.lower().encode(errors="replace")).digest()[:16]


def changes_token(secret: str) -> str:
    return sha256(f"changes {secret}".encode()).hexdigest()[:32]


class ClubRecord(Struct, frozen=True):
    """All of a club but its evenings and its days."""

    id: str = ""  # this and the next are made when they are first needed
    secret: str = ""  # in the link to its pages
    members: tuple[Member, ...] = ()
    seasons: dict[str, int] = {}
    last_member: int = 0
    last_evening: int = 0
    last_season: int = 0
    season_numbers: dict[str, int] = {}  # also of those that are empty now, and may come back
    trusted: tuple[Trust, ...] = ()
    keys: dict[int, str] = {}  # in the members' own links
    questions: tuple[Question, ...] = ()
    deals: tuple[int, ...] = ()  # of all its races, by which a window tells its copies of them
    number: int = OWN_CLUB  # on this server
    name: str = ""
    organiser_key: str = ""
    time_zone: str = ""  # none is the server's own
    earliest_date: str = ""  # the last that was shown, so that no day with a known deal comes back
    founder: str | None = None  # the address that it counts against; none for the owner's
    unused_since: str = ""  # a visitor's club has this date until someone plays or is entered
    doubted: tuple[Trust, ...] = ()  # devices that must say again who they are

    def keys_by_hash(self) -> dict[bytes, ClubKey]:
        keys = {key: ClubKey("member", member) for member, key in self.keys.items()}
        keys[self.organiser_key] = ClubKey("organiser")
        if self.secret:
            keys[changes_token(self.secret)] = ClubKey("changes")
            keys[self.secret] = ClubKey("home")
        return {hash_key(key): opens for key, opens in keys.items() if key}


class StoredClub(NamedTuple):
    """All that the club is restored from."""

    record: ClubRecord
    evenings: list[EveningRecord]
    damaged: tuple[int, ...] = ()  # the rooms whose pages were; the evenings have those made anew
