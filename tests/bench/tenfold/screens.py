"""Every screen of the window, as its tour comes to them."""

import gc
from time import thread_time

from eightoff.client.storage.clubs import OWN_CLUB
from eightoff.shared.protocol import messages
from tests.bench.tenfold import samples
from tests.client import tour
from tests.client.driver import Inline, headless_window
from tests.scenarios.large import fill_in_results


class Frames:
    """Times the drawing thread, without the work that a real window leaves to its workers."""

    def __init__(self, app):
        self._longest = self._in_workers = 0
        step, frames = app.step, self

        class Worker(Inline):
            def submit(self, *work, **options):
                began = thread_time()
                future = super().submit(*work, **options)
                frames._in_workers += thread_time() - began
                return future

        def timed_step(events):
            began, self._in_workers = thread_time(), 0
            step(events)
            self._longest = max(self._longest, thread_time() - began - self._in_workers)

        app.step = timed_step
        app.solver.executor = app.prover.executor = Worker()

    def longest_ms(self):
        """Since it was last asked."""
        gc.freeze()  # or the server's objects, which share this process, would count too
        longest, self._longest = self._longest, 0
        return 1000 * longest


def large_screens(ui, scale):
    """The tour's own rooms and races are small."""
    ui.go.review(samples.race(scale))
    ui.wait(2)
    yield "review of a race of 8"
    ui.go.menu()
    ui.have_own_server()
    ui.wait()
    organiser = ui.host_for_the_club()
    organiser.ask(messages.Enter(tuple(samples.names(scale))))
    ui.wait()
    yield "desk with 20"
    fill_in_results(ui.world, ui.world.hub.rooms[organiser.code])
    ui.wait()
    yield "desk with their results"
    ui.go.club(OWN_CLUB)
    ui.wait()
    yield "their club"


def measure(folder, scale):
    """the slowest frame on the way there, with 1,000 games in the profile"""
    for scenes in (tour.everything, lambda ui: large_screens(ui, scale)):
        with headless_window((1366, 768)) as ui:
            frames = Frames(ui.app)
            if scenes is tour.everything:
                ui.resize((1366, 767))
                yield "the menu, drawn afresh", frames.longest_ms()
            for name in scenes(ui):
                if name == "rules":  # since the lessons are offered only to a beginner
                    samples.store_games(ui.profile, scale)
                if took := frames.longest_ms():
                    yield name, took
