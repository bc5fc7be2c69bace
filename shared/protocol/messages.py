"""The messages between client and server. `docs/technical/protocol.md` describes each one."""

from typing import Annotated, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from eightoff.shared.engine.deals import DealNumber
from eightoff.shared.engine.rules import MAX_CELLS, MIN_CELLS, Build, Empty, Rules
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.parts import (
    CostlyMoveView,
    DealCheck,
    GameView,
    MatchScore,
    Phase,
    RaceTime,
    RaceView,
    SeatView,
    Seconds,
    Settings,
    SetupView,
    Suggestion,
)
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import MAX_DELAY, Handicap
from eightoff.shared.race.headway import Headway
from eightoff.shared.race.ranking import Ranking
from eightoff.shared.race.standings import Count, Standing
from eightoff.shared.solver.grades import Grade
from eightoff.shared.solver.solving import Verdict
from eightoff.shared.text import LONGEST_CHAT
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.summary import Summary, summary_of
from eightoff.shared.tournament.values import Correction, Plan, Round, Tournament

VERSION = 1  # of the protocol page, which a program may rely on
# Of all that our own client counts on being told. Raise it when a release changes any of that.
EDITION = 1
DEFAULT_PORT = 8808
COUNTDOWN_SECONDS = 3
LONGEST_HOSTING_KEY = 128
SHORTEST_RACE_SECONDS = 3  # in which at least a program can play
MOST_WATCHED = 16  # boards at once, for one watcher
MOST_WINS = 20  # that a match can be played to
GIVE_UP, PLAY_ON = RACE_ACTIONS = "give_up", "play_on"  # they are the race's, and not the game's
Token = Annotated[str, Meta(min_length=16, max_length=128)]
Secret = Annotated[str, Meta(max_length=128)]
HostingKey = Annotated[str, Meta(max_length=LONGEST_HOSTING_KEY)]


class Message(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """One frame on the wire."""


M = TypeVar("M", bound=Message)


class Request(Message, frozen=True, forbid_unknown_fields=True):
    """From a client. An unknown field is refused, as it asks for something that is not done."""


class Hello(Request, frozen=True, tag="hello"):
    """The first message, which asks for a seat."""

    version: int
    name: str
    # The client makes up the token, so that a hello whose answer was lost can be sent again.
    token: Token
    resume: bool = False  # only the seat that the token has, never a new one
    any_name: bool = False  # number the name if it is taken
    bot: bool = False
    private: bool = False  # of a new room
    tournament: bool = False  # of a new room
    key: str = ""  # makes this player the organiser of a tournament that a command started
    watcher: bool = False  # comes to watch, and not to race
    is_not: tuple[str, ...] = ()  # listed names that the player was asked about, and said no to
    owner_key: str = ""  # the server's, or a club's organiser's, whose tournament it is to be
    device: Secret = ""  # by which a club knows it again
    member_key: Secret = ""  # from a member's own link
    leaving: bool = False  # is back only to send its last moves and a `Leave`
    edition: Count = 0  # if given, a server of any other turns it away
    hosting_key: HostingKey = ""  # for a new room
    keep_open: bool = False  # a new room waits for its first race, though its maker is away


class CheckInQuery(Request, frozen=True, tag="knock"):
    """The first and only message of one who asks who is expected, before saying hello."""

    name: str = ""  # that was last used on this device
    typed: str = ""  # so far, to find a member who is not on the list


class Ready(Request, frozen=True, tag="ready"):
    """Sets the lobby's ready mark."""

    ready: bool = True


class Say(Request, frozen=True, tag="say"):
    """A line of chat."""

    text: str


class Configure(Request, frozen=True, tag="configure"):
    """Changes the settings that it names, and no others."""

    deal: DealNumber | UnsetType | None = UNSET  # None is a random winnable deal
    rules: Rules | UnsetType = UNSET
    undo: bool | UnsetType = UNSET
    time_limit: Seconds | UnsetType = UNSET
    grace: Seconds | UnsetType = UNSET
    grade: Grade | UnsetType | None = UNSET
    private: bool | UnsetType = UNSET
    open_boards: bool | UnsetType = UNSET
    # One of the rules, so that two quick changes do not undo each other.
    cells: Annotated[int, Meta(ge=MIN_CELLS, le=MAX_CELLS)] | UnsetType = UNSET
    empty: Empty | UnsetType = UNSET
    build: Build | UnsetType = UNSET


class SetHandicap(Request, frozen=True, tag="set_handicap"):
    """The host gives a player a handicap."""

    player: Count
    handicap: Handicap
    only: Literal["cells", "delay"] | None = None  # the other part stays as it is


class SetDelays(Request, frozen=True, tag="set_delays"):
    """The host gives many players their late starts at once."""

    delays: tuple[tuple[Count, Annotated[int, Meta(ge=0, le=MAX_DELAY)]], ...]  # player, seconds


class SetMatch(Request, frozen=True, tag="set_match"):
    """The host makes the races a match, or with 0 single races again."""

    first_to: Annotated[int, Meta(ge=0, le=MOST_WINS)]


class SetWatcher(Request, frozen=True, tag="set_watcher"):
    """Sits the races out, or comes back into them."""

    watcher: bool = True  # false comes back into the races


class Watch(Request, frozen=True, tag="watch"):
    """Replaces the players whose boards are followed, until the race is over."""

    race: Count
    players: Annotated[tuple[Count, ...], Meta(max_length=MOST_WATCHED)]


class Fetch(Request, frozen=True, tag="fetch"):
    """Asks for a race file."""

    race: Count


class AskLesson(Request, frozen=True, tag="ask_lesson"):
    """Asks what there is to learn from one's own game, in a race that is over."""

    race: Count


class AskWarmUp(Request, frozen=True, tag="ask_warm_up"):
    """Asks for a deal to play while waiting."""


class Start(Request, frozen=True, tag="start"):
    """The host starts the next race."""


class EndRace(Request, frozen=True, tag="end_race"):
    """The host ends the race that is on."""

    race: Count


class PreviewEnd(Request, frozen=True, tag="preview_end"):
    """The host asks what would come of ending the race now. Changes nothing."""

    race: Count


class Remove(Request, frozen=True, tag="remove"):
    """The host sends a player away."""

    player: Count


class Rematch(Request, frozen=True, tag="rematch"):
    """Ready for another race, which starts when all are."""

    race: Count  # the race that has just been played


class Act(Request, frozen=True, tag="act"):
    """A play, an undo, a redo, a restart, giving up or taking that back."""

    race: Count
    seq: Annotated[int, Meta(ge=1, le=2**53)]
    action: str
    at_ms: RaceTime | None = None  # the client's race clock, believed only of an outage


class Leave(Request, frozen=True, tag="leave"):
    """The player is going."""

    keep_seat: bool = False  # the window is closing, and the player may be back
    wrong_name: bool = False  # the player is not the one whom the seat is for


class OpenUp(Request, frozen=True, tag="open_up"):
    """The owner of a personal server chooses how it is reached from outside its network."""

    owner_key: str
    way: Literal["home", "router", "funnel", "address"]
    url: str = ""  # of a tunnel or a proxy, for the way "address"


class Order(Request, frozen=True):
    """From a tournament's organiser."""


class SetPlan(Order, frozen=True, tag="set_plan"):
    """Replaces the tournament's plan."""

    plan: Plan

    def __post_init__(self) -> None:
        format_of(self.plan)  # refuses one that is not in the table


class Enter(Order, frozen=True, tag="enter"):
    """Adds entrants, whose names then claim their seats; or says yes to those who wait."""

    names: tuple[str, ...]
    as_list: bool = False  # says yes to nobody, whoever is waiting under these names


class PlayAs(Order, frozen=True, tag="play_as"):
    """The organiser plays too, under a name that is listed and free or under a new one."""

    name: str


class PreviewEntry(Order, frozen=True, tag="preview_entry"):
    """Asks what the next draw would be with these entered too. Changes nothing."""

    names: tuple[str, ...]


class Correct(Order, frozen=True, tag="correct"):
    """Adds a correction to the book."""

    correction: Correction
    confirmed: bool = False  # even if rounds that were played then no longer count
    same_person: bool = False  # a rename is of the member, and not of whom the entry is


class Uncorrect(Order, frozen=True, tag="uncorrect"):
    """Undoes a correction."""

    index: Count
    confirmed: bool = False


class FreeSeat(Order, frozen=True, tag="free_seat"):
    """Lets an entrant join from another computer."""

    player: Count


class SetEntrant(Order, frozen=True, tag="set_entrant"):
    """Replaces an entrant's class, and whether they are a guest."""

    player: Count
    class_name: str = ""
    guest: bool = False


class Announce(Order, frozen=True, tag="announce"):
    """Replaces the announcement."""

    text: str


class Direct(Order, frozen=True, tag="direct"):
    """Steers the evening."""

    what: Literal["pause", "resume", "extend", "close", "repeat", "drop_absent"]


class Report(Message, frozen=True):
    """From a server. Unknown fields are skipped, so that a newer server can add some."""


class Said(Report, frozen=True, tag="said"):
    """A line of chat, and who said it."""

    player: Count
    name: str
    text: str


class Welcome(Report, frozen=True, tag="welcome"):
    """The answer to a hello that got a seat."""

    version: int
    code: str
    player: Count
    chat: tuple[Said, ...]
    offers: tuple[str, ...] = ()  # for programs, which the protocol page tells to look here
    chat_length: Count = LONGEST_CHAT


class CheckInList(Report, frozen=True, tag="door"):
    """The answer to a `CheckInQuery`. It is empty unless the room is a tournament's."""

    title: str = ""
    names: tuple[str, ...] = ()  # of the entrants who are not here yet
    due: Count = 0  # so many of the first are in the next heat of a round in turns
    you: str = ""  # which of them the query's name leads to
    club: str = ""  # tells clubs apart, so that a device can have a secret for each
    alike: tuple[str, ...] = ()  # the members, listed or not, whom the typed name may mean


class PublicAddress(Report, frozen=True, tag="reach"):
    """How the server is reached from outside its network."""

    way: str = "home"  # as in `OpenUp`
    url: str = ""  # that invites carry; none unless it is believed to work
    problem: str = ""  # with the router or the funnel, as the protocol's page lists them

    @property
    def asking(self) -> bool:
        return self.way in ("router", "funnel") and not (self.url or self.problem)

    @property
    def tunnelled(self) -> bool:
        return self.way in ("funnel", "address")


class Beat(Report, frozen=True, tag="beat"):
    """Goes with each ping on a JSON connection, since a browser shows a page no pings."""


class RoomView(Report, frozen=True, tag="room"):
    """The whole room, which replaces what was known of it."""

    phase: Phase
    host: Count | None
    settings: Settings
    deal_check: DealCheck
    seats: tuple[SeatView, ...]
    race: RaceView | None
    match: MatchScore | None = None
    suggestion: Suggestion | None = None
    daily: str = ""  # the date, if the room is a member's attempt at a club's daily race


class FriendlyView(Report, frozen=True, tag="friendly"):
    """Where a room of friends stands, for one player."""

    setup: SetupView = SetupView()
    title: Phrase | None = None  # how the latest race goes, or went
    waiting: Phrase | None = None  # what the next race waits for
    again: Phrase | None = None  # what it is called to ask for that race
    can_start: bool = False
    lesson: Count | None = None  # the race that an `AskLesson` may name just now
    for_chat: tuple[Phrase, ...] = ()  # the latest race's results as lines, once it is over


class TournamentView(Report, frozen=True, tag="tournament"):
    """The whole tournament, sent ahead of the room's view."""

    tournament: Tournament
    summary: Summary
    rounds_planned: Count | None = None  # for a client that does not know the formats
    format: str = ""  # the plan's
    finalists: Count = 0  # if a series ends in a final

    def __post_init__(self) -> None:
        format_of(self.tournament.plan)  # refuses one that is not in the table

    @staticmethod
    def of(tournament: Tournament) -> "TournamentView":
        plan, kind = tournament.plan, format_of(tournament.plan)
        return TournamentView(
            tournament,
            summary_of(tournament),
            rounds_planned=kind.rounds_planned(plan),
            format=plan.format,
            finalists=kind.finalists(plan),
        )


class Prospects(Report, frozen=True, tag="prospects"):
    """What is next in a tournament, for one player."""

    lines: tuple[Phrase, ...] = ()  # their part in the round, and their standing
    waiting: Phrase | None = None  # what the round waits for, unless it is on or has a timer
    races_again: bool = False  # as far as is known, so the device should stay on
    can_pass_on: bool = False  # in turns: the coming heat can have this device
    may_be_another: bool = False  # the name may yet turn out to have been picked by mistake
    lesson: Count | None = None  # as in a `FriendlyView`


class EndPreview(Report, frozen=True, tag="end_preview"):
    """The answer to a `PreviewEnd`."""

    race: Count
    ranking: Ranking
    standings: tuple[Standing, ...]  # as they would be


class EntryPreview(Report, frozen=True, tag="entry_preview"):
    """The answer to a `PreviewEntry`: the next round as it is, and as it would be."""

    before: Round
    after: Round
    newcomers: tuple[tuple[Count, str], ...]  # each with the number that `after` uses


class Snapshot(Report, frozen=True, tag="game"):
    """A player's own game: the start signal, and what a returning player resumes from."""

    race: Count
    seq: Count  # the last action that the server has dealt with
    game: GameView


class Ack(Report, frozen=True, tag="ack"):
    """An action was accepted, and is on the server's disk."""

    race: Count
    seq: Count
    repeat: bool = False


class Progress(Report, frozen=True, tag="progress"):
    """The standings that have changed."""

    race: Count
    standings: tuple[Standing, ...]
    headway: tuple[Headway, ...] = ()  # for each of those
    if_stopped: tuple[Standing, ...] = ()  # for those of them whose `RacerView` would have one
    ranking: Ranking | None = None  # if it has changed


class News(Report, frozen=True, tag="news"):
    """A banner, for one who is racing."""

    race: Count
    text: Phrase
    colour: Count | None = None  # of whom it is about


class BoardView(Report, frozen=True, tag="board"):
    """A racer's cards as they lie now. It goes to nobody who is still racing."""

    race: Count
    player: Count
    rules: Rules
    board: str | None  # none until a late starter has begun
    verdict: Verdict = "unknown"  # the latest, which may be of a moment ago


class RaceFile(Report, frozen=True, tag="race_file"):
    """A race's recording, as a file."""

    race: Count
    data: bytes  # compressed with zlib


class GameLesson(Report, frozen=True, tag="lesson"):
    """The answer to an `AskLesson`."""

    race: Count
    rules: Rules  # the player's own, with any handicap
    summary: tuple[Phrase, ...]
    advice: Phrase | None  # what to do differently next time
    moves: tuple[CostlyMoveView, ...]  # the one that lost, if any, and then the costliest


class WarmUp(Report, frozen=True, tag="warm_up"):
    """The answer to an `AskWarmUp`: a winnable deal, under the player's own rules."""

    game: GameView


class Refused(Report, frozen=True, tag="refused"):
    """A request was not carried out, and why."""

    code: str
    message: str
    values: dict[str, str] = {}
    race: Count | None = None
    seq: Count | None = None
    snapshot: Snapshot | None = None
    request: str = ""  # its type, if a seat sent it and it could be read

    @staticmethod
    def of(error: RefusedError, request: type[Request] | None = None) -> "Refused":
        tag = str(request.__struct_config__.tag) if request else ""
        return Refused(error.code, str(error), error.texts, request=tag)


class Goodbye(Report, frozen=True, tag="goodbye"):
    """The last message on a connection that the server closes."""

    code: str
    message: str
    values: dict[str, str] = {}
    retry: bool = False  # whether connecting again by itself can help

    @staticmethod
    def of(error: RefusedError, *, retry: bool = False) -> "Goodbye":
        return Goodbye(error.code, str(error), error.texts, retry)
