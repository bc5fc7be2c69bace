"""Joins a hub to real sockets, a real clock and the database."""

import asyncio
import logging
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import count
from math import inf

from eightoff.server.core.effects import (
    CheckDeal,
    Close,
    ConnectionId,
    Effect,
    FindDeal,
    Job,
    Judge,
    Log,
    Send,
)
from eightoff.server.core.records import ActionRecord
from eightoff.server.rooms import views
from eightoff.server.rooms.admission import count_down
from eightoff.server.rooms.hub import Hub
from eightoff.server.rooms.room import Room
from eightoff.server.runtime.clock import Clock
from eightoff.server.runtime.options import Options
from eightoff.server.runtime.peer import Peer, framed
from eightoff.server.runtime.solver_jobs import SolverJobs
from eightoff.server.runtime.store import StorageError, Store
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.protocol.wire import encode
from eightoff.shared.solver.solving import Verdict

log = logging.getLogger("eightoff")
_BATCH_SECONDS = 0.003
_SPARE_CONNECTIONS = 200
_COUNTS = ("messages", "actions", "commits", "commit seconds", "slow readers cut off")


class Service:
    """Nothing is sent until all that led up to it is committed."""

    def __init__(self, options: Options, store: Store) -> None:
        self.options = options
        self.clock = Clock(store.notes())
        self.hub = Hub(secrets.randbelow, options.limits, options.node)
        self.peers: dict[ConnectionId, Peer] = {}
        self.counts: dict[str, float] = dict.fromkeys(_COUNTS, 0)
        self.stopped = asyncio.Event()
        self.failure: StorageError | None = None
        self._store = store
        self._solver_jobs = SolverJobs(self._deal_found, self._deal_checked, self._judged)
        self._loop = asyncio.get_running_loop()
        self._ids = count(1)
        self._from_address: Counter[str] = Counter()
        self._held: list[Send | Close] = []
        self._flushed_at = -inf
        self._timer: asyncio.Handle | None = None
        self._timer_at = inf
        self._perform(self.hub.restore(store.open_rooms(), self.clock.down_at, self.clock.now()))
        self.note_the_time()

    def new_peer(self) -> Peer:
        return Peer(self, next(self._ids))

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
        self.counts["messages"] += 1
        self._perform(self.hub.received(peer.id, message, self.clock.now()))

    def caught_up(self, peer: Peer) -> None:
        self._perform(self.hub.caught_up(peer.id, self.clock.now()))

    def closed(self, peer: Peer) -> None:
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
        goodbye = framed(encode(views.goodbye(reason, retry=True)))
        for peer in list(self.peers.values()):
            peer.write(goodbye)
            peer.close(1001)

    def _perform(self, effects: list[Effect]) -> None:
        if self.stopped.is_set():
            return
        for effect in effects:
            if isinstance(effect, (Send, Close)):
                self._held.append(effect)
            elif isinstance(effect, ActionRecord):
                self._store.add(effect)
                self.counts["actions"] += 1
            elif isinstance(effect, Log):
                log.info("%s", effect.text)
            elif isinstance(effect, Job):
                self._solver_jobs.take(effect)
            else:
                self._store.add(effect)
        due = self.hub.next_deadline
        if self._held or self._store.unsaved:
            due = min(due, self._flushed_at + _BATCH_SECONDS)
        if due < self._timer_at:
            self._wake_at(due)

    def _wake_at(self, due: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = due
        # A quiet server answers at once; on a busy one, moves share a commit and a waking.
        delay = max(due, self._flushed_at + _BATCH_SECONDS) - self.clock.now()
        loop = self._loop
        self._timer = (
            loop.call_later(max(delay, 0.001), self._wake)
            if delay > 0
            else loop.call_soon(self._wake)
        )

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
        if notes or self._store.unsaved:
            began = self.clock.now()
            try:
                self._store.commit(**notes)
            except StorageError as error:
                self.failure = error
                self.stop()
                return
            self.counts["commits"] += 1
            self.counts["commit seconds"] += self.clock.now() - began
        held, self._held = self._held, []
        self._send(held)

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

    def _deal_found(self, job: FindDeal, number: int | None) -> None:
        self._perform(self.hub.deal_found(job, number, self.clock.now()))

    def _deal_checked(self, job: CheckDeal, verdict: Verdict | None) -> None:
        self._perform(self.hub.deal_checked(job, verdict or "unknown", self.clock.now()))

    def _judged(self, job: Judge, verdicts: dict[int, Verdict]) -> None:
        self._perform(self.hub.judged(job, verdicts, self.clock.now()))
