import os
import subprocess

import pytest

from tests.e2e.processes import Processes
from tests.support import require


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started


@pytest.fixture
def desktop(processes, monkeypatch):
    """A real X server with no screen, on which windows then open."""
    require("Xvfb", "xdotool")
    read_end, write_end = os.pipe()
    command = ["Xvfb", "-displayfd", str(write_end), "-screen", "0", "2100x1000x24", "-noreset"]
    xvfb = subprocess.Popen(command, pass_fds=[write_end], stderr=subprocess.DEVNULL)
    os.close(write_end)
    with os.fdopen(read_end) as pipe:
        monkeypatch.setenv("DISPLAY", f":{pipe.readline().strip()}")
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    yield
    processes.stop_all()
    xvfb.terminate()
    xvfb.wait()
