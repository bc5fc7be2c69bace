"""Work that must not hold up a frame. Its results come back between frames."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any, TypeVar

from eightoff.client.ui.system import error_log
from eightoff.shared.errors import EightOffError

T = TypeVar("T")


def in_a_thread(work: Callable[[], T]) -> Future[T]:
    """For work that waits for a person. Unlike an executor's thread, it lets the program end."""
    answer: Future[T] = Future()

    def run() -> None:
        try:
            answer.set_result(work())
        except Exception as error:  # which whoever holds the future is given
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return answer


class Background:
    """Hands work to a thread or a process, and calls back from the main loop."""

    def __init__(self, make_executor: Callable[[], Executor], wake: Callable[[], None]) -> None:
        self.executor: Executor | None = None  # made on first use, to keep start-up short
        self._make_executor = make_executor
        self.wake = wake
        self._awaited: list[tuple[Future[Any], Callable[[Future[Any]], object]]] = []

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    def submit(self, work: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        try:
            self.executor = self.executor or self._make_executor()
            future = self.executor.submit(work)
        except BrokenExecutor:
            self.executor = self._make_executor()
            future = self.executor.submit(work)
        self._awaited.append((future, then))
        future.add_done_callback(lambda _: self.wake())

    def deliver(self) -> None:
        for future, then in [pair for pair in self._awaited if pair[0].done()]:
            self._awaited.remove((future, then))
            error = future.exception()
            # A screen carries on without the answer, so nothing else would tell of a bug.
            if error and not isinstance(error, BrokenExecutor | EightOffError):
                error_log.write(error)
            then(future)


class SingleJob:
    """One job at a time, so that the next is always for what is wanted by then."""

    def __init__(self, background: Background) -> None:
        self.busy = False
        self._background = background

    def submit(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        """Only when it is not `busy`. A job fails when its worker dies, or by a bug."""

        def done(job: Future[T]) -> None:
            self.busy = False
            if job.exception():
                failed()
            else:
                then(job.result())

        self.busy = True
        self._background.submit(work, then=done)
