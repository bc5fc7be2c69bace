"""The server's log, which visitors must not be able to fill a disk with."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable

from eightoff.server.core.limits import RateLimit

LINES_A_DAY = 10_000  # of each level, so that a flood of rooms hides no warning
_RATE = LINES_A_DAY / 86_400


class LineLimit(logging.Filter):
    """Leaves out the lines that are too many. The next that is written says how many."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock = clock
        self._written: defaultdict[int, RateLimit] = defaultdict(RateLimit)
        self._left_out: Counter[int] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        if not self._written[record.levelno].try_spend(_RATE, LINES_A_DAY, self._clock()):
            self._left_out[record.levelno] += 1
            return False
        if count := self._left_out.pop(record.levelno, 0):
            record.msg = f"{record.msg} (lines left out before this one: {count})"
        return True


def start_the_log() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(LineLimit())
    form = "%(asctime)s %(levelname)s %(message)s"
    logging.basicConfig(level=logging.INFO, format=form, handlers=[handler])
