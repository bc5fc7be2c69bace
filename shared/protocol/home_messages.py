"""The messages of a member's connection to a club's home, which has no seat and is in no room.

A link in them is a path, to be put after the address by which the client reached the server.
"""

from typing import Literal

from msgspec import Struct

from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.messages import HostingKey, Report, Request, Secret, Token
from eightoff.shared.race.standings import Count, RacerState

LONGEST_CLUB_NAME = 60


class StartClub(Request, frozen=True, tag="start_club"):
    """The first and only message of one who starts a club."""

    name: str
    time_zone: str = ""  # as "Europe/Copenhagen"; none is the server's own
    hosting_key: HostingKey = ""
    owner_key: str = ""


class VisitClub(Request, frozen=True, tag="visit_club"):
    """Asks for a club's home, as the first message and in place of a hello."""

    key: Secret  # from the club's link, the organiser's or a member's own
    device: Secret = ""  # as in a hello
    member: Count = 0  # whom this device has said that it is
    member_key: Secret = ""


class HomeRequest(Request, frozen=True):
    """A request from whoever is visiting a club's home."""


class SayWho(HomeRequest, frozen=True, tag="say_who"):
    """Says which member this device is, or joins the club."""

    name: str
    device: Secret = ""
    is_new: bool = False  # is none of those whom a `MayMean` has offered


class PlayDaily(HomeRequest, frozen=True, tag="play_daily"):
    """Gives this token the seat of the member's attempt: new, under way, or over."""

    token: Token


class RaceLive(HomeRequest, frozen=True, tag="race_live"):
    """Gives this token the member's seat in the club's live race, which is opened if need be."""

    token: Token


class AskHistory(HomeRequest, frozen=True, tag="ask_history"):
    """Asks for the earlier months, and for one member's record against each of the others."""

    member: Count = 0  # none is the one who asks


class DayLine(Struct, frozen=True):
    """A member's result in a daily race."""

    member: Count
    name: str
    place: Count
    home: Count
    time_ms: Count
    state: RacerState
    result: Phrase  # the time, or the cards up


class DayView(Struct, frozen=True):
    """A daily race, as far as it has come."""

    date: str  # ISO 8601
    results: tuple[DayLine, ...] = ()  # best first
    playing: tuple[str, ...] = ()  # who are in their attempts just now
    yet_to_play: tuple[str, ...] = ()
    deal: Count | None = None  # once the day is over
    note: Phrase | None = None  # why results that read alike have different places


class MonthLine(Struct, frozen=True):
    """A member's line in a month's table."""

    member: Count
    name: str
    place: Count
    points: float
    days: Count  # played, whether they count or not
    wins: Count
    streak: Count = 0  # as it stands, so only in this month's table


class MonthView(Struct, frozen=True):
    """A month's table of the daily races."""

    month: str  # as 2027-01
    table: tuple[MonthLine, ...]  # best first
    rule: Phrase  # how many days count


class OnNow(Struct, frozen=True):
    """Something of the club's that can be joined just now."""

    kind: Literal["tournament", "race"]
    code: str
    text: Phrase


class HeadToHead(Struct, frozen=True):
    """How one member has done against another, in the daily and the live races together."""

    member: Count  # the other
    name: str
    won: Count
    lost: Count
    tied: Count


class ClubStarted(Report, frozen=True, tag="club_started"):
    """The answer to a `StartClub`."""

    link: str
    organiser_link: str


class HomeView(Report, frozen=True, tag="home"):
    """The club's home, which replaces what was known of it."""

    club: str  # tells clubs apart, as in a `CheckInList`
    name: str  # none until the organiser gives it one
    link: str
    members: tuple[tuple[Count, str], ...]  # by the alphabet
    today: DayView
    month: MonthView
    time_limit: Count  # of an attempt, in seconds
    yesterday: DayView | None = None  # if anyone played
    on: tuple[OnNow, ...] = ()
    season_link: str = ""  # if the club has a season of tournaments
    expires: str = ""  # the date on which it goes, unless someone plays
    on_a_laptop: bool = False  # the link works only while that is on


class OwnView(Report, frozen=True, tag="you"):
    """Who this visitor is. It follows the first `HomeView`, and then comes at each change."""

    member: Count = 0  # none until the device has said who it is
    name: str = ""
    attempt: Literal["open", "under_way", "over"] = "open"
    can_look_back: bool = False  # at an attempt that is over, which takes a known device
    streak: Count = 0
    own_link: str = ""  # for a known device
    for_chat: tuple[Phrase, ...] = ()  # today's standings, once the attempt is over
    organiser: bool = False  # came by the organiser's link


class MayMean(Report, frozen=True, tag="may_mean"):
    """The answer to a `SayWho` whose name is new, and like these members'."""

    names: tuple[str, ...]


class History(Report, frozen=True, tag="history"):
    """The answer to an `AskHistory`."""

    months: tuple[MonthView, ...]  # the latest first, each with only its first three places
    member: Count = 0
    name: str = ""
    days: Count = 0  # that the member has played, in all
    wins: Count = 0
    streak: Count = 0
    longest_streak: Count = 0
    against: tuple[HeadToHead, ...] = ()  # the most often met first
