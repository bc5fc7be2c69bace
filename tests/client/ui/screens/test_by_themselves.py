"""A screen needs no app, display or disk: only a shell, and what its constructor names."""

from types import SimpleNamespace
from unittest.mock import create_autospec

import pygame
import pytest

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.ui.art.theme import PALETTES
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.table.offline_results import OfflineResults
from eightoff.client.ui.system.sounds import Sounds
from eightoff.client.ui.toolkit.dialogs import Confirm
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.routing import InputRouter
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game


@pytest.fixture
def shell():
    return Shell(Painter(pygame.Surface((1000, 720)), PALETTES["dark"], False), Sounds())


def frame(shell):
    shell.update()
    shell.build()
    return {control.id: control for control in shell.controls}


def test_results_ask_for_the_way_on_and_go_nowhere_themselves(shell):
    go, dealer = create_autospec(Navigation), create_autospec(Dealer)
    solitaire = Solitaire(Game.begin(deal(1)), 1)
    shell.show(OfflineResults(shell, go, SimpleNamespace(name="Ann"), dealer, solitaire))
    frame(shell)["again"].action()
    frame(shell)["same"].action()
    InputRouter(shell).key(Key("escape"))
    go.offline_race.assert_called_once_with()
    go.home.assert_called_once_with()
    dealer.position.assert_called_once_with(deal(1), 1, ())


def test_a_destructive_question_takes_enter_for_no(shell):
    done = []
    Confirm(shell, "Sure?", "It cannot be undone.", "Do it", done.append, destructive=True).open()
    frame(shell)
    InputRouter(shell).key(Key("enter"))
    assert (shell.dialogs, done) == ([], [])
