"""Joins a hub to real sockets, a real clock and the database."""

import asyncio
import logging
import os
import secrets
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import count
from math import inf
from typing import Any, TypeVar

from websockets.frames import CloseCode

from eightoff.server.core.effects import (
    ConnectionId,
    Effect,
    Job,
)
from eightoff.server.rooms.access import AccessPolicy, ConnectionInfo, Visitor
from eightoff.server.rooms.admission import count_down
from eightoff.server.rooms.hub import Hub
from eightoff.server.rooms.room import Room
from eightoff.server.runtime.clock import Clock, today
from eightoff.server.runtime.dispatcher import Dispatcher
from eightoff.server.runtime.jobs.scheduler import JobScheduler
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.pages import Deliver, Pages
from eightoff.server.runtime.storage.failures import BusyError, StorageError
from eightoff.server.runtime.storage.store import LOCK_SECONDS, Store
from eightoff.server.runtime.transport.connection import Connection
from eightoff.server.runtime.transport.sending import send
from eightoff.server.runtime.transport.websocket import WebSocket
from eightoff.server.runtime.work_queue import WorkQueue
from eightoff.server.web.page import Page, PageRequest, Site
from eightoff.server.web.routes import respond
from eightoff.shared.protocol.messages import Goodbye, PublicAddress
from eightoff.shared.protocol.refusals import RefusedError

log = logging.getLogger(__name__)

T = TypeVar("T")

CONNECTION_GROUPS = 10
_BATCH_SECONDS = 0.0012
_CATCHING_UP_SECONDS = 0.1
_SPARE_CONNECTIONS = 200
_GAP_SECONDS = 1.5  # maintenance runs ten times a second, so a gap this long is an outage


class Service:
    """Tells the hub what happens, wakes it when it asks, and has its effects carried out."""

    def __init__(self, options: Options, store: Store, access: AccessPolicy | None = None) -> None:
        self.options = options
        self.clock = Clock(store.notes())
        self.hub = Hub(secrets.randbelow, options.limits, store, today, options.node, access)
        self.connections: dict[ConnectionId, Connection] = {}
        self._groups: list[dict[ConnectionId, Connection]] = [{} for _ in range(CONNECTION_GROUPS)]
        self._websockets: dict[ConnectionId, WebSocket] = {}
        self.work_queue = WorkQueue()
        self.stopped = asyncio.Event()
        self.failure: StorageError | None = None
        self._jobs = JobScheduler(self._solved, self.work_queue)
        self._dispatcher = Dispatcher(store, partial(send, self._websockets), self._jobs.take)
        self._counts = self._dispatcher.counts
        self._counts |= {"messages": 0, "slow readers cut off": 0}
        self._loop = asyncio.get_running_loop()
        self._ids = count(1)
        self._address_of: dict[ConnectionId, str] = {}
        self._from_address: Counter[str] = Counter()
        self._caught_up: set[WebSocket] = set()
        self._flushed_at = -inf
        self._timer: asyncio.Handle | None = None
        self._timer_at = inf
        self._store = store
        self._pages = Pages()
        self._locked_since = inf
        rooms, now = store.open_rooms(), self.clock.now()
        self._ran_at = inf
        self._perform(self.hub.restore(rooms, self.clock.down_at, now))
        self._ran_at = now  # if restoring took long, then so did the outage
        self.commit()
        store.wait_for_locks(False)

    def now(self) -> float:
        """Everything asks this first, so nothing is judged before a sleep has been noticed."""
        now, last = self.clock.now(), self._ran_at
        self._ran_at = now
        if now - last > _GAP_SECONDS:
            log.info(
                "The server stood still for %.0f seconds, which count as an outage", now - last
            )
            self._locked_since += now - last
            for connection in list(self.connections.values()):
                connection.woke(now - last)
            self._perform(self.hub.woke(last, now))
            self._flush()
            # However long that took, it is no new outage, or one would lead to the next for ever.
            now = self._ran_at = self.clock.now()
        return now

    @property
    def public_url(self) -> str:
        """Not a router's, which many do not let a phone in the same home reach."""
        public_address = self.hub.access.public_address
        return public_address.url if public_address.tunnelled else ""

    def set_public_address(self, public_address: PublicAddress) -> None:
        self._perform(self.hub.set_public_address(public_address))

    def new_connection(self, *, at_tunnel_port: bool = False) -> Connection:
        return Connection(next(self._ids), self.options, self, at_tunnel_port=at_tunnel_port)

    def connected(self, connection: Connection) -> bool:
        """Whether it may stay. Some more than the limit may, to be told that they are too many."""
        self.connections[connection.id] = connection
        self._groups[connection.id % CONNECTION_GROUPS][connection.id] = connection
        visitor = self.visitor(connection.connection_info)  # as far as is known before its request
        self._address_of[connection.id] = visitor.address
        self._from_address[visitor.address] += 1
        most = self.hub.admission.most_connections(visitor)
        return (
            self.hub.access.lets_in(connection.connection_info)
            and len(self.connections) <= self.hub.limits.connections + _SPARE_CONNECTIONS
            and self._from_address[visitor.address] <= most + _SPARE_CONNECTIONS
        )

    def check_connections(self, group: int, now: float) -> None:
        """A group at a time, so that their pings never hold up the moves."""
        for connection in list(self._groups[group].values()):
            try:
                connection.check_alive(now)
            except Exception:  # whatever is wrong with one connection must not stop the rest
                log.exception("Dropping a connection")
                connection.abort()

    def visitor(self, connection_info: ConnectionInfo) -> Visitor:
        return self.hub.access.visitor(connection_info)

    def pause_for(self, visitor: Visitor) -> float:
        return self.hub.admission.pause_for(visitor, self.now())

    def drop_those_shut_out(self) -> None:
        for connection in list(self.connections.values()):
            if not self.hub.access.lets_in(connection.connection_info):
                connection.close()

    def opened(self, websocket: WebSocket, code: str, visitor: Visitor) -> None:
        self._websockets[websocket.id] = websocket
        self._perform(self.hub.opened(websocket.id, code, self.now(), visitor))

    def received(self, websocket: WebSocket, message: bytes | str) -> None:
        self._counts["messages"] += 1
        self._perform(self.hub.received(websocket.id, message, self.now(), websocket.codec))

    def measured(self, websocket: WebSocket, round_trip: float) -> None:
        self._perform(self.hub.measured(websocket.id, round_trip, self.now()))

    def page_for(self, request: PageRequest, deliver: Deliver) -> None:
        site = Site(self.hub, self.now(), len(self.connections), self._counts, os.getpid())
        page = respond(request, site)
        self._perform(self.hub.take_effects())
        if isinstance(page, Page):
            deliver(page)
        else:
            later = self.work_queue.add
            self._pages.get(page, lambda built: later(lambda: deliver(page.finish(built))))

    def caught_up(self, websocket: WebSocket) -> None:
        # A whole room may do so at once, and is then told together.
        if not self._caught_up:
            self._loop.call_later(_CATCHING_UP_SECONDS, self._bring_up_to_date)
        self._caught_up.add(websocket)

    def _bring_up_to_date(self) -> None:
        # Those that are behind again will call again.
        ready = [websocket for websocket in self._caught_up if not websocket.outflow.behind]
        self._caught_up.clear()
        for websocket in ready:
            websocket.missed_updates = False
        self._perform(self.hub.caught_up([websocket.id for websocket in ready], self.now()))

    def closed(self, connection: Connection) -> None:
        if connection.outflow.cut_off:
            self._counts["slow readers cut off"] += 1
        self._websockets.pop(connection.id, None)
        if self.connections.pop(connection.id, None):
            del self._groups[connection.id % CONNECTION_GROUPS][connection.id]
            count_down(self._from_address, self._address_of.pop(connection.id))
        self._perform(self.hub.closed(connection.id, self.now()))

    def change(self, room: Room, change: Callable[[float], object]) -> None:
        self._perform(self.hub.change(room, change, self.now()))
        self.commit()

    def change_clubs(self, change: Callable[[float], T]) -> T:
        """It is committed before anything else happens, unless another program has the file."""
        result = change(now := self.now())
        self.hub.gateway.plan_a_sweep(now)
        self._perform(self.hub.take_effects())
        self._store.wait_for_locks(True)
        self.commit()
        self._store.wait_for_locks(False)
        return result

    def expire_some_clubs(self) -> bool:
        """True if it is to be called again."""
        try:
            more = self.hub.expire_some_clubs(self.now())
            self._perform(self.hub.take_effects())
        except Exception:  # whatever is wrong with one club must not stop the rest
            log.exception("Leaving the unused clubs for later")
            return False
        return more

    def commit(self, **notes: float | str) -> None:
        """Now, with these notes and the time, by which a restart tells how long it was down."""
        self.now()
        self._flush(**self.clock.notes(), **notes)

    def stop(self) -> None:
        """Tell the players, who will come back by themselves when the server does."""
        if self.stopped.is_set():
            return
        if self.failure is None:
            self._store.wait_for_locks(True)
            self.commit()
        self.stopped.set()
        self._jobs.close()
        self._pages.close()
        reason = RefusedError("cannot_save" if self.failure else "server_stopping")
        for websocket in list(self._websockets.values()):
            websocket.tell(Goodbye.of(reason, retry=True))
            websocket.close(CloseCode.GOING_AWAY)

    def _perform(self, effects: list[Effect]) -> None:
        if self.stopped.is_set():
            return
        self._dispatcher.take(effects)
        if self._timer_at <= self._flushed_at + _BATCH_SECONDS:
            return  # it could not wake sooner
        due = self.hub.next_deadline
        if self._dispatcher.waiting:
            due = min(due, self._flushed_at + _BATCH_SECONDS)
        if due < self._timer_at:
            self._wake_at(due)

    def _wake_at(self, due: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = due
        # A quiet server answers at once; on a busy one, moves share a commit and a waking.
        delay = max(due, self._flushed_at + _BATCH_SECONDS) - self.clock.now()
        if delay <= 0:
            self._timer = self._loop.call_soon(self._wake)
        elif delay <= _BATCH_SECONDS and not self.work_queue.waiting:
            self._timer = self._loop.call_soon(self._sleep_until_the_commit)
        else:
            self._timer = self._loop.call_later(max(delay, 0.001), self._wake)

    def _sleep_until_the_commit(self) -> None:
        """Nothing can be answered before the next commit, so nothing need be read before it.

        Moves that are read together cost far less than if each had woken the process.
        """
        until = max(self._timer_at, self._flushed_at + _BATCH_SECONDS)
        time.sleep(max(until - self.clock.now(), 0))
        self._timer = self._loop.call_soon(self._wake)  # after one look at the sockets

    def _wake(self) -> None:
        self._timer_at = -inf  # no new timer until this round is done
        now = self.now()
        try:
            self._perform(self.hub.advance(now))
        except Exception:  # or no timer would ever be set again, and nothing committed
            log.exception("Something that was due has failed")
        busy = self._dispatcher.waiting and now < self._flushed_at + 2 * _BATCH_SECONDS
        self._flush()
        self._timer, self._timer_at = None, inf
        if busy and not self.stopped.is_set():
            self._wake_at(now)  # more is likely to come, and need not wake the process to say so
        else:
            self._perform([])

    def _flush(self, **notes: float | str) -> None:
        self._flushed_at = now = self.clock.now()
        if self.stopped.is_set():
            return
        try:
            self._dispatcher.flush(**notes)
            self._locked_since = inf
        except StorageError as error:
            # What is held stays held, and is tried again at the next batch.
            self._locked_since = min(self._locked_since, now)
            if not isinstance(error, BusyError) or now > self._locked_since + LOCK_SECONDS:
                self.failure = error
                self.stop()

    def _solved(self, job: Job, answer: Any) -> None:
        self._perform(self.hub.solved(job, answer, self.now()))
