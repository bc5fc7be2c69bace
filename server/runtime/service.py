"""Joins a hub to real sockets, a real clock and the database."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import count
from math import inf
from typing import Any

from eightoff.server.core.effects import (
    Close,
    ConnectionId,
    Effect,
    Job,
    Send,
)
from eightoff.server.rooms.admission import count_down
from eightoff.server.rooms.hub import Hub
from eightoff.server.rooms.room import Room
from eightoff.server.runtime.clock import Clock
from eightoff.server.runtime.dispatcher import Dispatcher
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.peer import Peer, framed
from eightoff.server.runtime.solver_jobs import SolverJobs
from eightoff.server.runtime.store import StorageError, Store
from eightoff.server.web.page import Page, PageRequest, Site
from eightoff.server.web.routes import respond
from eightoff.shared.protocol.messages import Goodbye
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import encode

_BATCH_SECONDS = 0.003
_SPARE_CONNECTIONS = 200


class Service:
    """Tells the hub what happens, wakes it when it asks, and has its effects carried out."""

    def __init__(self, options: Options, store: Store) -> None:
        self.options = options
        self.clock = Clock(store.notes())
        self.hub = Hub(secrets.randbelow, options.limits, options.node)
        self.peers: dict[ConnectionId, Peer] = {}
        self.stopped = asyncio.Event()
        self.failure: StorageError | None = None
        self._solver_jobs = SolverJobs(self._solved)
        self._dispatcher = Dispatcher(store, self._send, self._solver_jobs.take)
        self._counts = self._dispatcher.counts
        self._counts |= {"messages": 0, "slow readers cut off": 0}
        self._loop = asyncio.get_running_loop()
        self._ids = count(1)
        self._from_address: Counter[str] = Counter()
        self._flushed_at = -inf
        self._timer: asyncio.Handle | None = None
        self._timer_at = inf
        self._perform(self.hub.restore(store.open_rooms(), self.clock.down_at, self.clock.now()))
        self.note_the_time()

    def new_peer(self) -> Peer:
        return Peer(next(self._ids), self.options, self.clock.now, self)

    def connected(self, peer: Peer) -> bool:
        """Whether it may stay. Some more than the limit may, to be told that they are too many."""
        limits = self.hub.limits
        self.peers[peer.id] = peer
        self._from_address[peer.address] += 1
        return len(self.peers) <= limits.connections + _SPARE_CONNECTIONS and (
            self.options.behind_proxy
            or self._from_address[peer.address]
            <= limits.connections_per_address + _SPARE_CONNECTIONS
        )

    def opened(self, peer: Peer, code: str, address: str) -> None:
        self._perform(self.hub.opened(peer.id, code, self.clock.now(), address))

    def received(self, peer: Peer, message: bytes | str) -> None:
        self._counts["messages"] += 1
        self._perform(self.hub.received(peer.id, message, self.clock.now()))

    def measured(self, peer: Peer, round_trip: float) -> None:
        self.hub.measured(peer.id, round_trip)

    def page_for(self, request: PageRequest) -> Page:
        return respond(request, Site(self.hub, self.clock.now(), len(self.peers), self._counts))

    def caught_up(self, peer: Peer) -> None:
        self._perform(self.hub.caught_up(peer.id, self.clock.now()))

    def closed(self, peer: Peer) -> None:
        self._counts["slow readers cut off"] += peer.cut_off
        if self.peers.pop(peer.id, None):
            count_down(self._from_address, peer.address)
        self._perform(self.hub.closed(peer.id, self.clock.now()))

    def change(self, room: Room, change: Callable[[float], object]) -> None:
        self._perform(self.hub.change(room, change, self.clock.now()))
        self.note_the_time()  # which commits it

    def note_the_time(self) -> None:
        """So that a restart can tell how long the server was down."""
        self._flush(**self.clock.notes())

    def stop(self) -> None:
        """Tell the players, who will come back by themselves when the server does."""
        if self.stopped.is_set():
            return
        if self.failure is None:
            self.note_the_time()
        self.stopped.set()
        self._solver_jobs.close()
        reason = RefusedError("cannot_save" if self.failure else "server_stopping")
        goodbye = framed(encode(Goodbye.of(reason, retry=True)))
        for peer in list(self.peers.values()):
            peer.write(goodbye)
            peer.close(1001)

    def _perform(self, effects: list[Effect]) -> None:
        if self.stopped.is_set():
            return
        self._dispatcher.take(effects)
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
        if delay > 0:
            self._timer = self._loop.call_later(max(delay, 0.001), self._wake)
        else:
            self._timer = self._loop.call_soon(self._wake)

    def _wake(self) -> None:
        self._timer_at = -inf  # no new timer until this round is done
        self._perform(self.hub.advance(self.clock.now()))
        self._flush()
        self._timer, self._timer_at = None, inf
        self._perform([])

    def _flush(self, **notes: float | str) -> None:
        self._flushed_at = self.clock.now()
        if self.stopped.is_set():
            return
        try:
            self._dispatcher.flush(**notes)
        except StorageError as error:
            self.failure = error
            self.stop()

    def _send(self, effects: list[Send | Close]) -> None:
        """With one write for each connection, since the system call is what costs."""
        outgoing: dict[Peer, bytes] = defaultdict(bytes)
        closing = []
        for effect in effects:
            if isinstance(effect, Close):
                closing.append(self.peers.get(effect.connection))
                continue
            data = framed(effect.frame)
            for peer in filter(None, map(self.peers.get, effect.to)):
                if effect.update and (peer.behind or peer.missed_updates):
                    peer.missed_updates = True
                else:
                    outgoing[peer] += data
        for peer, data in outgoing.items():
            peer.write(data)
        for peer in filter(None, closing):
            peer.close()

    def _solved(self, job: Job, answer: Any) -> None:
        self._perform(self.hub.solved(job, answer, self.clock.now()))
