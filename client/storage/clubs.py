"""The clubs that the player belongs to, and the keys that open them."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eightoff.client.network.club_links import PastedLink
from eightoff.client.storage.database import UNREADABLE, Database
from eightoff.shared.race.standings import Count


class KnownClub(Struct, frozen=True, omit_defaults=True):
    """What it takes to get into a club again."""

    server: str = ""  # none is this computer's, whatever port it has
    key: str = ""  # the members'
    organiser_key: str = ""
    member_key: str = ""  # from an own link
    own: bool = False  # this computer's own club, which the owner's key opens
    name: str = ""
    id: str = ""  # as the club gives it
    member: Count = 0
    device: str = ""  # what it knows the member by, if that came from another computer
    daily: bool = False  # its members count on its link, whether a room is open or not
    opened_at: float = 0
    number: Count = 0  # in this profile, once it is kept

    @classmethod
    def by(cls, link: PastedLink) -> "KnownClub":
        field = {"members": "key", "organiser": "organiser_key", "own": "member_key"}[link.kind]
        return replace(cls(link.server.server_url), **{field: link.key})

    @property
    def is_organised(self) -> bool:
        return self.own or bool(self.organiser_key)

    @property
    def keys(self) -> list[str]:
        """Those that it has, in the order in which they are tried."""
        return [key for key in (self.organiser_key, self.key, self.member_key) if key]

    def is_same(self, other: "KnownClub") -> bool:
        """Never on another server, which could claim to be any club to be sent its keys."""
        marks = ("own", "id", "key", "organiser_key")
        return self.server == other.server and any(
            getattr(self, mark) and getattr(self, mark) == getattr(other, mark) for mark in marks
        )

    def with_news(self, newer: "KnownClub") -> "KnownClub":
        """What the newer has no word of stays as it is."""
        told = {name: value for name, value in msgspec.structs.asdict(newer).items() if value}
        return replace(self, **told | {"number": self.number})


OWN_CLUB = KnownClub(own=True)


class KnownClubs:
    """Keeps them, each in a row, so that another window's changes to the others stand."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.all: list[KnownClub] = []  # the one that was opened last comes first
        self.read()

    def read(self) -> None:
        found = []
        with self._database.transaction() as db:
            for number, stored in db.execute("SELECT id, club FROM clubs"):
                with suppress(*UNREADABLE):
                    found.append(
                        replace(msgspec.json.decode(stored, type=KnownClub), number=number)
                    )
        self.all = sorted(found, key=lambda club: -club.opened_at)

    def numbered(self, number: int) -> KnownClub | None:
        return next((club for club in self.all if club.number == number), None)

    def completed(self, club: KnownClub) -> KnownClub:
        """With all that is known of it already."""
        known = next((one for one in self.all if one.is_same(club)), None)
        return known.with_news(club) if known and not club.number else club

    def keep(self, club: KnownClub, *, opened: bool = False) -> KnownClub:
        club = self.completed(replace(club, opened_at=time.time()) if opened else club)
        with self._database.transaction() as db:
            stored = msgspec.json.encode(replace(club, number=0)).decode()
            row = db.execute("REPLACE INTO clubs VALUES (?, ?)", (club.number or None, stored))
            club = replace(club, number=row.lastrowid)
        self.read()
        return club

    def forget(self, club: KnownClub) -> None:
        with self._database.transaction() as db:
            db.execute("DELETE FROM clubs WHERE id = ?", (club.number,))
        self.read()

    def recognised(
        self, opened: KnownClub, told: KnownClub, leads_here: Callable[[], bool]
    ) -> KnownClub:
        """A club that has `told` its id, key and name, with what is known of it from elsewhere.

        If its link `leads_here`, to one of this computer's own, it is that one.
        """
        club = replace(opened, id=told.id, key=told.key)
        if opened.id:  # a backup has taken the other's place
            club = replace(club, member=0, member_key="", device="")
        for earlier in [one for one in self.all if one.id == club.id and one.server != club.server]:
            if not earlier.server and leads_here():
                return earlier.with_news(replace(club, server=""))
            if not (club.member or club.member_key):  # it has moved, or its laptop's address has
                club = replace(club, member=earlier.member, device=earlier.device)
            if not earlier.is_organised:
                self.forget(earlier)
        return self.keep(club) if club.number else self.completed(replace(club, name=told.name))

    def keep_as_local(self, clubs: Iterable[KnownClub], before: Iterable[KnownClub]) -> None:
        """Of those that were known before they were listed, this computer has no others."""
        kept = {self.keep(club).number for club in clubs}
        for club in before:
            if not club.server and club.number not in kept:
                self.forget(club)
