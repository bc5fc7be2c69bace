"""The messages of a connection to a server's club, which has no seat and is in no room."""

from msgspec import Struct

from eightoff.shared.club.ledger import BestEvenings
from eightoff.shared.club.ratings import Rating
from eightoff.shared.club.seasons import Line
from eightoff.shared.protocol.messages import Report, Request, Token
from eightoff.shared.race.standings import Count
from eightoff.shared.tournament.summary import FinalPlace


class OpenClub(Request, frozen=True, tag="open_club"):
    """Asks for the club, as the first message and in place of a hello."""

    key: str  # the organiser's or the owner's; or the host's token in a command's tournament


class ClubOrder(Request, frozen=True):
    """A request from whoever has opened the club."""


class AddMembers(ClubOrder, frozen=True, tag="add_members"):
    """Adds members. Those who are members already stay as they are."""

    names: tuple[str, ...]


class EditMember(ClubOrder, frozen=True, tag="edit_member"):
    """Replaces a member's name and class."""

    member: Count
    name: str
    class_name: str = ""


class MergeMembers(ClubOrder, frozen=True, tag="merge_members"):
    """Two members are one person."""

    member: Count
    into: Count


class UnmergeMember(ClubOrder, frozen=True, tag="unmerge_member"):
    """Undoes the merge of this member into another."""

    member: Count


class Answer(ClubOrder, frozen=True, tag="answer"):
    """Says whether the two of a `QuestionView` are one person."""

    member: Count
    other: Count
    same_person: bool


class AskOwnLink(ClubOrder, frozen=True, tag="ask_own_link"):
    """Asks for the link that makes a browser known as this member."""

    member: Count


class ForgetDevices(ClubOrder, frozen=True, tag="forget_devices"):
    """No device is known as this member any more, and their own link stops working."""

    member: Count


class StrikeAttempt(ClubOrder, frozen=True, tag="strike_attempt"):
    """Someone else played today's or yesterday's daily race under this member's name."""

    member: Count
    date: str


class RemoveMember(ClubOrder, frozen=True, tag="remove_member"):
    """Takes the name out of all that is stored, and leaves the results."""

    member: Count


class SetSeason(ClubOrder, frozen=True, tag="set_season"):
    """Changes a season's name, or how many of its evenings count."""

    season: str
    name: str
    best: BestEvenings = 0


class CountEvening(ClubOrder, frozen=True, tag="count_evening"):
    """Makes an evening count towards a season, which may be a new one; or towards none."""

    evening: Count
    season: str = ""


class OpenEvening(ClubOrder, frozen=True, tag="open_evening"):
    """Opens an evening's room, and gives its organiser's seat to this token."""

    evening: Count
    name: str
    token: Token


class DeleteEvening(ClubOrder, frozen=True, tag="delete_evening"):
    """Deletes an evening, with its results and its races."""

    evening: Count


class RenewLink(ClubOrder, frozen=True, tag="renew_link"):
    """Shuts out those who have the old link to the club's pages."""

    organiser: bool = False  # the organiser's link, and not the members'


class SetClub(ClubOrder, frozen=True, tag="set_club"):
    """Changes the club's name or its time zone. None leaves either as it is."""

    name: str = ""
    time_zone: str = ""


class DeleteClub(ClubOrder, frozen=True, tag="delete_club"):
    """Deletes the club, with all that it has stored. The answer is a `Goodbye`."""


class BackupOrder(ClubOrder, frozen=True):
    """A request that saves the club, or restores it."""


class AskBackup(BackupOrder, frozen=True, tag="ask_backup"):
    """Asks for a backup of this club alone."""


class OfferBackup(BackupOrder, frozen=True, tag="offer_backup"):
    """The club in a backup is to take this one's place."""

    size: Count  # of the file, compressed with zlib


class BackupPart(BackupOrder, frozen=True, tag="backup_part"):
    """The next bytes of the backup that was offered."""

    data: bytes


class MemberView(Struct, frozen=True, omit_defaults=True):
    """A member, as the organiser is shown them."""

    id: Count
    name: str
    class_name: str = ""
    rating: Rating | None = None
    removed: bool = False
    devices: Count = 0  # that are known as this member
    merged: tuple[tuple[Count, str], ...] = ()  # each who was merged into this one, and the name
    away: bool = False  # for so long that the rating is left out of the lists
    attempts: tuple[str, ...] = ()  # the dates of those that can be struck out, the latest first


class QuestionView(Struct, frozen=True):
    """Whether someone is the member whose name theirs is like."""

    member: Count
    name: str
    other: Count
    other_name: str
    counted: bool  # whether the results are the other's until it is answered
    evenings: tuple[Count, ...]  # that it concerns, the latest first


class EveningView(Struct, frozen=True, omit_defaults=True):
    """A line in the list of tournaments."""

    number: Count
    date: str
    title: str
    season: str
    players: Count  # who raced
    winners: tuple[str, ...]  # once it is over
    code: str = ""  # while its room is open
    members: tuple[tuple[Count, Count], ...] = ()  # then also: each entrant who is one, and which
    known: tuple[Count, ...] = ()  # and the entrants who are members, or have raced in the club
    over: bool = False  # and so in its season's table
    places: tuple[FinalPlace, ...] = ()  # only of the latest that is over in each season
    nth: Count = 1  # of the evenings on its date


class SeasonView(Struct, frozen=True):
    """A season and its table."""

    name: str
    best: BestEvenings
    table: tuple[Line, ...]


class ClubView(Report, frozen=True, tag="club"):
    """The whole club, which replaces what was known of it."""

    link: str  # the path of its pages, which is a secret
    members: tuple[MemberView, ...]
    evenings: tuple[EveningView, ...]  # this and the next have the latest first
    seasons: tuple[SeasonView, ...]
    seconds_per_point: float = 0
    questions: tuple[QuestionView, ...] = ()
    name: str = ""
    time_zone: str = ""
    home_link: str = ""  # the one to give the members
    organiser_link: str = ""
    tallying: bool = False  # the tables and ratings are yet to follow the latest change


class Opened(Report, frozen=True, tag="opened"):
    """The answer to a request for a seat: an `OpenEvening`, a `PlayDaily` or a `RaceLive`."""

    code: str


class OwnLink(Report, frozen=True, tag="own_link"):
    """The answer to an `AskOwnLink`."""

    member: Count
    link: str  # a path, which is a secret


class Removed(Report, frozen=True, tag="removed"):
    """A member has been removed. Whoever keeps copies of the club's races is to follow suit."""

    names: tuple[str, ...]  # that the member has gone by
    deals: tuple[Count, ...]  # of all the club's races


class Backup(Report, frozen=True, tag="backup"):
    """The answer to an `AskBackup`."""

    data: bytes  # the file, compressed with zlib


class ReadyForBackup(Report, frozen=True, tag="ready_for_backup"):
    """The answer to an `OfferBackup`."""

    part_bytes: Count  # of each `BackupPart` but the last


class BackupRestored(Report, frozen=True, tag="backup_restored"):
    """The answer to the last `BackupPart`. A `Goodbye` follows, and the same key opens the club."""
