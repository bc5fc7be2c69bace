"""Work that must not hold up a frame. Its results come back between frames."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any, TypeVar

T = TypeVar("T")


class Background:
    def __init__(self, make_executor: Callable[[], Executor], wake: Callable[[], None]) -> None:
        self.executor: Executor | None = None  # made on first use, to keep start-up short
        self._make_executor = make_executor
        self._wake = wake
        self._awaited: list[tuple[Future[Any], Callable[[Future[Any]], object]]] = []

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    def submit(
        self,
        work: Callable[..., T],
        *args: object,
        then: Callable[[Future[T]], object],
        **kw: object,
    ) -> None:
        try:
            self.executor = self.executor or self._make_executor()
            future = self.executor.submit(work, *args, **kw)
        except BrokenExecutor:
            self.executor = self._make_executor()
            future = self.executor.submit(work, *args, **kw)
        self._awaited.append((future, then))
        future.add_done_callback(lambda _: self._wake())

    def deliver(self) -> None:
        for awaited in [pair for pair in self._awaited if pair[0].done()]:
            self._awaited.remove(awaited)
            awaited[1](awaited[0])
