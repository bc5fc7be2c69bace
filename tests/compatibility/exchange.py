"""Recording what passes between clients and a hub, and playing the clients' side again."""

import json
from random import Random

import msgpack

from eightoff.server.core.effects import FindDeal, Job, Send
from eightoff.server.core.limits import Limits
from eightoff.server.rooms.access import AccessPolicy, Visitor
from eightoff.server.rooms.hub import Hub
from eightoff.server.runtime.dispatcher import Dispatcher
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.protocol.wire import MSGPACK, encode
from tests.scenarios.world import answer_by_chance


class Tap(Hub):
    """Notes each event and each frame sent. Its codes and deals are the same on every run.

    Counting gives codes that outlast a change in the order of drawing, but a club's keys must
    all differ, so a visitor's club needs `dice`.
    """

    def __init__(self, owner_key="", dice=None):
        room_store = Store(None)
        super().__init__(
            dice.randrange if dice else lambda _: len(self.rooms) + len(self.clubs.own.evenings),
            Limits(),
            room_store,
            lambda zone: "2026-12-25",
            access=AccessPolicy(owner_key=owner_key, personal=bool(owner_key)),
        )
        self._to_store = Dispatcher(room_store, send=lambda _: None, solve=lambda _: None)
        self.lines = []
        self._deals = iter(range(1, 100))

    def opened(self, connection, code, now, visitor):
        self.lines.append({"at": now, "opened": connection, "code": code})
        return self._noted(super().opened(connection, code, now, visitor), now)

    def received(self, connection, frame, now, codec=MSGPACK):
        self.lines.append({"at": now, "from": connection, "frame": frame.hex()})
        return self._noted(super().received(connection, frame, now, codec), now)

    def closed(self, connection, now):
        self.lines.append({"at": now, "closed": connection})
        return self._noted(super().closed(connection, now), now)

    def advance(self, now):
        return self._noted(super().advance(now), now)

    def _noted(self, effects, now):
        """Does the solver's jobs on the spot."""
        rest = []
        for effect in (effects := list(effects)):
            match effect:
                case FindDeal():
                    effects += self.solved(effect, next(self._deals), now)
                case _ if isinstance(effect, Job):
                    answer = answer_by_chance(effect, Random(0).randrange)
                    effects += self.solved(effect, answer, now)
                case _:
                    rest.append(effect)
            if isinstance(effect, Send) and effect.to:
                self.lines.append(
                    {"at": now, "to": list(effect.to), "frame": encode(effect.report).hex()}
                )
        self._to_store.take(rest)
        self._to_store.flush()
        return rest


def play_again(lines, hub):
    for line in lines:
        while hub.next_deadline <= line["at"]:
            hub.advance(hub.next_deadline)
        if "opened" in line:
            hub.opened(line["opened"], line["code"], line["at"], Visitor("club"))
        elif "closed" in line:
            hub.closed(line["closed"], line["at"])
        elif "from" in line:
            hub.received(line["from"], bytes.fromhex(line["frame"]), line["at"])
    return hub.lines


def exchange(sample):
    return [json.loads(line) for line in (sample / "exchange.jsonl").read_text().splitlines()]


def message_of(line):
    return msgpack.unpackb(bytes.fromhex(line["frame"]))


def covers(new, old):
    """Whether it has all that the old had. The protocol lets a server add fields and items."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(k in new and covers(new[k], v) for k, v in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(new) >= len(old) and all(map(covers, new, old))
    return isinstance(new, bytes) if isinstance(old, bytes) else new == old


def unrated(said):
    """Ratings are worked out anew by each release, from the same results."""
    if isinstance(said, dict):
        rated = ("rating", "seconds_per_point")
        return {key: unrated(value) for key, value in said.items() if key not in rated}
    return list(map(unrated, said)) if isinstance(said, list) else said
