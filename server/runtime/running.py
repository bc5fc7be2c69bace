"""The life of a server process: listening, saying where, and stopping."""

import asyncio
import gc
import logging
import secrets
import socket
import ssl
import sys
from contextlib import closing, suppress
from functools import partial

from eightoff.server.rooms.access import AccessPolicy
from eightoff.server.runtime.admin.inbox import startup_lock
from eightoff.server.runtime.awake import SleepInhibitor
from eightoff.server.runtime.backup_worker import BackupWorker
from eightoff.server.runtime.command_answers import answer_commands
from eightoff.server.runtime.headless import Headless
from eightoff.server.runtime.maintenance import maintain
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.public_access import first_public_address, keep_open, publish_url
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
from eightoff.shared.system.folders import ADDRESS_FILE, OF_A_WINDOW, TUNNEL_FILE
from eightoff.shared.text import isolated

log = logging.getLogger(__name__)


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
    with startup_lock(options.data):
        store = Store(options.data, fsync=options.fsync)
    with (
        closing(store),
        listen(options, last_port=int(store.notes().get("port", 0))) as listener,
        asyncio.Runner(loop_factory=loop_factory) as runner,
    ):
        runner.run(_serve(options, store, listener, tls))


async def _serve(
    options: Options, store: Store, listener: socket.socket, tls: ssl.SSLContext | None
) -> None:
    loop, port = asyncio.get_running_loop(), listener.getsockname()[1]
    store.commit(port=port, node=options.node)
    owner_key = secrets.token_urlsafe()
    access = AccessPolicy(
        first_public_address(options, store),
        owner_key,
        personal=options.personal,
        behind_proxy=options.behind_proxy,
        hosting_key=options.hosting_key,
    )
    if options.personal and "tunnelled" in store.notes():
        access.was_opened = True
    service = Service(options, store, access)
    backups = BackupWorker(service)
    on_stop_signals(lambda: loop.call_soon_threadsafe(service.stop))

    # Races make next to no cycles, so frequent collections would only stall the moves.
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)
    headless = Headless(service, options.tournament) if options.tournament else None
    # A Windows laptop stands by when its screen goes off. And an evening's screen may be projected.
    awake = SleepInhibitor(screen_on=sys.platform == "win32" or options.personal or bool(headless))
    maintenance = asyncio.create_task(maintain(service, store, headless, awake))
    jobs = [accept_on(listener, service.new_connection, tls, options.limits.hello_seconds)]
    if options.personal or options.funnel:
        tunnel_listener, tunnel_target = _tunnel_listener(service, store)
        from_tunnel = partial(service.new_connection, at_tunnel_port=True)
        jobs.append(accept_on(tunnel_listener, from_tunnel))
        jobs.append(keep_open(service, store, port, tunnel_target))
    jobs.append(publish_url(service, partial(_say_funnel, options, headless)))
    jobs.append(answer_commands(service, store))
    if options.announce:
        from eightoff.server.runtime.transport.announcer import announce

        jobs.append(announce(service.hub, options, port))
    tasks = [asyncio.create_task(job) for job in jobs]
    _say_where(options, port, owner_key, headless)
    log.info("Started, with %d open rooms from %s", len(service.hub.rooms), store.path)

    await asyncio.wait([maintenance])
    if options.personal and not service.stopped.is_set():
        service.commit(reach="")  # the evening is over, and the next one chooses anew
    service.stop()
    awake.close()
    backups.close()
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    for _ in range(20):  # lets the goodbyes arrive
        await asyncio.sleep(0.05 if service.connections else 0)
    for connection in list(service.connections.values()):
        connection.abort()
    maintenance.result()
    if service.failure:
        raise service.failure
    log.info("Stopped. Any open rooms go on at the next start.")


def _tunnel_listener(service: Service, store: Store) -> tuple[socket.socket, str]:
    """With the address that a tunnel is to lead to."""
    listener = listen_for_a_tunnel(last_port=int(store.notes().get("tunnel_port", 0)))
    port = listener.getsockname()[1]
    service.commit(tunnel_port=port)
    log.info("A tunnel is to lead to %s", address := f"http://127.0.0.1:{port}")
    with suppress(OSError):
        (service.options.data / TUNNEL_FILE).write_text(address)
    return listener, address


def _say_where(options: Options, port: int, owner_key: str, headless: Headless | None) -> None:
    ws, http = ("wss", "https") if options.cert else ("ws", "http")
    addresses = [with_port(host, port) for host in hosts_of(options)]
    line = "Listening on " + " and ".join(f"{ws}://{address}" for address in addresses)
    with suppress(OSError):
        (file := options.data / ADDRESS_FILE).touch(mode=0o600)
        from_a_window = options.personal and options.exit_when_idle is not None
        file.write_text(f"{line}\n{OF_A_WINDOW if from_a_window else ''}\n{owner_key}")
    print(line)
    if options.public_url:
        print(f"Public address: {options.public_url}")
    if headless:
        print(f"Room code: {headless.room.code}")
        print(f"Organiser's key: {headless.key}")
        _say_links(options.public_url or f"{http}://{addresses[0]}", headless)
        for question in headless.questions:
            one, other = isolated(question.name), isolated(question.other_name)
            counted = "as one" if question.counted else "apart"
            print(f"Is {one} the same as {other}? They count {counted} until the desk answers.")
        if headless.carried_on:
            print("Carrying on the stored tournament as it was set up; --new begins another.")
    sys.stdout.flush()


def _say_funnel(options: Options, headless: Headless | None, url: str) -> None:
    if options.funnel:  # a window has stopped reading
        with suppress(OSError):
            print(f"Public address: {url}")
            if headless:
                _say_links(url, headless)
            sys.stdout.flush()


def _say_links(url: str, headless: Headless) -> None:
    print(f"Big screen: {url}/{headless.room.code}")
    print(f"Players' link: {seat_link(url, headless.room.code)}")
    if headless.season_link:
        print(f"The season's page, for members only: {url}{headless.season_link}")
