"""A club's daily ledger. It is read a month at a time, and only when something asks for that."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Protocol

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from eightoff.server.core.records import DayRecord, MovesRecord
from eightoff.shared.club.daily import ClubDay, DayResult, days_after, first_result, month_of
from eightoff.shared.engine.deals import DealNumber
from eightoff.shared.formats.racefiles import MAX_ACTIONS
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.recording import TimedAction
from eightoff.shared.race.standings import Count

_DATES_WITH_MOVES = 2  # in memory: today's, and that of an attempt that ran past midnight
_MOST_BYTES = 200 * MAX_ACTIONS  # of an attempt's moves


class DayStore(Protocol):
    """The days of all clubs, on disk. Raises `RefusedError` if the disk cannot be read."""

    def pages(self, club: int) -> list[tuple[str, bytes]]: ...

    def days(self, club: int, month: str) -> list[ClubDay]: ...

    def moves(self, club: int, date: str) -> dict[int, bytes]: ...


class PlayedMoves(Struct, frozen=True, array_like=True):
    """An attempt as it was played. It is on disk: add fields with defaults, and change none."""

    deal: DealNumber
    actions: Annotated[tuple[TimedAction, ...], Meta(max_length=MAX_ACTIONS)]
    gave_up_ms: Count | None = None


class Days:
    """With no `store`, it begins empty. `changed` is called at each change."""

    def __init__(self, club: int, store: DayStore | None, changed: Callable[[], object]) -> None:
        self._club, self._store, self._changed = club, store, changed
        self._by_month: dict[str, dict[str, ClubDay]] = {}
        self._moves: dict[str, dict[int, bytes]] = {}  # by date and member
        self._changes: list[DayRecord | MovesRecord] = []

    def on(self, date: str) -> ClubDay:
        return self._month(month_of(date)).get(date) or ClubDay(date)

    def can_read(self, date: str) -> bool:
        """If not, its month seems empty and is not written to, so that no timer fails over it."""
        self._month(month := month_of(date))
        return month in self._by_month

    def in_month(self, month: str) -> list[ClubDay]:
        """In order."""
        return [day for _, day in sorted(self._month(month).items())]

    def stored_pages(self) -> list[tuple[str, bytes]]:
        """All that are on disk, each after its date, and not yet decoded."""
        return self._store.pages(self._club) if self._store else []

    def packed(self) -> bytes:
        """Those that are in memory, which may be newer than their pages."""
        days = [day for month in self._by_month.values() for day in month.values()]
        return msgspec.msgpack.encode(days)

    def moves_of(self, date: str, member: int) -> PlayedMoves | None:
        """`None` if they are damaged, or too old to be kept."""
        with suppress(KeyError, zlib.error, msgspec.DecodeError):
            packed = zlib.decompressobj().decompress(self.packed_moves(date)[member], _MOST_BYTES)
            return msgspec.msgpack.decode(packed, type=PlayedMoves)
        return None

    def set_deal(self, date: str, deal: int) -> None:
        self._put(replace(self.on(date), deal=deal))

    def begin(self, date: str, member: int) -> None:
        day = self.on(date)
        if all(one.member != member for one in day.results):
            begun = first_result(member, self.on(days_after(date, -1)))
            self._put(replace(day, results=(*day.results, begun)))

    def call_off(self, date: str, member: int) -> None:
        day = self.on(date)
        self._put(replace(day, results=tuple(r for r in day.results if r.member != member)))

    def strike(self, date: str, member: int) -> None:
        """As if it had not been played: it is no ghost, and no part of a streak."""
        self.call_off(date, member)
        self._put_moves(date, member, b"")
        following = self.on(days_after(date, 1))
        if any(one.member == member for one in following.results):
            results = (replace(r, run=1) if r.member == member else r for r in following.results)
            self._put(replace(following, results=tuple(results)))

    def end(self, date: str, result: DayResult, played: PlayedMoves) -> None:
        self.begin(date, result.member)  # in case the day's page was damaged meanwhile
        day = self.on(date)
        results = (
            replace(result, run=one.run) if one.member == result.member else one
            for one in day.results
        )
        self._put(replace(day, deal=day.deal or played.deal, results=tuple(results)))
        self._put_moves(date, result.member, zlib.compress(msgspec.msgpack.encode(played)))

    def add_live_race(self, date: str, places: dict[int, int]) -> None:
        day = self.on(date)
        self._put(replace(day, live=(*day.live, places)))

    def take_changes(self) -> list[DayRecord | MovesRecord]:
        changes, self._changes = self._changes, []
        return changes

    def _put(self, day: ClubDay) -> None:
        if self.can_read(day.date):
            self._by_month[month_of(day.date)][day.date] = day
            self._changes.append(DayRecord(self._club, day))
            self._changed()

    def _put_moves(self, date: str, member: int, packed: bytes) -> None:
        self.packed_moves(date)[member] = packed
        self._changes.append(MovesRecord(self._club, date, {member: packed}))

    def _month(self, month: str) -> dict[str, ClubDay]:
        if month not in self._by_month:
            with suppress(RefusedError):
                stored = self._store.days(self._club, month) if self._store else []
                self._by_month[month] = {day.date: day for day in stored}
        return self._by_month.get(month, {})

    def packed_moves(self, date: str) -> dict[int, bytes]:
        """By member."""
        if date not in self._moves:
            for old in sorted(self._moves)[: 1 - _DATES_WITH_MOVES]:
                del self._moves[old]
            with suppress(RefusedError):
                self._moves[date] = self._store.moves(self._club, date) if self._store else {}
        return self._moves.get(date, {})
