"""A running server's part: the requests in its inbox, and its organisers' backups."""

import asyncio
from collections.abc import Callable
from functools import partial

from eightoff.server.rooms.clubs.transfers import CheckedBackup
from eightoff.server.runtime.admin import inbox, requests, uploads
from eightoff.server.runtime.service import Service
from eightoff.server.runtime.storage.store import Store
from eightoff.server.runtime.worker import Worker
from eightoff.shared.protocol.refusals import RefusedError

_LOOK_SECONDS = 0.1
_BACKUP_SECONDS = 60  # after which one is given up, so that those behind it get theirs


class ClubMover:
    """Runs until it is cancelled."""

    def __init__(self, service: Service, store: Store) -> None:
        self._service, self._store, self._folder = service, store, service.options.data
        self._transfers = service.hub.gateway.transfers
        self._worker = Worker(self._do_next_backup)

    async def run(self) -> None:
        try:
            while True:
                await inbox.answer_requests(self._folder, self._carry_out)
                if self._transfers.waiting:
                    self._worker.wake()
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            self._worker.close()

    async def _carry_out(self, request: bytes) -> bytes:
        service = self._service
        answer = service.change_clubs(
            partial(requests.carry_out, request, service.hub, self._store)
        )
        while self._store.unsaved or service.stopped.is_set():
            await asyncio.sleep(_LOOK_SECONDS)
        return answer

    async def _do_next_backup(self) -> bool:
        if not self._transfers.waiting:
            return False
        (caller, sent), limits = self._transfers.waiting.pop(0), self._service.options.limits
        work: Callable[[], bytes | CheckedBackup | RefusedError]
        if sent is None:
            work = partial(uploads.make_backup, self._folder, caller.club.number, limits)
        else:
            work = partial(uploads.check_backup, sent, self._folder, caller.club.id, limits)
        outcome = await self._worker.run(work, seconds=_BACKUP_SECONDS)
        outcome = outcome or RefusedError("backups_busy" if sent is None else "bad_backup")
        self._service.change_clubs(partial(self._transfers.finish, caller, outcome))
        return True
