"""All that a club's tables and ratings are worked out from. They are never stored themselves.

The ledger is on disk: add fields with defaults, and change none.
"""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from eightoff.shared.text import any_of
from eightoff.shared.tournament.values import LONGEST_TITLE

LONGEST_SEASON = 60  # of its name
BestEvenings = Annotated[int, Meta(ge=0, le=1000)]  # how many count; 0 is all
NAMELESS = "N.N."  # who asked to be removed; it reads the same in every language


def title_without(names: Iterable[str], title: str) -> str:
    return any_of(names).sub(NAMELESS, title)[:LONGEST_TITLE]


class Member(Struct, frozen=True, omit_defaults=True):
    """A person, across evenings and spellings. The number lasts, and the name is a label on it."""

    id: int
    name: str
    class_name: str = ""
    spellings: tuple[str, ...] = ()  # earlier ones, which raise the question who is meant
    listed: bool = False  # was added by the organiser, and so is a member without having played
    removed: bool = False  # only the results are left, since the others' rest on them
    merged_into: int = 0  # the results count as that member's, until the merge is undone
    confirmed: bool = False  # of a merge: the organiser made it, so a list's name means that member


class LedgerEntry(Struct, frozen=True, array_like=True):
    """Someone who was entered for an evening."""

    player: int  # the number in that evening's book
    name: str  # as the book has it, which for a member is a reference
    place: int  # 0 for one who did not race, or was disqualified
    guest: bool = False
    class_name: str = ""
    member: int = 0  # none for a guest


class Finish(Struct, frozen=True, array_like=True):
    """How one player did against others who had the same cards and cells."""

    player: int
    rank: int
    own_ms: int = 0  # from the player's own start to a win; 0 without one


class Evening(Struct, frozen=True):
    """What came of a tournament, after its corrections."""

    number: int = 0  # from 1, in the order that they were set up
    date: str = ""  # ISO 8601
    title: str = ""
    season: str = ""
    over: bool = False  # stays so, also if a correction leaves a round to be run again
    entries: tuple[LedgerEntry, ...] = ()
    contests: tuple[tuple[Finish, ...], ...] = ()  # in the order played, each best first
    nth: int = 1  # of the club's evenings on its date; filled in when the `Ledger` is made


class Ledger(Struct, frozen=True):
    """The members, and the evenings that count towards a season."""

    members: tuple[Member, ...]
    seasons: dict[str, BestEvenings]  # by name, the oldest first
    evenings: tuple[Evening, ...]  # in the order played
    season_numbers: dict[str, int]  # which their links have
    merged: dict[int, int] = {}  # the number of each who was merged, and whose it is now
