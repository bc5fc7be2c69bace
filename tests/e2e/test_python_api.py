import doctest
import re
import subprocess
import sys

import pytest

from eightoff.client.api import run_bot
from eightoff.shared.api import Command, EightOffError, IllegalMoveError, parse_move
from tests.support import ROOT

PAGE = ROOT / "docs" / "python.md"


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
    with pytest.raises(EightOffError, match="no room XXXXX"):
        run_bot(f"{url}/XXXXX", "Robo", list)
