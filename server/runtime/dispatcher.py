"""The rule that the server's promises rest on: commit, then send."""

import logging
import time
from collections.abc import Callable

from eightoff.server.core.effects import Close, DropJobs, Effect, Job, Log, Send
from eightoff.server.core.records import ActionRecord
from eightoff.server.runtime.storage.store import Store

log = logging.getLogger(__name__)


class Dispatcher:
    """Carries out the hub's effects. Nothing is sent until all that led up to it is committed."""

    def __init__(
        self,
        store: Store,
        send: Callable[[list[Send | Close]], None],
        solve: Callable[[Job | DropJobs], None],
    ) -> None:
        self.counts: dict[str, float] = dict.fromkeys(("actions", "commits", "commit seconds"), 0)
        self._store, self._send, self._solve = store, send, solve
        self._held: list[Send | Close] = []

    @property
    def waiting(self) -> bool:
        return bool(self._held) or self._store.unsaved

    def take(self, effects: list[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, (Send, Close)):
                self._held.append(effect)
            elif isinstance(effect, ActionRecord):
                self._store.add(effect)
                self.counts["actions"] += 1
            elif isinstance(effect, Log):
                log.info("%s", effect.text)
            elif isinstance(effect, Job | DropJobs):
                self._solve(effect)
            else:
                self._store.add(effect)

    def flush(self, **notes: float | str) -> None:
        """Raises `StorageError`, and then nothing has been sent."""
        if notes or self._store.unsaved:
            began = time.perf_counter()
            self._store.commit(**notes)
            self.counts["commits"] += 1
            self.counts["commit seconds"] += time.perf_counter() - began
        held, self._held = self._held, []
        self._send(held)
