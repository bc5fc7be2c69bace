"""When a connection is given up."""

from collections.abc import Callable
from math import inf

from eightoff.server.core.limits import Limits

_CLOSING_SECONDS = 2


class Timeouts:
    """A connection may be silent for only so long, and may have a deadline besides."""

    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        self.heard_at = now()
        self._now = now
        self._longest_silence: float = limits.silent_seconds
        self._deadline = self.heard_at + limits.hello_seconds

    def expired(self, now: float) -> bool:
        return now > self._deadline or now > self.heard_at + self._longest_silence

    def allow(self, seconds: float) -> None:
        """From now, whatever the deadline was."""
        self._deadline = self._now() + seconds

    def allow_silence(self) -> None:
        self._longest_silence = inf

    def expect_close(self) -> None:
        self._deadline = min(self._deadline, self._now() + _CLOSING_SECONDS)

    def postpone(self, seconds: float) -> None:
        self.heard_at += seconds
        self._deadline += seconds
