"""The real window in this process, with made-up events and a clock that the test turns."""

import tempfile
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from types import SimpleNamespace

import pygame
import pytest

from eightoff.client.network import hosting
from eightoff.client.network.dialling import not_a_server
from eightoff.client.network.invites import Invite
from eightoff.client.play.results import Par, par_of
from eightoff.client.storage.clubs import OWN_CLUB
from eightoff.client.storage.profile import Profile
from eightoff.client.ui import room_controller
from eightoff.client.ui.app import App
from eightoff.client.ui.parts.board import Board, MovingCards
from eightoff.client.ui.screens.club import connection, local
from eightoff.client.ui.screens.menu import connect_form, joining
from eightoff.client.ui.screens.progress import accuracies, pars
from eightoff.client.ui.screens.room import organiser_connection, visit
from eightoff.client.ui.system import choosing
from eightoff.client.ui.toolkit.painter import Painter
from eightoff.client.ui.toolkit.renderer import Renderer
from eightoff.client.ui.toolkit.widgets import Button, Label
from eightoff.shared.coaching.costly_moves import accuracy_of
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.notation import parse_card
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.errors import EightOffError
from eightoff.shared.solver.solving import solve
from eightoff.shared.system.folders import data_folder
from tests.scenarios.club import OWNER_KEY, ClubWorld
from tests.scenarios.world import Caller, Player, World
from tests.support import all_cards

_MODIFIERS = {"ctrl": pygame.KMOD_CTRL, "shift": pygame.KMOD_SHIFT}


class Inline(Executor):
    def submit(self, work, /, *arguments, **options):
        future = Future()
        try:
            future.set_result(work(*arguments, **options))
        except EightOffError as error:
            future.set_exception(error)
        return future


def _rough_par(opening, number):
    if all_cards(opening) != list(PACK):  # a sketch, which the solver refuses
        return Par(None)
    return Par(len(solve(opening, budget=2000).moves) or None)


class InMemoryConnection:
    def __init__(self, ui, invite, session, wake):
        self._caller, world = None, ui.world
        ui.dialled.append(invite)
        if invite.port == 443 and not ui.has_https:
            session.end(not_a_server(invite))
        elif isinstance(session, Player):
            session.invited_to = invite.code
            session.connect()
        else:
            self._caller = Caller(world, session, invite.code)

    def poll(self):
        return True

    def close(self, wait=0):
        if self._caller:
            self._caller.link.cut()


class Driver:
    def __init__(self, monkeypatch, size=(1000, 720), world=None, **preferences):
        self.world = world = world or World()
        self.finder = SimpleNamespace(rooms=[], close=lambda: None)
        self.dialled, self.has_https = [], False
        self._patch = monkeypatch.setattr
        for module in (visit, organiser_connection, connect_form, connection, local):
            monkeypatch.setattr(module, "BackgroundConnection", partial(InMemoryConnection, self))
        monkeypatch.setattr(
            room_controller,
            "Session",
            lambda name, token, **more: Player(world, name, "", 0.01, token, **more),
        )
        self.chosen = choosing.NoChooserError()  # what the system's file chooser answers
        monkeypatch.setattr(choosing, "ask", self._choose)
        monkeypatch.setattr(joining, "Finder", lambda: self.finder)
        profile = Profile(data_folder())
        profile.prefer(**{"sound": False, "name": "Ann"} | preferences)
        self.app = App(profile, clock=lambda: world.now)
        self.shell, self.go, self.profile = self.app.shell, self.app.go, profile
        self.app.solver.executor = self.app.prover.executor = Inline()
        # Most tests have no use for a proof, which can take seconds.
        monkeypatch.setattr(pars, "par_of", _rough_par)
        monkeypatch.setattr(accuracies, "accuracy_of", lambda start, moves: None)
        self.resize(size)

    def _choose(self, *_):
        failed, answer = isinstance(self.chosen, Exception), Future()
        (answer.set_exception if failed else answer.set_result)(self.chosen)
        return answer

    def send(self, kind, **fields):
        self.app.step([pygame.Event(kind, **fields)])

    def wait(self, seconds=0.5, frame=0.25):
        for _ in range(max(round(seconds / frame), 1)):
            self.world.wait(min(frame, seconds))
            self.app.step([])

    def resize(self, size):
        self.app.display.window.size = size
        pygame.event.get()
        self.app.step([])

    def keys(self, names):
        for name in names.split():
            *held, name = name.split("+")
            fields = {
                "key": pygame.key.key_code(name),
                "scancode": 0,
                "mod": sum(map(_MODIFIERS.get, held)),
            }
            typed = []
            if len(name) == 1 and not held:
                typed.append(pygame.Event(pygame.TEXTINPUT, text=name))
            down, up = (pygame.Event(kind, **fields) for kind in (pygame.KEYDOWN, pygame.KEYUP))
            self.app.step([down, *typed, up])

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def compose(self, text):
        self.send(pygame.TEXTEDITING, text=text, start=len(text), length=0)

    def _pixel(self, point):
        return round(point[0] * self.shell.painter.scale), round(
            point[1] * self.shell.painter.scale
        )

    def point_at(self, point):
        self.send(pygame.MOUSEMOTION, pos=self._pixel(point))

    def press(self, point, button=1, clicks=1):
        self.send(pygame.MOUSEBUTTONDOWN, pos=self._pixel(point), button=button, clicks=clicks)

    def release(self, point, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=self._pixel(point), button=button, clicks=1)

    def click(self, point, button=1):
        self.press(point, button)
        self.release(point, button)

    def drag(self, start, end):
        self.press(start)
        self.point_at(end)
        self.release(end)

    def control(self, name):
        return next((control for control in self.shell.controls if control.id == name), None)

    def push(self, *names):
        for name in names:
            self.click(self.control(name).box.centre)

    def play(self, number_or_position=1, rules=STANDARD):
        if isinstance(number_or_position, int):
            self.app.go.dealer.position(deal(number_or_position, rules), number_or_position)
        else:
            self.app.go.dealer.position(number_or_position)
        self.wait(0.75)

    def join(self, code):
        self.push("join")
        self.type(f"club.example/{code}")
        self.keys("return")
        self.wait()

    def host(self, *, tournament=False):
        self.push("tournament" if tournament else "host")
        self.choose_a_place(elsewhere=True)
        self.push("address")
        self.keys("ctrl+a")
        self.type("club.example")
        self.push("go")
        self.wait()
        return self.app.go.visit.session

    def choose_a_place(self, *, elsewhere):
        if self.control("more options"):
            self.push("more options")
        self.choose("where", elsewhere)

    def prove_pars(self):
        self._patch(pars, "par_of", par_of)
        self._patch(accuracies, "accuracy_of", accuracy_of)

    def set_clock(self, moment):
        self._patch(self.profile, "now", lambda: datetime.fromisoformat(moment))

    def have_own_server(self):
        """The world's hub becomes the server that this computer starts."""
        own = hosting.LocalServer([Invite("192.168.1.5", 8808, "")])
        self.world.make_personal(OWNER_KEY)
        io_worker = self.app.io_worker
        io_worker.executor = Inline()
        vars(io_worker).pop("submit", None)
        for module in (hosting, connect_form, visit):
            self._patch(module, "ensure_server", lambda: own)
        for module in (hosting, visit):
            self._patch(module, "owner_key", lambda: OWNER_KEY)
        if isinstance(self.world, ClubWorld):  # which has been used
            self.profile.clubs.keep(OWN_CLUB)
            self.app.step([])

    def host_for_the_club(self):
        self.push("tournament", "go")
        self.wait(1)
        return self.app.go.visit.session

    def choose(self, name, value):
        control = self.control(name)
        self.click(control._segments()[list(control.options).index(value)].centre)

    def redrawn_whole(self):
        """Checks that what was drawn bit by bit is what drawing it all afresh gives."""
        app, old = self.app, self.shell.painter
        blank = pygame.Surface(old.surface.get_size())
        fresh = Painter(blank, old.palette, old.four_colour, old.large_text)
        Renderer(fresh).show([(w, app.router.look(w)) for w in app.shell.widgets])
        same = len({pygame.image.tobytes(p.surface, "RGB") for p in (old, fresh)}) == 1
        assert same
        return fresh

    def save_picture(self, path):
        pygame.image.save(self.shell.painter.surface, path)

    @property
    def table(self):
        return self.shell.screen

    @property
    def layout(self):
        return self.table.gestures.layout

    def card(self, card):
        """A point on the part of a card that shows."""
        box = self.layout.cards[parse_card(card) if isinstance(card, str) else card]
        return box.centre.x, box.y + 8

    @property
    def drawn(self):
        return [
            s for w in self.shell.widgets if isinstance(w, (Board, MovingCards)) for s in w.cards
        ]

    @property
    def played(self):
        game = self.table.game
        return " ".join(str(move) for play in game.plays[: game.depth] for move in play)

    @property
    def text(self):
        return "\n".join(w.text for w in self.shell.widgets if isinstance(w, (Label, Button)))


@contextmanager
def headless_window(size, **preferences):
    """For scripts, which have no fixtures."""
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.setenv("EIGHTOFF_HOME", home)
        patch.setenv("EIGHTOFF_BIND", "127.0.0.1")
        ui = Driver(patch, size, **preferences)
        yield ui
        ui.app.close()
