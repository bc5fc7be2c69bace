"""Every subcommand of `eightoff` and `eightoff-server`, as it is installed.

But for `eightoff host`, whose server would outlive it. That is a window's start and a server's.
"""

import os
import resource
import shlex
import subprocess
import sys
from contextlib import contextmanager

from eightoff.client.storage.profile import Profile
from eightoff.shared.formats.racefiles import format_race
from tests.bench.measuring.usage import cpu_seconds, family
from tests.bench.tenfold import samples
from tests.bench.tenfold.samples import DEAL
from tests.e2e.processes import SCRIPTS
from tests.recordings import neat_win

# The window's commands end once they have drawn their first frame.
FIRST_FRAME = """
from eightoff.client.cli.main import main
from eightoff.client.ui.app import App
App.run = lambda app: (app.step([]), app.close())
main()
"""


def write_inputs(folder, scale):
    race = samples.race(scale)
    (folder / "race.eightoff").write_text(format_race(race), "utf-8")
    (folder / "moves.txt").write_text(" ".join(map(str, neat_win(race.opening))), "utf-8")
    (folder / "names.csv").write_text("\n".join(["Name", *samples.names(scale)]), "utf-8")
    profile = Profile(folder / "home")
    samples.store_games(profile, scale)
    for number in range(10 * scale):
        profile.library.keep(samples.race(1), identity=str(number))
    profile.database.close()
    samples.store_clubs(folder / "data", scale)


def children_ms():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (used.ru_utime + used.ru_stime)


def measure(folder, scale):
    """the whole process, with its workers"""
    write_inputs(folder, scale)
    settings = {
        "EIGHTOFF_HOME": str(folder / "home"),
        "EIGHTOFF_BIND": "127.0.0.1",
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "PYTHONDONTWRITEBYTECODE": "",  # an installed package has its bytecode
    }
    options = {"cwd": folder, "env": os.environ | settings, "stdout": subprocess.PIPE}

    def timed(*command):
        began = children_ms()
        done = subprocess.run(command, stderr=subprocess.PIPE, **options)
        assert done.returncode == 0, done.stderr
        return children_ms() - began

    def row(line, **sized):
        program, *arguments = shlex.split(line.format(**sized))
        return line.removesuffix(" --data data"), timed(SCRIPTS / program, *arguments)

    @contextmanager
    def serving(*arguments):
        command = SCRIPTS / "eightoff-server", *arguments, "--port", "0", "--no-announce"
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as server:
            try:
                url = next(line for line in server.stdout if b"ws://" in line).split()[-1].decode()
                yield url, 1000 * cpu_seconds(family(server.pid))
            finally:
                server.terminate()

    timed(SCRIPTS / "eightoff-server", "--help")  # which writes any bytecode that is missing
    yield "python -c pass", min(timed(sys.executable, "-c", "pass") for _ in range(5))
    yield row("eightoff --help")
    yield row("eightoff deal {n}", n=DEAL)
    yield row("eightoff verify --deal {n} --moves moves.txt", n=DEAL)
    yield row("eightoff solve {n}", n=DEAL)
    yield row("eightoff solve {n} --shortest", n=DEAL)
    yield row("eightoff survey {deals} --jobs 1 --json", deals=f"{DEAL}-{DEAL + 1000 * scale}")
    yield row("eightoff survey {deals}", deals=f"{DEAL}-{DEAL + 500 * scale}")
    yield row("eightoff review race.eightoff")
    yield row("eightoff races")
    yield row("eightoff demo --deal {n}", n=DEAL)
    for line in ("", f"play --deal {DEAL}", "play --ghost race.eightoff", "open race.eightoff"):
        yield f"eightoff {line}", timed(sys.executable, "-c", FIRST_FRAME, *line.split())
    yield row("eightoff-server --help")
    yield row("eightoff-server entrants names.csv")
    for line in (
        "club",
        "club 'Club 0'",
        "season",
        "season Winter",
        "season Winter --export winter.html",
        "storage",
        "backup all.backup",
        "backup one.backup --club 'Club 0'",
        "restore all.backup",
        "restore one.backup",
    ):
        yield row(f"eightoff-server {line} --data data")
    with serving("tournament", "--entrants", "names.csv", "--data", "data") as (_, start_ms):
        yield "eightoff-server tournament, until it listens", start_ms
    with serving("--data", "data") as (url, start_ms):
        yield "eightoff-server, until it listens", start_ms
        yield row("eightoff bot {url} --count {n} --pace 100", url=url, n=8 * scale)
        joining = "join", f"{url}/KMQRW", "--name", "Bo"
        yield "eightoff join", timed(sys.executable, "-c", FIRST_FRAME, *joining)
