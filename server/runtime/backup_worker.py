"""Makes and checks the backups that organisers ask for and send."""

from collections.abc import Callable
from functools import partial

from eightoff.server.rooms.clubs.transfers import CheckedBackup
from eightoff.server.runtime.admin import uploads
from eightoff.server.runtime.service import Service
from eightoff.server.runtime.worker import Worker
from eightoff.shared.protocol.refusals import RefusedError

_BACKUP_SECONDS = 60  # after which one is given up, so that those behind it get theirs


class BackupWorker:
    """These are not among the hub's jobs, since a restored club must be committed at once."""

    def __init__(self, service: Service) -> None:
        self._service, self._folder = service, service.options.data
        self._worker = Worker(self._do_next_backup)
        self._transfers = service.hub.gateway.transfers
        self._transfers.on_waiting = self._worker.wake

    def close(self) -> None:
        self._worker.close()

    async def _do_next_backup(self) -> bool:
        if not self._transfers.waiting:
            return False
        (caller, sent), limits = self._transfers.waiting.pop(0), self._service.options.limits
        work: Callable[[], bytes | CheckedBackup | RefusedError]
        if sent is None:
            work = partial(uploads.make_backup, self._folder, caller.club.number, limits)
        else:
            work = partial(
                uploads.check_backup, sent, self._folder, caller.club.links.club_id, limits
            )
        outcome = await self._worker.run(work, seconds=_BACKUP_SECONDS)
        outcome = outcome or RefusedError("backups_busy" if sent is None else "bad_backup")
        self._service.change_clubs(partial(self._transfers.finish, caller, outcome))
        return True
