"""What a running server does by the clock."""

import asyncio
import os
from contextlib import closing
from unittest.mock import Mock

import pytest

from eightoff.server.core.effects import DropEvening
from eightoff.server.rooms.access import AT_HOME
from eightoff.server.runtime.maintenance import maintain
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.service import Service
from eightoff.server.runtime.storage.store import Store
from tests.e2e.processes import wait_for


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


async def test_the_last_write_is_synced_though_nobody_is_left(store, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", fsync := Mock())
    service = Service(Options("127.0.0.1", 0, tmp_path), store)
    maintenance = asyncio.create_task(maintain(service, store, None, Mock()))
    for count in (1, 2):
        await asyncio.to_thread(wait_for, lambda n=count: fsync.call_count == n, "the sync")
        store.add(DropEvening(1))
        service.commit()
    service.stop()
    await maintenance


async def test_an_outage_that_takes_long_to_handle_is_not_another(store, tmp_path):
    service, clock = Service(Options("127.0.0.1", 0, tmp_path), store), [100.0]

    def slowly(*_):
        clock[0] += 10
        return []

    service.clock.now, service.hub.woke = lambda: clock[0], Mock(side_effect=slowly)
    assert [service.now() for _ in range(3)] == [110] * 3
    assert service.hub.woke.call_count == 1
    service.stop()


@pytest.mark.parametrize("met_by", ["the timer", "maintenance"])
async def test_a_fault_in_what_is_due_does_not_stop_the_server(store, tmp_path, caplog, met_by):
    service = Service(Options("127.0.0.1", 0, tmp_path), store)
    service.hub.clubs.sweep = Mock(side_effect=ValueError("a fault"))
    service.hub.gateway.sweep_at = 0
    if met_by == "maintenance":
        assert not service.expire_some_clubs()
    service.set_public_address(AT_HOME)  # which sets the timer
    await asyncio.to_thread(wait_for, lambda: "a fault" in caplog.text, "the fault")
    store.add(DropEvening(1))
    service.set_public_address(AT_HOME)
    await asyncio.to_thread(wait_for, lambda: not store.unsaved, "the next commit")
    service.stop()
