"""A real hub, dispatcher and database on the scenarios' clock, with clients that do no work."""

import gc
import os
from contextlib import contextmanager
from datetime import date
from time import thread_time
from types import SimpleNamespace

from eightoff.server.runtime.storage.store import Store
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.wire import decode_report, encode
from tests.bench.tenfold import samples
from tests.scenarios.club import OWNER_KEY
from tests.scenarios.world import Caller, World


class Client(Caller):
    """Decodes only what it is asked for."""

    def __init__(self, world, code=""):
        self.frames = []
        unheard = SimpleNamespace(closed=lambda: None, opened=lambda send: None)
        super().__init__(world, unheard, code, address="127.0.0.1")

    def receive(self, link, frame):
        if frame[2:14] == b"type\xa7refused":
            raise AssertionError(decode_report(frame))
        self.frames.append(frame)

    def ask(self, request, wait=0.3):
        self.link.send(encode(request))
        self.world.asked.add(type(request))
        self.world.wait(wait)
        return self

    def heard(self, kind):
        tag = kind.__struct_config__.tag.encode()
        reports = (decode_report(frame) for frame in reversed(self.frames) if tag in frame[:32])
        return next(report for report in reports if isinstance(report, kind))


class TimedWorld(World):
    """A turn of the loop is all that the hub does for one event, with its commit and encoding."""

    def __init__(self, folder, scale):
        samples.store_clubs(folder, scale)
        self.folder, self.asked, self.rows = folder, set(), {}
        self._turns, self._in_workers, self._since = [], 0, 0
        super().__init__(store=Store(folder), owner_key=OWNER_KEY, page_rate=100_000)
        self.today = str(date.today())
        self.store.sync(checkpoint=True)
        self.perform(self.hub.restore([], self.now, self.now))
        self.wait()

    def perform(self, effects):
        super().perform(effects)
        self._turns.append(thread_time() - self._since)
        self._since = thread_time()

    def answer_to(self, job):
        return self.in_a_worker(super().answer_to, job)

    def in_a_worker(self, work, *arguments):
        began = thread_time()
        answer = work(*arguments)
        self._in_workers += (took := thread_time() - began)
        self._since += took
        return answer

    @contextmanager
    def timing(self, name):
        gc.freeze()  # as a server does with what it starts with
        self._turns, self._in_workers, self._since = [], 0, thread_time()
        yield
        self.rows[name] = 1000 * max(self._turns)
        if self._in_workers:
            self.rows[f"{name}, in a worker"] = 1000 * self._in_workers

    def time(self, client, request, remark=""):
        with self.timing(f"{request.__struct_config__.tag} {remark}".strip()):
            return client.ask(request)

    def seat(self, name, code="", **more):
        return Client(self, code).ask(hello(name, **more))


def hello(name, token=None, **more):
    return messages.Hello(messages.VERSION, name, token or new_token(), **more)


def new_token():
    return os.urandom(16).hex()
