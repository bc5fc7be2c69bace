"""The server's clock: steady whatever the time of day does, and running on across restarts."""

import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import excerpt

Notes = Mapping[str, float | str]
# Every deadline rests on this one figure, so a damaged copy of it is outvoted.
_COPIES = ("clock", "clock 2", "clock 3")
_LONGEST_OUTAGE = 1e9  # in seconds; past this the clock would lose its milliseconds

# One that goes on while the computer sleeps, as the players' clocks do.
if sys.platform == "linux":
    _steady = partial(time.clock_gettime, time.CLOCK_BOOTTIME)
elif sys.platform == "win32":
    _steady = time.perf_counter  # its monotonic clock may tick only every 16 ms
else:
    _steady = partial(time.clock_gettime, time.CLOCK_MONOTONIC)


class Clock:
    """Tells the time in seconds, and when the last run was last seen."""

    def __init__(self, notes: Notes) -> None:
        """`notes` are what the last run's `notes()` gave, or empty."""
        copies = sorted(float(notes[name]) for name in _COPIES if name in notes) or [0]
        self.down_at = copies[len(copies) // 2]
        self._boot = _boot_id()
        steady = _steady()
        if self._boot and notes.get("boot") == self._boot and "since boot" in notes:
            outage = steady - float(notes["since boot"])
        else:
            # After a reboot only the time of day can tell. If that is wrong, so is the length of
            # the outage; but deadlines move by that same length, so none comes early or late.
            outage = time.time() - float(notes.get("time", time.time()))
        self._offset = self.down_at + min(max(outage, 0), _LONGEST_OUTAGE) - steady

    def now(self) -> float:
        return _steady() + self._offset

    def notes(self) -> Notes:
        steady = _steady()
        return {
            **dict.fromkeys(_COPIES, steady + self._offset),
            "since boot": steady,
            "boot": self._boot,
            "time": time.time(),
        }


def _boot_id() -> str:
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return ""


def today(time_zone: str = "") -> str:
    """In ISO 8601. With no zone, it is where the server stands."""
    try:
        return datetime.now(ZoneInfo(time_zone) if time_zone else None).date().isoformat()
    except (KeyError, ValueError, OSError):
        raise RefusedError("bad_time_zone", name=excerpt(time_zone)) from None
