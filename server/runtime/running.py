"""The life of a server process: listening, saying where, regular chores, and stopping."""

import asyncio
import gc
import secrets
import socket
import ssl
import sys
from contextlib import closing, suppress
from functools import partial
from itertools import count

from eightoff.server.rooms.exposure import Exposure
from eightoff.server.runtime.awake import Wakefulness
from eightoff.server.runtime.dispatcher import log
from eightoff.server.runtime.headless import Headless
from eightoff.server.runtime.opening import first_reach, keep_open
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.service import Service
from eightoff.server.runtime.storage.store import Store
from eightoff.server.runtime.transport.listening import (
    accept_on,
    hosts_of,
    listen,
    listen_for_a_tunnel,
    tls_context,
)
from eightoff.shared.protocol.links import seat_link
from eightoff.shared.system.addresses import with_port
from eightoff.shared.system.commandline import on_stop_signals
from eightoff.shared.system.folders import ADDRESS_FILE, TUNNEL_FILE
from eightoff.shared.text import isolated

_BEAT_SECONDS = 0.1
_BEATS_A_SECOND, _BEATS_AN_HOUR = 10, 36_000
_SYNCS_A_CHECKPOINT = 5


def run_server(options: Options) -> None:
    loop_factory = None
    if sys.platform != "win32":
        import resource

        import uvloop

        loop_factory = uvloop.new_event_loop
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = options.limits.connections + 1000
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard % 2**63)), hard))
    tls = tls_context(options)
    with (
        closing(Store(options.data, fsync=options.fsync)) as store,
        listen(options, last_port=int(store.notes().get("port", 0))) as listener,
        asyncio.Runner(loop_factory=loop_factory) as runner,
    ):
        runner.run(_serve(options, store, listener, tls))


async def _serve(
    options: Options, store: Store, listener: socket.socket, tls: ssl.SSLContext | None
) -> None:
    loop, port = asyncio.get_running_loop(), listener.getsockname()[1]
    store.commit(port=port)
    owner_key = secrets.token_urlsafe() if options.personal else ""
    exposure = Exposure(first_reach(options, store), owner_key, behind_proxy=options.behind_proxy)
    if options.personal and "tunnelled" in store.notes():
        exposure.was_opened = True
    service = Service(options, store, exposure)
    on_stop_signals(lambda: loop.call_soon_threadsafe(service.stop))

    # Races make next to no cycles, so frequent collections would only stall the moves.
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)
    headless = Headless(service, options.tournament) if options.tournament else None
    # A Windows laptop stands by when its screen goes off. And an evening's screen may be projected.
    awake = Wakefulness(screen_on=sys.platform == "win32" or options.personal or bool(headless))
    chores = [
        asyncio.create_task(_do_chores(service, store, headless, awake)),
        asyncio.create_task(
            accept_on(listener, service.new_peer, tls, options.limits.hello_seconds)
        ),
    ]
    if options.personal:
        from_tunnel = partial(service.new_peer, at_tunnel_port=True)
        chores.append(asyncio.create_task(accept_on(_tunnel_listener(service, store), from_tunnel)))
        chores.append(asyncio.create_task(keep_open(service, store, port)))
    if options.announce:
        from eightoff.server.runtime.transport.announcer import announce

        chores.append(asyncio.create_task(announce(service.hub, options, port)))
    _say_where(options, port, owner_key, headless)
    log.info("Started, with %d open rooms from %s", len(service.hub.rooms), store.path)

    await asyncio.wait([chores[0]])
    if options.personal and not service.stopped.is_set():
        service.note_the_time(reach="")  # the evening is over, and the next one chooses anew
    service.stop()
    awake.close()
    for chore in chores[1:]:
        chore.cancel()
    await asyncio.wait(chores)
    for _ in range(20):  # lets the goodbyes arrive
        await asyncio.sleep(0.05 if service.peers else 0)
    for peer in list(service.peers.values()):
        peer.abort()
    chores[0].result()
    if service.failure:
        raise service.failure
    log.info("Stopped. Any open rooms go on at the next start.")


def _tunnel_listener(service: Service, store: Store) -> socket.socket:
    listener = listen_for_a_tunnel(last_port=int(store.notes().get("tunnel_port", 0)))
    port = listener.getsockname()[1]
    service.note_the_time(tunnel_port=port)
    log.info("A tunnel is to lead to %s", address := f"http://127.0.0.1:{port}")
    with suppress(OSError):
        (service.options.data / TUNNEL_FILE).write_text(address)
    return listener


def _say_where(options: Options, port: int, owner_key: str, headless: Headless | None) -> None:
    secure, addresses = "s" * bool(options.cert), [with_port(h, port) for h in hosts_of(options)]
    line = "Listening on " + " and ".join(f"ws{secure}://{address}" for address in addresses)
    with suppress(OSError):
        (file := options.data / ADDRESS_FILE).touch(mode=0o600)
        file.write_text(f"{line}\n{owner_key}".strip())
    print(line)
    if options.public_url:
        print(f"Public address: {options.public_url}")
    if headless:
        url, code = options.public_url or f"http{secure}://{addresses[0]}", headless.room.code
        print(f"Room code: {code}")
        print(f"Organiser's key: {headless.key}")
        print(f"Big screen: {url}/{code}")
        print(f"Players' link: {seat_link(url, code)}")
        if headless.season_link:
            print(f"The season's page, for members only: {url}{headless.season_link}")
        for question in headless.questions:
            one, other = isolated(question.name), isolated(question.other_name)
            counted = "as one" if question.counted else "apart"
            print(f"Is {one} the same as {other}? They count {counted} until the desk answers.")
        if headless.carried_on:
            print("Carrying on the stored tournament as it was set up; --new begins another.")
    sys.stdout.flush()


async def _do_chores(
    service: Service, store: Store, headless: Headless | None, awake: Wakefulness
) -> None:
    """Returns when the server should stop."""
    options, loop = service.options, asyncio.get_running_loop()
    busy_at = service.now()
    forgetting = racing = timed = False
    disk_work: asyncio.Future[None] | None = None
    syncs = count()
    for beat in count():
        now, turn = service.now(), beat % _BEATS_A_SECOND
        if forgetting or beat % _BEATS_AN_HOUR == 0:
            forgetting = store.forget_some_races(options.limits.keep_days)
        for peer in list(service.tenths[turn].values()):
            try:
                peer.tend(now)
            except Exception:  # whatever is wrong with one connection must not stop the rest
                log.exception("Dropping a connection")
                peer.abort()
        if headless and headless.done(now):
            return
        rooms = service.hub.rooms.values()
        if turn % 5 == 0:
            on = [room.state for room in rooms if not room.state.between_races]
            racing, timed = bool(on), not all(state.awaits_organiser for state in on)
        if turn == 0:
            # A tournament is on also between its rounds, for as long as anyone is there.
            awake.keep(timed or any(room.event.lasting for room in service.hub.attended))
        if turn == 0 and (disk_work is None or disk_work.done()):
            if store.unsynced:
                checkpoint = next(syncs) % _SYNCS_A_CHECKPOINT == 0
                disk_work = loop.run_in_executor(None, store.sync, checkpoint)
            elif store.must_wipe and not racing:
                disk_work = loop.run_in_executor(None, store.wipe)
        # A tournament can wait for another day without its server.
        if service.peers or timed or not all(room.event.lasting for room in rooms):
            busy_at = now
            if turn % 5 == 0 and racing:
                service.note_the_time()
        elif options.exit_when_idle is not None and now - busy_at > options.exit_when_idle:
            return
        await asyncio.sleep(_BEAT_SECONDS)
        if service.stopped.is_set():
            return
