"""The club as it stands: its members, its seasons and the ledger of its evenings."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from eightoff.server.club.evenings import page_of
from eightoff.server.club.roll import Roll
from eightoff.server.core.effects import ClubChange, DropEvening
from eightoff.server.core.records import ClubRecord, EveningRecord, StoredClub
from eightoff.shared.club import tally
from eightoff.shared.club.ledger import Entry, Evening, Ledger
from eightoff.shared.protocol.codes import new_code
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key
from eightoff.shared.tournament.formats.table import outcome_of

_MOST_DEVICES = 5000


class Club:
    """The members, seasons and evenings.

    Collects its changes, which the hub has stored together with what caused them.
    """

    def __init__(
        self, stored: StoredClub, randbelow: Callable[[int], int], today: Callable[[], str]
    ) -> None:
        record, self._randbelow, self.today = stored.record, randbelow, today
        self._stored = record
        self.id, self.secret = record.id, record.secret
        self.roll = Roll(record.members, record.last_member)
        self.seasons, self.devices = dict(record.seasons), dict(record.devices)
        self.evenings = {one.id: one for one in stored.evenings}  # by room
        self._last_evening = record.last_evening
        self.tally, self._tallied = tally.Tally(), b""
        self.changed = False
        self._changes: dict[int, ClubChange] = {}
        self._packed: bytes | None = None
        for room in stored.unwritten:
            if room.tournament:
                book = room.tournament.book
                self.write(page_of(room, book, outcome_of(book)), book.doubles())

    @property
    def link(self) -> str:
        """The path of its pages."""
        return f"/club/{self.secret}"

    def make_link(self) -> None:
        """Unless it has one. A server whose club is never opened has no such pages."""
        if not self.secret:
            self.renew_link()

    def renew_link(self) -> None:
        self.id = self.id or new_code(self._randbelow) + new_code(self._randbelow)
        self.secret = "".join(new_code(self._randbelow) for _ in range(4)).lower()
        self.changed = True

    def ledger(self) -> Ledger:
        counted = (one.evening for one in self.latest_first() if one.evening.season)
        evenings = tuple(evening for evening in counted if evening.over)[::-1]
        return Ledger(tuple(self.roll), dict(self.seasons), evenings)

    def packed(self) -> bytes:
        """The ledger. It is the same object for as long as nothing that counts has changed."""
        if self._packed is None or self.roll.changed:
            self._packed = tally.pack(self.ledger())
        return self._packed

    @property
    def behind(self) -> bool:
        """Whether the tally is of an older ledger."""
        return bool(self.seasons or self.tally.tables) and self._tallied != self.packed()

    def take_tally(self, packed: bytes, worked_out: tally.Tally | None) -> None:
        """If working it out failed, the last one stands until the ledger changes again."""
        self.tally, self._tallied, self.changed = worked_out or self.tally, packed, True

    def latest_first(self) -> list[EveningRecord]:
        def when(record: EveningRecord) -> tuple[str, int]:
            return record.evening.date, record.evening.number

        return sorted(self.evenings.values(), key=when, reverse=True)

    def numbered(self, number: int) -> EveningRecord:
        for record in self.evenings.values():
            if record.evening.number == number:
                return record
        raise RefusedError("no_such_evening")

    def season_named(self, name: str) -> str | None:
        return next((one for one in self.seasons if name_key(one) == name_key(name)), None)

    def season_of(self, room: int) -> str:
        return self.evenings[room].evening.season if room in self.evenings else ""

    def begin(self, room: int, code: str) -> None:
        """A tournament is the club's. What happens in it is written down from now on."""
        if room not in self.evenings:
            self.put(EveningRecord(room, Evening(date=self.today()), code))

    def write(self, record: EveningRecord, doubles: Mapping[int, int]) -> None:
        """An evening as its book has it now. `doubles` are the entries that were merged."""
        old, new = self.evenings[record.id].evening, record.evening
        before = {entry.player: entry for entry in old.entries}
        for double, kept in doubles.items():
            if double in before and before[double].member and kept in before:
                self._prefer(before, before[double], kept, record.id)
        date = new.date or (old.date if new.contests or old.over else self.today())
        evening = replace(new, number=old.number, date=date, season=old.season)
        self._link(replace(record, evening=replace(evening, over=old.over or new.over)), before)

    def _prefer(self, before: dict[int, Entry], double: Entry, kept: int, room: int) -> None:
        """Of two entries that are one, the member with a past is the one who goes on."""
        own = self.roll.get(before[kept].member)
        if own and (own.listed or self._has_played(own.id, but=room)):
            return
        if own:
            self.roll.drop(own.id)
        before[kept] = replace(double, class_name=before[kept].class_name)

    def count(self, record: EveningRecord, season: str) -> None:
        """Towards a season, or with no name towards none."""
        season = self.season_named(season) or clean(season) * bool(name_key(season))
        if season and season not in self.seasons:
            self.seasons[season], self._packed = 0, None
        evening = record.evening
        left_unfinished = evening.date < self.today() and any(e.place for e in evening.entries)
        evening = replace(evening, season=season, over=evening.over or left_unfinished)
        self._link(replace(record, evening=evening), {e.player: e for e in evening.entries})
        self._tidy_seasons()

    def end(self, room: int, *, closed: bool) -> None:
        """Its room is closed or put away, and it counts as it stands."""
        record = self.evenings[room]
        self.put(replace(record, closed=closed, evening=replace(record.evening, over=True)))

    def forget(self, room: int) -> None:
        record = self.evenings.pop(room)
        self._changes[room], self._packed, self.changed = DropEvening(room), None, True
        self._tidy_members({entry.member for entry in record.evening.entries})
        self._tidy_seasons()

    def put(self, record: EveningRecord) -> None:
        if not record.evening.number:
            self._last_evening += 1
            record = replace(record, evening=replace(record.evening, number=self._last_evening))
        if (old := self.evenings.get(record.id)) == record:
            return
        if any(one and one.evening.over for one in (old, record)):
            self._packed = None
        self.evenings[record.id] = self._changes[record.id] = record
        self.changed = True
        if not self.secret:
            self.renew_link()

    def rename_season(self, old: str, new: str, best: int) -> None:
        self.seasons = {new if name == old else name: n for name, n in self.seasons.items()}
        self.seasons[new], self._packed, self.changed = best, None, True
        for record in [one for one in self.evenings.values() if one.evening.season == old]:
            self.put(replace(record, evening=replace(record.evening, season=new)))

    def rating_of(self, name: str) -> int | None:
        member = self.roll.like(name)
        rating = self.tally.ratings.get(member.id) if member else None
        return rating.value if rating else None

    def knows(self, device: str, name: str | None) -> bool:
        """Whether it has checked in under that name before; or with none, under any."""
        if (last := self.devices.get(device)) is None:
            return False
        if name is None or name_key(last) == name_key(name):
            return True
        return (member := self.roll.like(last)) is not None and member is self.roll.like(name)

    def remember(self, device: str, name: str | None) -> None:
        """With no name, it is forgotten."""
        if device and self.devices.get(device) != name:
            self.devices.pop(device, None)
            if name:
                self.devices[device] = name
            if len(self.devices) > _MOST_DEVICES:
                del self.devices[next(iter(self.devices))]
            self.changed = True

    def take_changes(self) -> list[ClubChange]:
        changes: list[ClubChange] = list(self._changes.values())
        record = ClubRecord(
            self.id, self.secret, tuple(self.roll), dict(self.seasons), dict(self.devices),
            self.roll.last_id, self._last_evening,
        )  # fmt: skip
        if record != self._stored:
            changes.append(record)
        if self.roll.changed:
            self._packed = None
        self._stored, self._changes = record, {}
        self.changed = self.roll.changed = False
        return changes

    def _link(self, record: EveningRecord, before: Mapping[int, Entry]) -> None:
        evening, linked_before = record.evening, self.evenings[record.id].evening.entries
        entries = self.roll.linked(evening.entries, before, enrol=bool(evening.season))
        self.put(replace(record, evening=replace(evening, entries=entries)))
        self.changed |= self.roll.changed
        self._tidy_members({e.member for e in linked_before} - {e.member for e in entries})

    def _has_played(self, member: int, but: int | None = None) -> bool:
        others = (record.evening for room, record in self.evenings.items() if room != but)
        return any(entry.member == member for evening in others for entry in evening.entries)

    def _tidy_members(self, unlinked: set[int]) -> None:
        """One who came about by a misspelling goes when that is mended."""
        for member in filter(None, map(self.roll.get, unlinked)):
            if not (member.listed or self._has_played(member.id)):
                self.roll.drop(member.id)

    def _tidy_seasons(self) -> None:
        used = {record.evening.season for record in self.evenings.values()}
        if self.seasons.keys() - used:
            self.seasons = {name: best for name, best in self.seasons.items() if name in used}
            self._packed = None
