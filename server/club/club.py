"""A club as it stands: its members, its seasons, and the ledger of its evenings and days."""

import weakref
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from eightoff.server.club.calendar import ClubCalendar
from eightoff.server.club.days import Days, DayStore
from eightoff.server.club.links import ClubLinks
from eightoff.server.club.people.attendance import Attendance, mentioned_in
from eightoff.server.club.people.devices import Devices
from eightoff.server.club.people.roll import Roll
from eightoff.server.core.effects import ClubChange, DropEvening
from eightoff.server.core.records import ClubRecord, EveningRecord, Question, StoredClub
from eightoff.shared.club import tally
from eightoff.shared.club.ledger import Evening, Ledger, Member
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key

MOST_MEMBERS = 4000


class Club:
    """The members, seasons and evenings.

    Collects its changes, which the hub has stored together with what caused them.
    """

    def __init__(
        self,
        stored: StoredClub,
        randbelow: Callable[[int], int],
        today: Callable[[str], str],
        day_store: DayStore | None = None,
    ) -> None:
        """`today` gives the date in a time zone."""
        record = self._stored = stored.record
        self.changes_made, self.most_members = 0, MOST_MEMBERS
        self.on_change: Callable[[], object] = lambda: None
        self.number, self.name, self.founder = record.number, record.name, record.founder
        self.unused_since = record.unused_since
        # With no cycle, an idle club is freed at once, and not with hundreds in one long pause.
        club: Club = weakref.proxy(self)
        changed = partial(Club.note_change, club)
        self.days = Days(record.number, day_store, changed)
        self.calendar = ClubCalendar(record, today, self.days, changed)
        self.roll = Roll(record.members, record.last_member, partial(Club._ledger_changed, club))
        self.devices = Devices(record.trusted, record.doubted, record.keys, self.roll, changed)
        self.links = ClubLinks(record, self.devices, randbelow, changed)
        self.questions = list(record.questions)
        self.deals = dict.fromkeys(record.deals)
        self.seasons, self._season_numbers = dict(record.seasons), dict(record.season_numbers)
        self.evenings = {one.id: one for one in stored.evenings}  # by room
        self._damaged = stored.damaged
        self._attendance = Attendance()
        for evening in stored.evenings:
            self._attendance.count(evening, 1)
        self._last_evening, self._last_season = record.last_evening, record.last_season
        self.tally, self._tallied = tally.Tally(), b""
        self._changes: dict[int, ClubChange] = {}
        self._packed: bytes | None = None
        self._members: dict[int, Member] | None = None
        self._merged: dict[int, int] | None = None
        self._nth: dict[int, int] | None = None  # by room

    def note_change(self) -> None:
        self.changes_made += 1
        self.on_change()

    def note_use(self) -> None:
        if self.unused_since:
            self.unused_since = ""
            self.note_change()

    def take_damage(self) -> list[RefusedError]:
        """What the organiser is to be told. The damaged pages stay on disk until then."""
        notices = []
        for room in self._damaged:
            if page := self.evenings.get(room):
                notices.append(RefusedError("evening_rebuilt", date=page.evening.date))
            else:
                notices.append(RefusedError("evening_lost"))
            self._changes[room] = page or DropEvening(room)
            self.note_change()
        self._damaged = ()
        return notices

    def _ledger_changed(self) -> None:
        self._packed = self._members = self._merged = self._nth = None
        self.note_change()

    @property
    def is_blank(self) -> bool:
        """As is the own club of a window that has only looked at it."""
        return not (self.name or self.evenings or any(self.roll))

    def members(self) -> dict[int, Member]:
        """By number: those whom the organiser has added, and those who have raced in a season."""
        if self._members is None:
            self._members, in_season = {}, self._attendance.raced_in_a_season
            for person in (one for one in self.roll if not one.merged_into):
                with_doubles = self.roll.with_doubles(person)
                if len(with_doubles) > 1:
                    person = replace(person, class_name=self.roll.class_of(person))
                for one in with_doubles:
                    if one.listed or one.removed or in_season[one.id]:
                        self._members[person.id] = person
        return self._members

    def knows(self, person: Member) -> bool:
        """Whether there is more to them than a name that was once entered."""
        return any(p.listed or self._attendance.raced[p.id] for p in self.roll.with_doubles(person))

    def has_room_for(self, count: int) -> bool:
        """Those who were removed leave a number behind, so there is a limit with them too."""
        members = self.members().values()
        present = sum(not member.removed for member in members)
        return present + count <= self.most_members and len(members) + count <= MOST_MEMBERS

    def check_room_for(self, count: int) -> None:
        if count and not self.has_room_for(count):
            raise RefusedError("club_full", limit=self.most_members)

    def merged(self) -> dict[int, int]:
        """The number of each who was merged, and whose it is now."""
        if self._merged is None:
            self._merged = {
                person.id: current.id
                for person in self.roll
                if person.merged_into and (current := self.roll.current(person.id))
            }
        return self._merged

    def ledger(self) -> Ledger:
        counted = (
            replace(one.evening, nth=self.nth_on_its_date(one.id))
            for one in reversed(self.latest_first())
            if one.evening.season
        )
        merged = self.merged()
        evenings = tuple(_after_merges(evening, merged) for evening in counted if evening.over)
        numbers = {name: self._season_numbers[name] for name in self.seasons}
        return Ledger(tuple(self.members().values()), dict(self.seasons), evenings, numbers, merged)

    def packed(self) -> bytes:
        """The ledger. It is the same object for as long as nothing that counts has changed."""
        if self._packed is None:
            self._packed = tally.pack(self.ledger())
        return self._packed

    @property
    def behind(self) -> bool:
        """Whether the tally is of an older ledger."""
        return bool(self.seasons or self.tally.tables) and self._tallied != self.packed()

    def take_tally(self, packed: bytes, worked_out: tally.Tally | None) -> None:
        """If working it out failed, the last one stands until the ledger changes again."""
        self.tally, self._tallied = worked_out or self.tally, packed
        self.note_change()

    def latest_first(self) -> list[EveningRecord]:
        def when(record: EveningRecord) -> tuple[str, int]:
            return record.evening.date, record.evening.number

        return sorted(self.evenings.values(), key=when, reverse=True)

    def nth_on_its_date(self, room: int) -> int:
        """Which tells apart the evenings that share a date. The first to be set up is 1."""
        if self._nth is None:
            self._nth, so_far = {}, Counter[str]()
            for record in reversed(self.latest_first()):
                so_far[record.evening.date] += 1
                self._nth[record.id] = so_far[record.evening.date]
        return self._nth.get(room, 1)

    def evening(self, number: int) -> EveningRecord:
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
            self.put(EveningRecord(room, Evening(date=self.calendar.today()), code))

    def write(self, record: EveningRecord, deals: Iterable[int]) -> None:
        """An evening as its book has it now."""
        old, new = self.evenings[record.id].evening, record.evening
        raced = any(entry.place for entry in new.entries)
        date = new.date or (old.date if raced or old.over else self.calendar.today())
        over = old.over or new.over
        evening = replace(new, number=old.number, date=date, season=old.season, over=over)
        self.put(replace(record, evening=evening))
        for deal in deals:
            if deal not in self.deals:
                self.deals[deal] = None
                self.note_change()

    def count(self, record: EveningRecord, season: str) -> None:
        """Towards a season, or with no name towards none."""
        season = (self.season_named(season) or clean(season)) if name_key(season) else ""
        if season and season not in self.seasons:
            self.seasons[season] = 0
            if season not in self._season_numbers:
                self._season_numbers[season] = self._last_season = self._last_season + 1
            self._ledger_changed()
        evening = record.evening
        left_unfinished = evening.date < self.calendar.today() and any(
            e.place for e in evening.entries
        )
        evening = replace(evening, season=season, over=evening.over or left_unfinished)
        self.put(replace(record, evening=evening))
        self._tidy_seasons()

    def end(self, room: int, notes: tuple[str, ...], *, closed: bool, over: bool) -> None:
        """Its room is closed or put away. If it is `over`, it counts as it stands."""
        record = self.evenings[room]
        evening = replace(record.evening, over=over)
        self.put(replace(record, closed=closed, evening=evening, notes=notes))
        if closed:
            self.devices.end(room)

    def forget(self, room: int) -> None:
        record = self.evenings.pop(room)
        self._changes[room] = DropEvening(room)
        self._attendance.count(record, -1)
        self._ledger_changed()
        self.devices.end(room)
        self._tidy_roll(mentioned_in(record))
        self._tidy_seasons()

    def put(self, record: EveningRecord) -> None:
        record = replace(record, club=self.number)
        if record.evening.entries:  # it may have been prepared months ahead
            self.note_use()
        if not record.evening.number:
            self._last_evening += 1
            record = replace(record, evening=replace(record.evening, number=self._last_evening))
        if (old := self.evenings.get(record.id)) == record:
            return
        self.evenings[record.id] = self._changes[record.id] = record
        self.note_change()
        self._attendance.count(record, 1)
        if old:
            self._attendance.count(old, -1)
            self._tidy_roll(mentioned_in(old) - mentioned_in(record))
        if not old or _what_counts(old.evening) != _what_counts(record.evening):
            self._ledger_changed()
        self.links.make()

    def rename_season(self, old: str, new: str, best: int) -> None:
        self.seasons = {new if name == old else name: n for name, n in self.seasons.items()}
        self.seasons[new] = best
        self._season_numbers[new] = self._season_numbers.pop(old)
        self._ledger_changed()
        for record in [one for one in self.evenings.values() if one.evening.season == old]:
            self.put(replace(record, evening=replace(record.evening, season=new)))

    def rating_of(self, member: int) -> int | None:
        person = self.roll.current(member)
        rating = self.tally.ratings.get(person.id) if person else None
        return rating.value if rating else None

    def ask(self, person: Member, other: Member) -> None:
        """The organiser is to say whether the two are one."""
        if (question := Question(person.id, other.id)) not in self.questions:
            self.questions.append(question)
            self.note_change()

    def take_changes(self) -> list[ClubChange]:
        changes: list[ClubChange] = [*self._changes.values(), *self.days.take_changes()]
        if (record := self.record()) != self._stored:
            changes.append(record)
        self._stored, self._changes = record, {}
        return changes

    def record(self) -> ClubRecord:
        return ClubRecord(
            id=self.links.club_id,
            secret=self.links.secret,
            members=tuple(self.roll),
            seasons=dict(self.seasons),
            last_member=self.roll.last_id,
            last_evening=self._last_evening,
            last_season=self._last_season,
            season_numbers=dict(self._season_numbers),
            trusted=self.devices.trusted,
            doubted=self.devices.doubted,
            keys=dict(self.devices.keys),
            questions=tuple(self.questions),
            deals=tuple(self.deals),
            number=self.number,
            name=self.name,
            organiser_key=self.links.organiser_key,
            time_zone=self.calendar.time_zone,
            earliest_date=self.calendar.earliest_date,
            founder=self.founder,
            unused_since=self.unused_since,
        )

    def _tidy_roll(self, numbers: set[int]) -> None:
        """One whom nothing speaks of any more goes from the roll."""
        for person in filter(None, set(map(self.roll.current, numbers))):
            all_of_them = self.roll.with_doubles(person)
            if not any(one.listed or self._attendance.mentioned[one.id] for one in all_of_them):
                self.devices.forget(person.id)
                for one in all_of_them:
                    self.roll.drop(one)
                    self.questions = [
                        q for q in self.questions if one.id not in (q.member, q.other)
                    ]

    def _tidy_seasons(self) -> None:
        used = {record.evening.season for record in self.evenings.values()}
        if self.seasons.keys() - used:
            self.seasons = {name: best for name, best in self.seasons.items() if name in used}
            self._ledger_changed()


def _what_counts(evening: Evening) -> object:
    """Until it is over, it only makes members; a check-in then costs the ledger nothing."""
    if evening.over:
        return evening
    raced = {entry.member for entry in evening.entries if entry.place}
    return evening.date, evening.season, raced


def _after_merges(evening: Evening, merged: dict[int, int]) -> Evening:
    """If one member then has two entries, the better counts, and the other is as a guest's."""
    members = [entry.member for entry in evening.entries if entry.member]
    if merged.keys().isdisjoint(members) and len(set(members)) == len(members):
        return evening
    best: dict[int, int] = {}
    for entry in sorted(evening.entries, key=lambda entry: (not entry.place, entry.place)):
        best.setdefault(merged.get(entry.member, entry.member), entry.player)
    whose = {player: member for member, player in best.items()}
    entries = tuple(replace(entry, member=whose.get(entry.player, 0)) for entry in evening.entries)
    return replace(evening, entries=entries)
