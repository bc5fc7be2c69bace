import time

import pytest

from eightoff.server.runtime import clock
from eightoff.server.runtime.clock import Clock, today
from eightoff.shared.protocol.refusals import RefusedError


@pytest.fixture
def machine(monkeypatch):
    state = {"steady": 500.0, "time": 1e9, "boot": "first"}
    monkeypatch.setattr(clock, "_steady", lambda: state["steady"])
    monkeypatch.setattr(time, "time", lambda: state["time"])
    monkeypatch.setattr(clock, "_boot_id", lambda: state["boot"])
    return state


@pytest.mark.parametrize(
    ("later", "outage"),
    [
        ({"steady": 530, "time": 1e9 - 3600}, 30),
        ({"steady": 5, "time": 1e9 + 90, "boot": "second"}, 90),
        ({"steady": 5, "time": 0, "boot": "second"}, 0),
    ],
)
def test_the_clock_runs_on_across_a_restart_and_never_back(machine, later, outage):
    first = Clock({})
    notes = first.notes()
    machine.update(later)
    second = Clock(notes)
    assert (second.down_at, second.now()) == (0, outage)
    machine["time"] += 86400
    assert second.now() == outage


def test_the_date_is_that_of_the_time_zone():
    assert today("Pacific/Pago_Pago") < today("Pacific/Kiritimati")  # they are 25 hours apart


@pytest.mark.parametrize("zone", ["Europe", "Mars/Olympus", "../x", "/etc", "a\0", "x" * 3000])
def test_what_is_no_time_zone_is_refused(zone):
    with pytest.raises(RefusedError, match="is not a time zone"):
        today(zone)
