"""Jobs that wait for one worker."""

from collections.abc import Callable
from functools import partial
from typing import Any

from eightoff.server.core.effects import Job
from eightoff.server.runtime.jobs.answers import WholeJob, answer_to
from eightoff.server.runtime.worker import Worker


class JobQueue:
    """Does its jobs in the order in which they came, but those of the `urgent` kind first.

    A room or a club has at most one job of a kind waiting: a new one replaces it.
    """

    def __init__(
        self,
        solved: Callable[[Job, Any], None],
        *,
        urgent: type[Job] | None = None,
        idle: bool = False,
        seconds: float | None = None,
    ) -> None:
        self._solved, self._urgent, self._seconds = solved, urgent, seconds
        self._waiting: dict[tuple[str | int, type[Job]], WholeJob] = {}  # by owner and kind
        self._worker = Worker(self._do_next, idle=idle)

    def put(self, owner: str | int, job: WholeJob) -> None:
        """The owner is a room's code or a club's number."""
        self._waiting[owner, type(job)] = job
        self._worker.wake()

    def drop(self, owner: str | int, kind: type[Job]) -> None:
        self._waiting.pop((owner, kind), None)

    def close(self) -> None:
        self._worker.close()

    async def _do_next(self) -> bool:
        if not self._waiting:
            return False
        urgent = (key for key, job in self._waiting.items() if type(job) is self._urgent)
        job = self._waiting.pop(next(urgent, next(iter(self._waiting))))
        self._solved(job, await self._worker.run(partial(answer_to, job), seconds=self._seconds))
        return True
