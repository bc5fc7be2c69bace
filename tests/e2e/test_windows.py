import pytest

from eightoff.shared.deals import deal
from eightoff.shared.solver import solve
from tests.e2e.processes import wait_for
from tests.e2e.window import Window

pytestmark = pytest.mark.usefixtures("desktop")


def test_two_windows_race_a_whole_deal(processes):
    server = processes.server()
    ann = Window(processes)
    ann.shows("^Eight Off$")
    ann.keys("Down", "Return")
    ann.type("Ann")
    ann.keys("Tab", "Right", "Tab")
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

    bo.keys("Escape", *["Down"] * 4, "Return", "Return")  # give up
    ann.shows("You won!")
    bo.shows("Ann won. You came 2nd.")

    for window in (ann, bo):
        window.keys("Return")  # rematch
    second = int(ann.shows(r"Deal (\d+)")[1])
    bo.shows(f"Deal {second}")
    assert second != number


def test_an_invite_is_copied_from_the_host_and_pasted_into_join(processes):
    host = Window(processes, "host", "--bots", 1)
    invite = host.shows(r"Lobby (\S+)")[1]
    host.keys("Tab", "Return")
    friend = Window(processes, left=1050)
    friend.shows("^Eight Off$")
    friend.keys("Down", "Right", "Return", "ctrl+v", "Return")
    friend.shows(f"Lobby {invite}")

    # The room outlives the host's window, and the friend can start the race.
    host.keys("ctrl+q")
    assert host.process.wait(10) == 0
    wait_for(lambda: friend.keys("Return") or "Lobby" not in friend.title, "the start")
    friend.shows(r"Deal \d+")
    friend.keys("Escape", *["Down"] * 5, "Return", "Return")  # leave, which ends bot and server
    friend.shows("^Eight Off$")
