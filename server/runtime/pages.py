"""Builds pages in a worker process, once for each change, however many ask for them."""

from collections.abc import Callable, Hashable
from http import HTTPStatus

from eightoff.server.runtime.worker import Worker
from eightoff.server.web.page import Later, Page

Deliver = Callable[[Page], None]
_MOST_KEPT_BYTES, _MOST_PAGES = 64 << 20, 200
_UNAVAILABLE = Page(b"That page cannot be made just now.\n", status=HTTPStatus.SERVICE_UNAVAILABLE)


class Pages:
    """Those that have been built, and those that someone is waiting for."""

    def __init__(self) -> None:
        self._worker = Worker(self._build_next)
        self._built: dict[Hashable, tuple[object, Page]] = {}  # the least recently used first
        self._wanted: dict[Hashable, tuple[Later, list[Deliver]]] = {}

    def get(self, later: Later, deliver: Deliver) -> None:
        if page := self._kept(later):
            deliver(page)
        elif later.key in self._wanted or len(self._wanted) < _MOST_PAGES:
            _, waiting = self._wanted.get(later.key, (later, []))
            waiting.append(deliver)
            self._wanted[later.key] = later, waiting
            self._worker.wake()
        else:
            deliver(_UNAVAILABLE)

    def close(self) -> None:
        self._worker.close()

    def _kept(self, later: Later) -> Page | None:
        kept = self._built.pop(later.key, None)
        if kept is None or kept[0] != later.version:
            return None
        self._built[later.key] = kept
        return kept[1]

    async def _build_next(self) -> bool:
        if not self._wanted:
            return False
        later, waiting = self._wanted.pop(next(iter(self._wanted)))
        if page := self._kept(later) or await self._worker.run(later.prepare()):
            self._built[later.key] = later.version, page
            while len(self._built) > _MOST_PAGES or (
                len(self._built) > 1
                and sum(len(kept.body) for _, kept in self._built.values()) > _MOST_KEPT_BYTES
            ):
                del self._built[next(iter(self._built))]
        for deliver in waiting:
            deliver(page or _UNAVAILABLE)
        return True
