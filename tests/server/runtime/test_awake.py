import logging
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager, nullcontext

import pytest
import wakepy

from eightoff.server.runtime.awake import SleepInhibitor
from tests.support import PATIENCE


@pytest.fixture
def system(monkeypatch):
    """Stands in for the system's power manager, and answers only when it is let."""
    heard = queue.SimpleQueue()
    may_answer = threading.Event()

    @contextmanager
    def running(**_):
        heard.put("awake")
        may_answer.wait(PATIENCE)
        yield
        heard.put("may sleep")

    monkeypatch.setattr(wakepy.keep, "running", running)
    return heard, may_answer


def test_each_change_is_passed_on_once_and_closing_lets_go(system):
    (heard, may_answer), wakefulness = system, SleepInhibitor()
    may_answer.set()
    for awake in (True, False, True):
        for _ in range(10):
            wakefulness.keep(awake)
        assert heard.get(timeout=PATIENCE) == ("awake" if awake else "may sleep")
    wakefulness.close()
    wakefulness.keep(True)
    wakefulness._thread.join(PATIENCE)
    assert (heard.get_nowait(), heard.empty()) == ("may sleep", True)


@pytest.mark.parametrize("screen_on", [True, False])
def test_the_screen_is_kept_on_too_if_that_is_wanted(system, monkeypatch, screen_on):
    (heard, may_answer), wakefulness = system, SleepInhibitor(screen_on=screen_on)
    monkeypatch.setattr(wakepy.keep, "presenting", lambda **_: nullcontext(heard.put("screen on")))
    may_answer.set()
    wakefulness.keep(True)
    assert heard.get(timeout=PATIENCE) == "awake"
    wakefulness.close()
    assert heard.get(timeout=PATIENCE) == ("screen on" if screen_on else "may sleep")


def test_a_slow_system_holds_nobody_up(system):
    (heard, may_answer), wakefulness = system, SleepInhibitor()
    wakefulness.keep(True)
    assert heard.get(timeout=PATIENCE) == "awake"
    wakefulness.keep(False)
    wakefulness.close()
    assert heard.empty()
    may_answer.set()
    assert heard.get(timeout=PATIENCE) == "may sleep"


def test_where_it_cannot_work_there_is_one_line(monkeypatch, caplog, capfd, recwarn):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    caplog.set_level(logging.INFO)
    wakefulness = SleepInhibitor()
    for awake in (True, False, True):
        wakefulness.keep(awake)
        wakefulness._thread.join(PATIENCE)
    wakefulness.close()
    assert ["cannot be kept awake" in line for line in caplog.messages] == [True]
    assert (capfd.readouterr(), recwarn.list) == (("", ""), [])


def test_nothing_is_loaded_or_started_until_a_race_is_on():
    program = (
        "import sys, threading; from eightoff.server.runtime.awake import SleepInhibitor;"
        "SleepInhibitor().keep(False); print('wakepy' in sys.modules, threading.active_count())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False 1\n"
