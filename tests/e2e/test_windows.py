import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.profile import Profile
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.api import format_race, record_game
from eightoff.shared.engine.deals import deal
from eightoff.shared.solver.solving import solve
from tests.bench.measuring.usage import family
from tests.e2e.processes import free_port, run, wait_for
from tests.e2e.window import Window
from tests.support import PATIENCE

pytestmark = pytest.mark.usefixtures("desktop", "own_port")


@pytest.fixture
def own_port(home):
    """A hosted server prefers its last port. Another test could take the usual one from it."""
    with closing(Store(home / "server")) as store:
        store.commit(port=free_port())


def test_two_windows_race_a_whole_deal(processes):
    server = processes.server()
    ann = Window(processes)
    ann.shows("^Eight Off$")
    ann.keys("Right", "Return")
    ann.type("Ann")
    ann.keys("Tab", "Return", "Right", "Tab")
    ann.type(server.url)
    ann.keys("Return")
    invite = ann.shows(r"Lobby (\S+)")[1]
    bo = Window(processes, "join", invite, "--name", "Bo", left=1100, size=(800, 600))
    bo.shows("Lobby")

    ann.keys("Return")
    number = int(ann.shows(r"Deal (\d+)")[1])
    bo.shows(f"Deal {number}")
    ann.play(deal(number), solve(deal(number)).moves)
    ann.shows("You finished 1st")

    bo.keys("shift+Tab", "shift+Tab", "Return", "Return")  # give up
    ann.shows("You won!")
    bo.shows("Ann won. You came 2nd.")

    for window in (ann, bo):
        window.keys("Return")  # rematch
    second = int(ann.shows(r"Deal (\d+)")[1])
    bo.shows(f"Deal {second}")
    assert second != number


def test_an_invite_is_copied_from_the_host_and_pasted_into_join(processes, home):
    host = Window(processes, "host", "--bots", 1)
    invite = host.shows(r"Lobby (\S+)")[1]
    host.keys("Tab", "Return")
    friend = Window(processes, left=1050)
    friend.shows("^Eight Off$")
    friend.keys("Right", "Right", "Return", "ctrl+v", "Return")
    friend.shows(f"Lobby {invite}")

    # The room outlives the host's window, and the friend can start the race.
    host.keys("ctrl+q")
    assert host.process.wait(PATIENCE) == 0
    wait_for(lambda: friend.keys("Return") or "Lobby" not in friend.title, "the start")
    friend.shows(r"Deal \d+")

    # The host comes back, to the seat that was kept. Both leave, which ends the bot and the server.
    host = Window(processes)
    host.shows("^Eight Off$")
    host.keys("Return")
    host.shows("A race is on")
    host.keys("Escape", "Return")
    friend.keys("Escape", *["Down"] * 6, "Return", "Return")
    for window in (friend, host):
        window.shows("^Eight Off$")
    wait_for(lambda: "closed" in (home / "server" / "server.log").read_text(), "the room to close")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the server in /proc")
def test_a_host_whose_window_and_server_are_both_killed_plays_on(processes, home):
    def kill_server(window):
        children = family(window.process.pid)[1:]
        os.kill(int(next(filter(is_server, children))), signal.SIGKILL)

    def is_server(pid):
        return b"eightoff.server" in Path(f"/proc/{pid}/cmdline").read_bytes()

    def stored_moves():
        with closing(sqlite3.connect(home / "server" / "server.sqlite3")) as db:
            return db.execute("SELECT count(*) FROM actions").fetchone()[0]

    host = Window(processes, "host")
    host.shows("Lobby")
    host.keys("Return")
    start = deal(int(host.shows(r"Deal (\d+)")[1]))
    moves = solve(start).moves
    host.play(start, moves[:10])
    kill_server(host)  # the window starts it again, and brings the moves made meanwhile
    host.play(start.play(*moves[:10]), moves[10:20])
    wait_for(lambda: stored_moves() == 20, "the moves to arrive")
    kill_server(host)
    host.process.kill()

    host = Window(processes)
    host.shows("^Eight Off$")
    host.keys("Return")
    host.shows("Deal")
    host.keys("z")
    host.play(start.play(*moves[:19]), moves[19:])
    host.shows("You won!")
    host.keys("Escape")
    host.shows("^Eight Off$")


def known_club(home):
    with closing((profile := Profile(home)).database):
        return next(iter(profile.clubs.all), KnownClub())


def test_a_clubs_daily_race_is_played_on_one_of_several_servers(processes, home, monkeypatch):
    def play(window, home):
        window.shows("Holm")
        # The name is there already. A second Enter only turns to another tab.
        wait_for(lambda: known_club(home).member or window.keys("Return"), "the name to be said")
        window.keys("Escape")
        window.shows("^Eight Off$")
        window.keys("Right", "Down", "Return")
        window.shows("Holm")
        wait_for(lambda: "Holm" not in window.title or window.keys("Return"), "the countdown")
        window.shows("Today's race")
        window.keys("shift+Tab", "shift+Tab", "Return", "Right", "Return")  # give up

    server = processes.server("--node", "K")
    ann = Window(processes)
    ann.shows("^Eight Off$")
    ann.keys("Right", "Down", "Down", "Return")
    ann.type("Holm")
    ann.keys("Tab", "Return", "Right", "Tab")
    ann.type(server.url)
    ann.keys("Return")
    play(ann, home)
    ann.shows("You are the first to play")
    club = known_club(home)
    assert club.server == f"http://127.0.0.1:{server.port}/k"

    monkeypatch.setenv("EIGHTOFF_HOME", str(other := home.with_name("other")))
    bo = Window(processes, "join", f"{club.server}/club/{club.key}/home", "--name", "Bo", left=1050)
    play(bo, other)
    bo.shows("So far you are .* of 2")


def test_a_friends_file_is_reviewed_and_its_ghost_beaten(processes, home, tmp_path):
    moves = solve(deal(1)).moves
    slow = record_game("Bo", deal(1), [(600_000, str(move)) for move in moves], number=1)
    (path := tmp_path / "bo.eightoff").write_text(format_race(slow))
    window = Window(processes, "review", path, "--window")
    window.shows("Review")
    window.keys("shift+Tab", "shift+Tab", "Return")  # race a replay
    window.shows("Deal 1")
    window.play(deal(1), moves)
    window.shows("You won!")
    assert "players: 2. No. 1" in run("races").stdout


def test_the_first_invite_takes_two_presses(processes):
    window = Window(processes)
    window.shows("^Eight Off$")
    window.keys("Right", "Return", "Return")
    window.shows(r"Lobby \S+")
    window.keys("Escape")
    window.shows("^Eight Off$")
