"""The installed commands, run as a user would run them."""

import re
import socket
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

from tests.support import PATIENCE

SCRIPTS = Path(sysconfig.get_path("scripts"))
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


def run(*arguments, stdin=None, command="eightoff"):
    return subprocess.run(
        [SCRIPTS / command, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def server_command(*arguments):
    return run(*arguments, command="eightoff-server")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, (
            f"gave up waiting for {what() if callable(what) else what}"
        )
        time.sleep(0.03)
    return found


class Process(subprocess.Popen):
    def __init__(self, log, command, *arguments):
        self._out, self._err = log.with_suffix(".out"), log.with_suffix(".err")
        with self._out.open("wb") as out, self._err.open("wb") as err:
            super().__init__([SCRIPTS / command, *map(str, arguments)], stdout=out, stderr=err)

    @property
    def output(self):
        return self._out.read_text(encoding="utf-8")

    @property
    def complaints(self):
        return self._err.read_text(encoding="utf-8")

    def says(self, pattern):
        return wait_for(lambda: re.search(pattern, self.output), lambda: (pattern, self.complaints))


class Processes:
    def __init__(self, folder):
        self._folder, self._started = folder, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop_all()
        for process in self._started:
            assert "Traceback" not in process.complaints, process.complaints

    def start(self, command, *arguments):
        log = self._folder / str(len(self._started))
        self._started.append(Process(log, command, *arguments))
        return self._started[-1]

    def server(self, *arguments, port=0, data=None):
        data = data or self._folder / f"data {len(self._started)}"
        server = self.start("eightoff-server", *arguments, "--port", port, "--data", data)
        server.data = data
        server.url, server.port = server.says(r"(wss?://\S+:(\d+))").groups()
        return server

    def stop_all(self):
        for process in reversed(self._started):
            process.terminate()
            try:
                process.wait(PATIENCE)
            except subprocess.TimeoutExpired:
                process.kill()
                raise
