"""Joins a hub to real sockets, a real clock and the database."""

import asyncio
import os
import secrets
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import count
from math import inf
from typing import Any

from eightoff.server.core.effects import (
    ConnectionId,
    Effect,
    Job,
)
from eightoff.server.rooms.admission import count_down
from eightoff.server.rooms.exposure import Approach, Exposure, Visitor
from eightoff.server.rooms.hub import Hub
from eightoff.server.rooms.room import Room
from eightoff.server.runtime.clock import Clock, today
from eightoff.server.runtime.dispatcher import Dispatcher, log
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.pages import Deliver, Pages
from eightoff.server.runtime.solver_jobs import SolverJobs
from eightoff.server.runtime.storage.failures import BusyError, StorageError
from eightoff.server.runtime.storage.store import LOCK_SECONDS, Store
from eightoff.server.runtime.transport.peer import Peer
from eightoff.server.runtime.transport.sending import send
from eightoff.server.runtime.transport.turns import Turns
from eightoff.server.web.page import Page, PageRequest, Site
from eightoff.server.web.routes import respond
from eightoff.shared.protocol.messages import Goodbye, Reach
from eightoff.shared.protocol.refusals import RefusedError

_BATCH_SECONDS, _CATCHING_UP_SECONDS = 0.0012, 0.1
_SPARE_CONNECTIONS = 200
_GAP_SECONDS = 1.5  # the chores run ten times a second, so this long without a sign is an outage


class Service:
    """Tells the hub what happens, wakes it when it asks, and has its effects carried out."""

    def __init__(self, options: Options, store: Store, exposure: Exposure | None = None) -> None:
        self.options = options
        self.clock = Clock(store.notes())
        self.hub = Hub(secrets.randbelow, options.limits, store, today, options.node, exposure)
        self.peers: dict[ConnectionId, Peer] = {}
        self.tenths: list[dict[ConnectionId, Peer]] = [{} for _ in range(10)]  # tended in turn
        self.turns = Turns()
        self.stopped = asyncio.Event()
        self.failure: StorageError | None = None
        self._solver_jobs = SolverJobs(self._solved, self.turns)
        self._dispatcher = Dispatcher(store, partial(send, self.peers), self._solver_jobs.take)
        self._counts = self._dispatcher.counts
        self._counts |= {"messages": 0, "slow readers cut off": 0}
        self._loop = asyncio.get_running_loop()
        self._ids = count(1)
        self._address_of: dict[ConnectionId, str] = {}
        self._from_address: Counter[str] = Counter()
        self._caught_up: set[Peer] = set()
        self._flushed_at = -inf
        self._timer: asyncio.Handle | None = None
        self._timer_at = inf
        self._store, self._pages, self._locked_since = store, Pages(), inf
        rooms, now = store.open_rooms(), self.clock.now()
        self._ran_at = inf
        self._perform(self.hub.restore(rooms, self.clock.down_at, now))
        self._ran_at = now  # if restoring took long, then so did the outage
        self.note_the_time()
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
            for peer in list(self.peers.values()):
                peer.woke(now - last)
            self._perform(self.hub.woke(last, now))
            self._flush()
            # However long that took, it is no new outage, or one would lead to the next for ever.
            now = self._ran_at = self.clock.now()
        return now

    @property
    def public_url(self) -> str:
        """Not a router's, which many do not let a phone in the same home reach."""
        reach = self.hub.exposure.reach
        return reach.url if reach.way == "address" else ""

    def reached(self, reach: Reach) -> None:
        self._perform(self.hub.reached(reach))

    def new_peer(self, *, at_tunnel_port: bool = False) -> Peer:
        return Peer(next(self._ids), self.options, self, at_tunnel_port=at_tunnel_port)

    def connected(self, peer: Peer) -> bool:
        """Whether it may stay. Some more than the limit may, to be told that they are too many."""
        self.peers[peer.id] = self.tenths[peer.id % 10][peer.id] = peer
        visitor = self.visitor(peer.approach)  # as far as can be told before its request
        self._address_of[peer.id] = visitor.address
        self._from_address[visitor.address] += 1
        most = self.hub.admission.most_connections(visitor)
        return (
            self.hub.exposure.lets_in(peer.approach)
            and len(self.peers) <= self.hub.limits.connections + _SPARE_CONNECTIONS
            and self._from_address[visitor.address] <= most + _SPARE_CONNECTIONS
        )

    def visitor(self, approach: Approach) -> Visitor:
        return self.hub.exposure.visitor(approach)

    def pause_for(self, visitor: Visitor) -> float:
        return self.hub.admission.pause_for(visitor, self.now())

    def drop_those_shut_out(self) -> None:
        for peer in list(self.peers.values()):
            if not self.hub.exposure.lets_in(peer.approach):
                peer.close()

    def opened(self, peer: Peer, code: str, visitor: Visitor) -> None:
        self._perform(self.hub.opened(peer.id, code, self.now(), visitor))

    def received(self, peer: Peer, message: bytes | str, now: float) -> None:
        self._counts["messages"] += 1
        self._perform(self.hub.received(peer.id, message, now, peer.codec))

    def measured(self, peer: Peer, round_trip: float) -> None:
        self._perform(self.hub.measured(peer.id, round_trip, self.now()))

    def page_for(self, request: PageRequest, deliver: Deliver) -> None:
        page = respond(
            request, Site(self.hub, self.now(), len(self.peers), self._counts, os.getpid())
        )
        self._perform(self.hub.take_effects())
        if isinstance(page, Page):
            deliver(page)
        else:
            self._pages.get(page, lambda built: self.turns.soon(partial(deliver, built)))

    def caught_up(self, peer: Peer) -> None:
        # A whole room may do so at once, and is then told together.
        if not self._caught_up:
            self._loop.call_later(_CATCHING_UP_SECONDS, self._bring_up_to_date)
        self._caught_up.add(peer)

    def _bring_up_to_date(self) -> None:
        peers, self._caught_up = self._caught_up, set()
        ready = [peer for peer in peers if not peer.outflow.behind]  # the rest will call again
        for peer in ready:
            peer.missed_updates = False
        self._perform(self.hub.caught_up([peer.id for peer in ready], self.now()))

    def closed(self, peer: Peer) -> None:
        self._counts["slow readers cut off"] += peer.cut_off
        if self.peers.pop(peer.id, None):
            del self.tenths[peer.id % 10][peer.id]
            count_down(self._from_address, self._address_of.pop(peer.id))
        self._perform(self.hub.closed(peer.id, self.now()))

    def change(self, room: Room, change: Callable[[float], object]) -> None:
        self._perform(self.hub.change(room, change, self.now()))
        self.note_the_time()  # which commits it

    def note_the_time(self, **more: float | str) -> None:
        """So that a restart can tell how long the server was down."""
        self.now()
        self._flush(**self.clock.notes(), **more)

    def stop(self) -> None:
        """Tell the players, who will come back by themselves when the server does."""
        if self.stopped.is_set():
            return
        if self.failure is None:
            self._store.wait_for_locks(True)
            self.note_the_time()
        self.stopped.set()
        self._solver_jobs.close()
        self._pages.close()
        reason = RefusedError("cannot_save" if self.failure else "server_stopping")
        for peer in list(self.peers.values()):
            peer.tell(Goodbye.of(reason, retry=True))
            peer.close(1001)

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
        elif delay <= _BATCH_SECONDS and not self.turns.waiting:
            self._timer = self._loop.call_soon(self._doze)
        else:
            self._timer = self._loop.call_later(max(delay, 0.001), self._wake)

    def _doze(self) -> None:
        """Nothing can be answered before the next commit, so nothing need be read before it.

        Moves that are read together cost far less than if each had woken the process.
        """
        until = max(self._timer_at, self._flushed_at + _BATCH_SECONDS)
        time.sleep(max(until - self.clock.now(), 0))
        self._timer = self._loop.call_soon(self._wake)  # after one look at the sockets

    def _wake(self) -> None:
        self._timer_at = -inf  # no new timer until this round is done
        self._perform(self.hub.advance(self.now()))
        self._flush()
        self._timer, self._timer_at = None, inf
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
