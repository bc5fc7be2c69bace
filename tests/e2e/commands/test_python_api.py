import doctest
import pickle
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest

from eightoff.client.api import run_bot
from eightoff.shared.api import Command, EightOffError, IllegalMoveError, parse_move, solve
from tests.support import ROOT

PAGE = ROOT / "docs" / "technical" / "python.md"


def test_the_manuals_examples_give_what_it_says():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 15) == (0, True)


def test_the_manuals_bot_wins_a_race_without_pygame(processes):
    script = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    command = [
        sys.executable,
        "-c",
        script + "assert 'pygame' not in sys.modules",
        processes.server().url,
    ]
    assert subprocess.check_output(command, text=True, timeout=120) == "1 Robo finished\n"


def test_a_strategy_can_undo_and_gives_up_by_ending(processes):
    def dither(position):
        return [next(position.legal_moves()), Command.UNDO]

    recordings = run_bot(processes.server().url, "Robo", dither, races=2)
    runs = [recording.players[0] for recording in recordings]
    assert [(run.state, run.bot, run.actions[-1][1]) for run in runs] == [
        ("gave_up", True, "undo")
    ] * 2
    assert recordings[0].deal != recordings[1].deal


def test_an_illegal_move_and_a_wrong_code_are_raised_with_their_reasons(processes):
    url = processes.server().url
    with pytest.raises(IllegalMoveError, match="KS is"):
        run_bot(url, "Robo", lambda _: [parse_move("KS-up")])
    with pytest.raises(EightOffError, match="no room XXXXX") as refused:
        run_bot(f"{url}/XXXXX", "Robo", list)
    assert str(pickle.loads(pickle.dumps(refused.value))) == str(refused.value)


def test_a_strategy_that_never_gets_anywhere_gives_up_at_the_servers_limit(processes):
    url = processes.server("--limit", "actions_per_game=20").url
    (recording,) = run_bot(url, "Robo", lambda start: cycle([next(start.legal_moves()), "undo"]))
    assert (recording.players[0].state, len(recording.players[0].actions)) == ("gave_up", 20)


def test_bots_stay_to_a_tournaments_end_even_if_one_never_stops_thinking(processes):
    server = processes.server(
        "tournament", "--rounds", 1, "--players", 2, "--auto", "--time-limit", 5
    )
    invite = f"{server.url}/{server.says('Room code: (.+)')[1]}"
    never = threading.Event()
    strategies = {"Quick": lambda start: solve(start).moves, "Slow": lambda _: [never.wait()]}
    with ThreadPoolExecutor() as pool:
        stays = [pool.submit(run_bot, invite, *bot, races=None) for bot in strategies.items()]
    assert [[r.players[r.owner].name for r in stay.result()] for stay in stays] == [
        ["Quick"],
        ["Slow"],
    ]
