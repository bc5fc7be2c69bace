"""Builds pages in a worker process, once for each change, however many ask for them."""

from collections.abc import Callable, Hashable
from http import HTTPStatus

from eightoff.server.runtime.worker import Worker
from eightoff.server.web.page import DeferredPage, Page

Deliver = Callable[[Page], None]
_MOST_KEPT_BYTES, _MOST_PAGES = 64 << 20, 200
_UNAVAILABLE = Page(b"That page cannot be made just now.\n", status=HTTPStatus.SERVICE_UNAVAILABLE)


class Pages:
    """Those that have been built, and those that someone is waiting for."""

    def __init__(self) -> None:
        self._worker = Worker(self._build_next)
        self._built: dict[Hashable, tuple[object, Page]] = {}  # the least recently used first
        self._wanted: dict[Hashable, tuple[DeferredPage, list[Deliver]]] = {}

    def get(self, deferred: DeferredPage, deliver: Deliver) -> None:
        if page := self._kept(deferred):
            deliver(page)
        elif deferred.key in self._wanted or len(self._wanted) < _MOST_PAGES:
            _, waiting = self._wanted.get(deferred.key, (deferred, []))
            waiting.append(deliver)
            self._wanted[deferred.key] = deferred, waiting
            self._worker.wake()
        else:
            deliver(_UNAVAILABLE)

    def close(self) -> None:
        self._worker.close()

    def _kept(self, deferred: DeferredPage) -> Page | None:
        kept = self._built.pop(deferred.key, None)
        if kept is None or kept[0] != deferred.version:
            return None
        self._built[deferred.key] = kept
        return kept[1]

    async def _build_next(self) -> bool:
        if not self._wanted:
            return False
        deferred, waiting = self._wanted.pop(next(iter(self._wanted)))
        if page := self._kept(deferred) or await self._worker.run(deferred.prepare()):
            self._built[deferred.key] = deferred.version, page
            while len(self._built) > _MOST_PAGES or (
                len(self._built) > 1
                and sum(len(kept.body) for _, kept in self._built.values()) > _MOST_KEPT_BYTES
            ):
                del self._built[next(iter(self._built))]
        for deliver in waiting:
            deliver(page or _UNAVAILABLE)
        return True
