"""What a running server does by the clock, whatever its players do."""

import asyncio
from itertools import count

from eightoff.server.runtime.awake import SleepInhibitor
from eightoff.server.runtime.headless import Headless
from eightoff.server.runtime.service import CONNECTION_GROUPS, Service
from eightoff.server.runtime.storage.store import Store

_TICKS_A_SECOND = 10
_TICKS_AN_HOUR = 3600 * _TICKS_A_SECOND
_SYNCS_A_CHECKPOINT = 5


async def maintain(
    service: Service, store: Store, headless: Headless | None, awake: SleepInhibitor
) -> None:
    """Returns when the server should stop."""
    options, loop = service.options, asyncio.get_running_loop()
    busy_at = service.now()
    forgetting = expiring = racing = timed = False
    disk_work: asyncio.Future[None] | None = None
    syncs = count()
    for tick in count():
        now = service.now()
        on_the_second = tick % _TICKS_A_SECOND == 0
        on_the_half_second = tick % (_TICKS_A_SECOND // 2) == 0
        if forgetting or tick % _TICKS_AN_HOUR == 0:
            forgetting = store.forget_some_races(options.limits.keep_days)
        if expiring or tick % _TICKS_AN_HOUR == 0:
            expiring = service.expire_some_clubs()
        service.check_connections(tick % CONNECTION_GROUPS, now)
        if headless and headless.done(now):
            return
        rooms = service.hub.rooms.values()
        if on_the_half_second:
            in_a_race = [room.state for room in rooms if not room.state.between_races]
            racing = bool(in_a_race)
            timed = not all(state.awaits_organiser for state in in_a_race)
        if on_the_second:
            store.measure_the_disk()
            # A tournament is on also between its rounds, for as long as anyone is there.
            awake.keep(timed or any(room.event.lasting for room in service.hub.attended))
        if on_the_second and (disk_work is None or disk_work.done()):
            if store.unsynced:
                checkpoint = next(syncs) % _SYNCS_A_CHECKPOINT == 0
                disk_work = loop.run_in_executor(None, store.sync, checkpoint)
            elif store.must_wipe and not racing:
                disk_work = loop.run_in_executor(None, store.wipe)
        # A tournament can wait for another day without its server.
        if service.connections or timed or not all(room.event.lasting for room in rooms):
            busy_at = now
            if on_the_half_second and racing:
                service.commit()
        elif options.exit_when_idle is not None and now - busy_at > options.exit_when_idle:
            return
        await asyncio.sleep(1 / _TICKS_A_SECOND)
        if service.stopped.is_set():
            return
