"""Windows's own commands, in the Wine that WINEPREFIX names."""

import subprocess

from tests.support import PATIENCE


def run(*command):
    """With no streams, as from the Start menu."""
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["wine", *command], **nowhere, check=True, timeout=PATIENCE)


def output_of(*command):
    done = subprocess.run(
        ["wine", *command], stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE
    )
    return done.stdout.decode(errors="replace")


def stop():
    """All that runs in it."""
    subprocess.run(["wineserver", "--kill"])
    subprocess.run(["wineserver", "--wait"], timeout=PATIENCE)
