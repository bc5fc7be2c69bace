"""An earlier release, out of git, run by this Python with these libraries."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMITS = {"0.2.0": "f554498"}


@contextmanager
def release(version):
    """Gives a function that runs Python with it as `eightoff`, and returns what is printed."""
    command = ["git", "archive", "--prefix=eightoff/", COMMITS[version], "client", "shared"]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        Path(folder, "eightoff", "__init__.py").touch()
        yield lambda *arguments: python(*arguments, PYTHONPATH=folder)


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, env=os.environ | environment, text=True)
