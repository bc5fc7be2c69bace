"""`release/build` runs these, with DOWNLOAD naming what it has built."""

import os
import shlex
import signal
import tarfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.downloads import wine
from tests.e2e import processes as commands
from tests.e2e.conftest import desktop, processes  # noqa: F401


@pytest.fixture(scope="session")
def download():
    return Path(os.environ["DOWNLOAD"])


@pytest.fixture(scope="session")
def installed(download, tmp_path_factory):
    """The folder with the programs, put there as a user would."""
    place = tmp_path_factory.mktemp("Blåbær og fløde ")
    if download.suffix != ".exe":
        with tarfile.open(download) as archive:
            archive.extractall(place, filter="data")
        yield place / "eightoff"
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WINEPREFIX", str(place))
        patch.setenv("DISPLAY", "")
        with wine.switched_on():
            wine.run("winecfg", "-v", "win10")
            wine.run(download, "/S")
        yield next(place.glob("drive_c/users/*/AppData/Local/Programs/Eight Off"))


def running_from(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "exe").readlink().is_relative_to(folder):
                found.append(int(process.name))
    return found


def stop_what_windows_started(installed):
    """A server and its bots outlive the window by design."""
    for process in running_from(installed):
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGTERM)
    commands.wait_for(lambda: not running_from(installed), "the server and its bots to end")


@pytest.fixture(autouse=True)
def programs(installed, download, tmp_path, monkeypatch, processes, desktop):  # noqa: F811
    """Has the tests' commands be the download's, with no Python to be found."""
    on_windows = download.suffix == ".exe"
    (folder := tmp_path / "commands").mkdir()
    for name in ("eightoff", "eightoff-server"):
        if on_windows:
            start, program = "wine", shlex.quote(f"{installed / name}.exe")
            pipes = "</dev/null > >(cat) 2> >(cat >&2)"  # Wine's Python can use no files
        else:
            start, program = "env PATH=/nowhere", shlex.quote(str(installed / name))
            pipes = ""
        (folder / name).write_text(f'#!/bin/bash\nexec {start} {program} "$@" {pipes}\n')
        (folder / name).chmod(0o755)
    monkeypatch.setattr(commands, "SCRIPTS", folder)
    monkeypatch.chdir(tmp_path)
    if on_windows:
        monkeypatch.delenv("SDL_VIDEODRIVER")
        with wine.switched_on():
            yield
    else:
        yield
        processes.stop_all()
        stop_what_windows_started(installed)
