"""Keeps the computer from falling asleep while others depend on it."""

import logging
import threading
import warnings
from contextlib import ExitStack, suppress

log = logging.getLogger(__name__)


class SleepInhibitor:
    """Asks the system from a thread of its own, since an answer can take seconds."""

    def __init__(self, *, screen_on: bool = False) -> None:
        self._screen_on = screen_on
        self._wanted = self._closed = False
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    def keep(self, awake: bool) -> None:
        """Returns at once, and costs nothing unless the wish has changed."""
        if awake == self._wanted or self._closed:
            return
        with self._changed:
            self._wanted = awake
            self._changed.notify()
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="awake", daemon=True)
            with suppress(RuntimeError):  # no thread is to be had
                self._thread.start()

    def close(self) -> None:
        """Does not wait: the system forgets the wish of a process that has ended."""
        with self._changed:
            self._wanted, self._closed = False, True
            self._changed.notify()

    def _run(self) -> None:
        # It would log several lines about each method that it tries.
        logging.getLogger("wakepy").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", module="wakepy")
        try:
            from wakepy import keep

            while self._wait_until(wanted=True):
                with ExitStack() as held:
                    held.enter_context(keep.running(on_fail="error"))
                    if self._screen_on:  # a computer with no screen is still to be kept awake
                        held.enter_context(keep.presenting(on_fail="pass"))
                    self._wait_until(wanted=False)
        except Exception:  # each system fails in its own way, and none may stop a race
            log.info("This computer cannot be kept awake. If it sleeps by itself, turn that off.")

    def _wait_until(self, *, wanted: bool) -> bool:
        """False once closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._wanted == wanted or self._closed)
            return not self._closed
