import json
import signal
import socket
import sys
from pathlib import Path

import pytest

from eightoff.shared.engine.deals import deal
from eightoff.shared.solver.choosing import UNWINNABLE
from eightoff.shared.solver.solving import solve
from tests.e2e.processes import needs_signals, run, wait_for
from tests.support import DATA, PATIENCE


def test_deal():
    assert run("deal", "#11.982").stdout == json.loads((DATA / "deals.json").read_text())["11982"]


@pytest.mark.parametrize(
    ("moves", "flags", "status", "answer"),
    [
        (" ".join(map(str, solve(deal(1)).moves)), [], 0, (True, True, None)),
        ("3D-e 2C-f AC-up", [], 0, (True, False, None)),
        ("", [], 0, (True, False, None)),
        ("3D-e 2C-e", [], 1, (False, False, 2)),
        ("3D-e 2C-f", ["--cells", "5"], 1, (False, False, 2)),
        ("8D-e 4S-f 3D-3", ["--build", "alternating"], 1, (False, False, 3)),
    ],
    ids=range(6),
)
def test_verify(moves, flags, status, answer):
    done = run("verify", "--deal", 1, "--moves", "-", "--json", *flags, stdin=moves)
    said = json.loads(done.stdout)
    assert (done.returncode, (said["legal"], said["won"], said["illegal_move"])) == (status, answer)


def test_verify_says_why_a_move_is_illegal():
    done = run(
        "verify", "--board", DATA / "pysolfc-export.board", "--moves", "-", stdin="2C-up 9C-1"
    )
    assert done.stdout == "Move 2, 9C-1, is illegal. 9C does not go on 6D.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("deal 0", "from 1 to"),
        ("deal x\x1b[2J", "not a deal number"),
        ("deal 1 --cells 9", "--cells"),
        ("verify --moves -", "either a deal number or --board"),
        ("verify --deal 1 --moves nowhere.txt", "Cannot read nowhere.txt"),
        ("verify --board . --moves -", "Cannot read ."),
        ("join host:port", "is not a link to a race"),
        ("bot 127.0.0.1:1 --pace nan", "--pace"),
        ("shuffle", "No such command"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(arguments, cause):
    done = run(*arguments.split(), stdin="")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert done.stderr.rstrip("\n").isprintable()


def test_a_server_that_is_not_there_is_named_in_one_line():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        done = run("bot", address, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"Cannot reach {address}" in done.stderr
    assert done.stderr.rstrip("\n").isprintable()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_without_a_display_the_demo_is_named(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    done = run()
    assert done.returncode == 2
    assert done.stderr.splitlines() == [
        "eightoff: There is no display to open a window on. Try `eightoff demo`, which needs none."
    ]


def test_a_busy_port_is_named(processes):
    done = run("--port", port := processes.server().port, command="eightoff-server")
    assert (done.returncode, f"Port {port} is in use" in done.stderr) == (2, True)


def test_bots_race_in_several_rooms(processes):
    url = processes.server().url
    done = run("bot", url, "--count", 5, "--room-size", 3, "--deal", 617, "--pace", 200, "--json")
    results = json.loads(done.stdout)["results"]
    assert sorted(row["name"] for row in results) == [f"Bot {n}" for n in range(1, 6)]
    assert {(row["finished"], row["home"]) for row in results} == {(True, 52)}
    for row in results:
        faster = [r for r in results if r["room"] == row["room"] and r["seconds"] < row["seconds"]]
        assert row["place"] == len(faster) + 1


def test_a_wrong_room_code(processes):
    done = run("bot", processes.server().url, "--room", "xx xxx")
    assert (done.returncode, "There is no room XXXXX" in done.stderr) == (2, True)


@pytest.mark.parametrize("flags", [[], ["--short"], ["--cells", "7", "--build", "alternating"]])
def test_what_solve_prints_verify_accepts(flags):
    solved = run("solve", "ms617", "--json", *flags)
    rules = [flag for flag in flags if flag != "--short"]
    assert json.loads(solved.stdout)["verdict"] == "winnable"
    for printed in (solved.stdout, run("solve", 617, *flags).stdout):
        checked = run("verify", "--deal", 617, "--moves", "-", "--json", *rules, stdin=printed)
        assert json.loads(checked.stdout)["won"]


def test_a_lost_board_is_an_answer_and_no_error():
    done = run("solve", "--board", "-", "--json", stdin=run("deal", 465).stdout)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (0, "lost")


def test_an_oversized_board_is_refused(tmp_path):
    with (huge := tmp_path / "huge.board").open("wb") as file:
        file.truncate(2**31)
    assert "too large: the limit is 64 KB" in run("solve", "--board", huge).stderr


def test_two_deals_are_not_solved_at_once():
    refused = run("solve", 1, "--deal", 2)
    assert (refused.returncode, "number once" in refused.stderr) == (2, True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_survey(jobs):
    said = json.loads(run("survey", "1-1.000", "--jobs", jobs, "--json").stdout)
    assert (said["winnable"], said["lost"], said["unknown"]) == (998, [465, 644], [])


def test_survey_in_words():
    assert run("survey", "461-470").stdout.splitlines()[1:4] == [
        "Winnable: 9 of 10, 90.00% (95% confidence interval 59.58% to 98.21%)",
        "Grades: 5 easy, 3 medium, 1 hard, 0 expert",
        "Lost (1): 465",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="looks for the workers in /proc")
@needs_signals
def test_an_interrupted_survey_reports_what_it_did(processes):
    survey = processes.start("eightoff", "survey", "1-8589934591", "--jobs", 2, "--json")

    def workers_are_well_under_way():
        children = Path(f"/proc/{survey.pid}/task/{survey.pid}/children").read_text().split()
        ticks = [int(Path(f"/proc/{pid}/stat").read_text().split()[13]) for pid in children]
        return sum(tick > 80 for tick in ticks) == 2

    wait_for(workers_are_well_under_way, "the workers")
    survey.send_signal(signal.SIGINT)
    assert survey.wait(PATIENCE) == 130
    said = json.loads(survey.output)
    assert said["interrupted"]
    assert said["winnable"] + len(said["lost"]) == said["last"]
    known = [number for number in UNWINNABLE if number <= said["last"]]
    assert [number for number in said["lost"] if number <= 32_000] == known


def test_names_come_through_a_pipe_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (path := tmp_path / "list.txt").write_text("Łukasz\n李雷\n", "utf-8")
    assert run("entrants", path, command="eightoff-server").stdout == "Łukasz\n李雷\n"
