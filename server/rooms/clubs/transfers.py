"""The backups that organisers ask for, and those that they send."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from eightoff.server.club.clubs import Clubs
from eightoff.server.core.effects import ConnectionId, CountAgainst, Effect
from eightoff.server.core.limits import COST_OF_OTHER_MESSAGES, MEGABYTE, Limits
from eightoff.server.core.quota import Quota
from eightoff.server.rooms.admission import Admission
from eightoff.server.rooms.clubs.callers import Callers, ClubCaller
from eightoff.server.rooms.clubs.copies import ClubCopy
from eightoff.server.rooms.clubs.restorer import ClubRestorer
from eightoff.shared.protocol import club_messages as messages
from eightoff.shared.protocol.messages import Refused
from eightoff.shared.protocol.refusals import RefusedError

_MOST_AT_ONCE = 8  # of each kind, since they are held in memory
_AROUND_A_PART = 64  # bytes of its message


class BackupTask(NamedTuple):
    """Slow work, which is not for the hub."""

    caller: ClubCaller
    sent: bytes | None  # a backup to check; or with none, one is to be made


class CheckedBackup(NamedTuple):
    """What was in a backup that an organiser has sent."""

    copy: ClubCopy
    size: int  # in all
    in_pages: int  # the bytes that the store does not count by itself


@dataclass(slots=True)
class _Upload:
    size: int
    data: bytearray = field(default_factory=bytearray)


class BackupTransfers:
    """Whoever does a task that is `waiting` gives the outcome to `finish`."""

    def __init__(
        self,
        clubs: Clubs,
        callers: Callers,
        restorer: ClubRestorer,
        admission: Admission,
        quota: Quota,
        limits: Limits,
        effects: list[Effect],
    ) -> None:
        self._clubs, self._callers, self._restorer, self._effects = (
            clubs,
            callers,
            restorer,
            effects,
        )
        self._admission, self._quota, self._limits = admission, quota, limits
        self._part_bytes = limits.message_bytes - _AROUND_A_PART
        self._uploads: dict[ConnectionId, _Upload] = {}  # the longest silent first
        self.waiting: list[BackupTask] = []
        self.on_waiting: Callable[[], object] = lambda: None

    def serve(self, caller: ClubCaller, order: messages.BackupOrder, now: float) -> None:
        """Or raise `RefusedError`."""
        match order:
            case messages.AskBackup():
                self._admission.count_backup(caller.visitor, now)
                self._queue(BackupTask(caller, None))
            case messages.OfferBackup(size):
                self._begin(caller, size, now)
            case messages.BackupPart(data) if upload := self._uploads.pop(caller.connection, None):
                if len(data) != min(self._part_bytes, upload.size - len(upload.data)):
                    raise RefusedError("bad_backup")
                upload.data += data
                caller.rate_limit.debt -= COST_OF_OTHER_MESSAGES  # its offer has been counted
                if len(upload.data) < upload.size:
                    self._uploads[caller.connection] = upload
                else:
                    self._queue(BackupTask(caller, bytes(upload.data)))
            case _:
                raise RefusedError("backups_busy")  # its upload has had to make way

    def forget(self, connection: ConnectionId) -> None:
        self._uploads.pop(connection, None)

    def _begin(self, caller: ClubCaller, size: int, now: float) -> None:
        if size > self._limits.backup_megabytes * MEGABYTE:
            raise RefusedError("backup_too_large", megabytes=self._limits.backup_megabytes)
        self._quota.check_backup(caller.club.founder, size)
        self._admission.count_backup(caller.visitor, now)
        if len(self._uploads) >= _MOST_AT_ONCE:
            del self._uploads[next(iter(self._uploads))]
        self._uploads[caller.connection] = _Upload(size)
        self._callers.tell([caller], messages.ReadyForBackup(self._part_bytes))

    def _queue(self, task: BackupTask) -> None:
        self.waiting = [one for one in self.waiting if self._is_there(one.caller)]
        if len(self.waiting) >= _MOST_AT_ONCE:
            raise RefusedError("backups_busy")
        self.waiting.append(task)
        self.on_waiting()

    def _is_there(self, caller: ClubCaller) -> bool:
        """It is not, once its club has gone or its key has been replaced."""
        return self._callers.by_connection.get(caller.connection) is caller

    def finish(
        self, caller: ClubCaller, outcome: bytes | CheckedBackup | RefusedError, now: float
    ) -> None:
        if not self._is_there(caller):
            return
        try:
            if isinstance(outcome, RefusedError):
                raise outcome
            if isinstance(outcome, bytes):
                self._callers.tell([caller], messages.Backup(outcome))
            else:
                self._restore(caller, outcome, now)
        except RefusedError as error:
            self._callers.tell([caller], Refused.of(error))

    def _restore(self, caller: ClubCaller, backup: CheckedBackup, now: float) -> None:
        """The club keeps its organiser's link, its founder, and any date on which it expires."""
        club, copy = caller.club, backup.copy
        used = copy.days or any(page.evening.entries for page in copy.evenings)
        record = replace(
            copy.record,
            name=copy.record.name or club.name,
            time_zone=copy.record.time_zone or club.calendar.time_zone,
            organiser_key=club.links.organiser_key,
            unused_since="" if used else club.unused_since,
        )
        if sum(one.listed and not one.removed for one in record.members) > club.most_members:
            raise RefusedError("club_full", limit=club.most_members)
        if not self._clubs.are_free(record.keys_by_hash(), but_for=club.number):
            raise RefusedError("club_is_here")
        self._quota.check_backup(club.founder, backup.size)
        # Were codes kept where they are free, a backup could find out which are not.
        copy = self._restorer.placed(replace(copy, record=record), club, keeping_codes=False)
        self._callers.tell([caller], messages.BackupRestored())
        self._restorer.restore(copy, club, now)
        self._effects.append(CountAgainst(copy.record.number, club.founder, backup.in_pages))
