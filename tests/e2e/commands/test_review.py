import json

import pytest

from eightoff.shared.formats.racefiles import MAX_RACE_FILE_SIZE, format_race
from tests.e2e.processes import run
from tests.recordings import LOST_GAMES, RACE


def saved(tmp_path, text):
    (path := tmp_path / "file").write_text(text, "utf-8")
    return path


def test_one_game_has_its_fatal_move(tmp_path):
    game = LOST_GAMES[0]
    for played, fatal in ((game["moves"], 39), (game["moves"][:38], None)):
        moves = saved(tmp_path, " ".join(played))
        done = run("review", "--deal", game["deal"], "--moves", moves, "--json")
        assert (done.returncode, json.loads(done.stdout)["fatal_move"]) == (0, fatal)


def test_there_is_one_par(tmp_path):
    assert run("solve", 11, "--short").stdout.startswith("Winnable in 75 moves. ")
    assert run("solve", 11, "--shortest").stdout.startswith("Winnable in 74 moves, which is par")
    moves = saved(
        tmp_path, " ".join(json.loads(run("solve", 11, "--short", "--json").stdout)["moves"])
    )
    assert json.loads(run("review", "--deal", 11, "--moves", moves, "--json").stdout)["par"] == 74
    assert "The shortest win has 74 (+1)" in run("review", "--deal", 11, "--moves", moves).stdout


def test_a_win_that_is_not_proved_shortest_is_not_called_par(tmp_path):
    game = ("--deal", 5, "--empty", "any", "--moves", saved(tmp_path, ""))
    review = json.loads(run("review", *game, "--json").stdout)
    assert review["par"] is None
    text = run("review", *game).stdout
    assert f"The computer's best win has {review['solver_moves']};" in text
    assert "par" not in text.lower()


def test_a_race_that_bots_ran_is_saved_and_reviewed(processes, tmp_path):
    server = processes.server()
    done = run("bot", server.url, "--count", 3, "--pace", 500, "--save", tmp_path / "new", "--json")
    (path,) = (tmp_path / "new").iterdir()
    review = json.loads(run("review", path, "--json").stdout)
    assert [(p["name"], p["time_ms"] / 1000, p["bot"]) for p in review["players"]] == [
        (row["name"], row["seconds"], True) for row in json.loads(done.stdout)["results"]
    ]


def test_the_text_has_the_chart_and_each_players_findings(tmp_path):
    text = run("review", saved(tmp_path, format_race(RACE))).stdout
    for part in (
        "Per cent done",
        "Lead changes:",
        "The shortest win has",
        "6 cells; started 0:30 late",
    ):
        assert part in text


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (format_race(RACE)[:500], (), "cut short"),
        ("x" * (MAX_RACE_FILE_SIZE + 1), (), "too large"),
        (format_race(RACE), ("--deal", 1), "either a race file alone"),
        ("3D-e KS-up", ("--deal", 1, "--moves"), "Move 2, KS-up, is illegal"),
    ],
    ids=range(4),
)
def test_bad_input_gets_one_line(tmp_path, text, flags, cause):
    done = run("review", *flags, saved(tmp_path, text))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
