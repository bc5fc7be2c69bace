"""Windows's own commands, in the Wine that WINEPREFIX names."""

import subprocess
from contextlib import contextmanager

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


@contextmanager
def switched_on():
    """One server throughout, since one that ends between commands can cut off the next."""
    subprocess.run(["wineserver", "--persistent"], check=True, timeout=PATIENCE)
    try:
        run("wineboot", "--init")  # now, or its services would hold some command's pipes open
        yield
    finally:
        subprocess.run(["wineserver", "--kill"])
        subprocess.run(["wineserver", "--wait"], timeout=PATIENCE)
