"""When each room next has something to do."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf


class Alarms:
    """At most one for each room code: the earliest that it has been given."""

    def __init__(self) -> None:
        self.next = inf  # which may be that of one that has been cancelled
        self._heap: list[tuple[float, str]] = []  # an entry is stale unless also in `_due`
        self._due: dict[str, float] = {}

    def __contains__(self, code: str) -> bool:
        return code in self._due

    def set(self, code: str, due: float) -> None:
        if due < self._due.get(code, inf):
            self._due[code], self.next = due, min(self.next, due)
            heappush(self._heap, (due, code))
            # Far-off alarms go stale at each change, and would otherwise pile up for hours.
            if len(self._heap) > 4 * len(self._due) + 64:
                self._heap = sorted((due, code) for code, due in self._due.items())
                self.next = self._heap[0][0]

    def cancel(self, code: str) -> None:
        self._due.pop(code, None)

    def ringing(self, now: float) -> Iterator[str]:
        while self.next <= now:
            due, code = heappop(self._heap)
            self.next = self._heap[0][0] if self._heap else inf
            if self._due.get(code) == due:
                del self._due[code]
                yield code
