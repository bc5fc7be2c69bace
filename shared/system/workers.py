"""Worker processes for the solver, which must hold up neither an event loop nor a frame."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import cast

_MOST_WORKERS = 61 if os.name == "nt" else 256  # Windows can wait for no more
_CLOSING_SECONDS = 2


def worker_pool(workers: int, *, idle: bool = False) -> ProcessPoolExecutor:
    """`idle` workers are for what nobody waits for, and give way to everything else."""
    # Spawned everywhere: a fork would inherit the sockets, the window and any held lock.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(min(workers, _MOST_WORKERS), context, _become_worker, (idle,))


def stop_workers(pool: ProcessPoolExecutor) -> None:
    """At once, even in the middle of a long search."""
    # Before Python 3.14 there is no public way to end the workers.
    workers = list((pool._processes or {}).values())
    manager = cast(threading.Thread | None, pool._executor_manager_thread)
    pool.shutdown(wait=False, cancel_futures=True)
    for worker in workers:
        worker.terminate()
    if manager:  # if it were still closing its pipe when Python exits, that would print an error
        manager.join(_CLOSING_SECONDS)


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
