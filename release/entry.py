"""Where each program of a download begins. They differ only in their names."""

import multiprocessing
import os
import sys
from pathlib import Path


def main() -> None:
    # Every child finds the bundled libraries for itself, so that the system's own programs, such
    # as the file chooser and the browser, are not handed ours.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        del os.environ["LD_LIBRARY_PATH"]
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
    for name in ("stdout", "stderr"):  # the window's program on Windows has neither
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    multiprocessing.freeze_support()
    if Path(sys.executable).stem.lower() == "eightoff-server":
        from eightoff.server.cli.main import main as command
    else:
        from eightoff.client.cli.main import main as command
    command()


if __name__ == "__main__":
    main()
