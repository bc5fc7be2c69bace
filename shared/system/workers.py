"""Worker processes for the solver, which must hold up neither an event loop nor a frame."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_MOST_WORKERS = 61 if os.name == "nt" else 256  # Windows can wait for no more
_CLOSING_SECONDS = 2


class WorkerPool(ProcessPoolExecutor):
    """A pool that knows its processes, since before Python 3.14 it has no way to end them."""

    def __init__(self, workers: int, *, idle: bool = False) -> None:
        """`idle` workers are for what nobody waits for, and give way to everything else."""
        # Spawned everywhere: a fork would inherit the sockets, the window and any held lock.
        super().__init__(
            max_workers=min(workers, _MOST_WORKERS),
            mp_context=multiprocessing.get_context("spawn"),
            initializer=_become_worker,
            initargs=(idle,),
        )
        self._started: set[BaseProcess] = set()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """This is where a worker is started, if none is free."""
        others = set(multiprocessing.active_children())
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            self._started |= set(multiprocessing.active_children()) - others

    def stop(self) -> None:
        """At once, even in the middle of a long search."""
        # In a thread, since it waits for the workers. Not to wait at all could leave it closing
        # its pipe as Python exits, which prints an error.
        closing = threading.Thread(target=partial(self.shutdown, cancel_futures=True))
        closing.start()
        for worker in self._started:
            worker.terminate()
        closing.join(_CLOSING_SECONDS)


def _become_worker(idle: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if hasattr(os, "nice"):
        os.nice(19 if idle else 5)  # frames and moves come first
    if idle and sys.platform == "linux":
        # Even the nicest process may finish its time slice first; this class may not.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
