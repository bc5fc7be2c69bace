"""Windows's own commands, in the Wine that WINEPREFIX names."""

import subprocess
import tempfile

from tests.support import PATIENCE


def run(*command, check=True):
    # To a file, since Wine's services would hold a pipe open.
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        subprocess.run(
            ["wine", *command],
            stdin=subprocess.DEVNULL,
            stdout=output,
            check=check,
            timeout=PATIENCE,
        )
        output.seek(0)
        return output.read()


def stop():
    """All that runs in it."""
    subprocess.run(["wineserver", "--kill"])
    subprocess.run(["wineserver", "--wait"], timeout=PATIENCE)
