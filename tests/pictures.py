"""Takes the manual's pictures: the real window on a real hub in memory, and the big screen.

python -m tests.pictures
"""

import random
from itertools import chain

from msgspec.structs import replace

from eightoff.client.bots.bot import Bot
from eightoff.shared.protocol.messages import Configure, Start
from tests import tournament_samples as samples
from tests.browser import chromium
from tests.client import club_tour, progress_tour
from tests.client.driver import headless_window
from tests.client.tour import costly_moves
from tests.server.web.screen import Screen
from tests.support import ROOT

FOLDER = ROOT / "docs" / "pictures"
OF_THE_CLUB = {"desk at check-in": "check-in", "desk in a break": "desk", "club season": "season"}
TITLES = {"en": samples.TITLE, "da": "Fredagsklubben"}


def a_race(ui):
    rng, world = random.Random(3), ui.world
    ann = ui.host()
    players = [ann, *(world.join(name, ann.code) for name in ("Bo", "Freja", "Søren"))]
    hands = [Bot(player, "strong", rng.random) for player in players]
    ann.ask(Configure(deal=617))
    ann.ask(Start())

    def race_until(condition):
        while not condition():
            for hand in hands:
                hand.step(world.now)
            ui.wait(0.25)

    race_until(lambda: ann.game and ann.game.position.home >= 14)
    ui.wait()
    yield "race"


def a_review(ui):
    next(costly_moves(ui))
    yield "review"


def alone(ui):
    progress_tour.some_weeks_of_play(ui.profile)
    for stop in chain(progress_tour.daily(ui), progress_tour.puzzles(ui)):
        if stop in ("calendar", "puzzle"):
            ui.point_at((0, 0))
            yield stop


def a_club(ui, code):
    for stop in chain(club_tour.knockout(ui), club_tour.next_week(ui), club_tour.club(ui)):
        if stop in OF_THE_CLUB:
            ui.save_picture(FOLDER / f"{OF_THE_CLUB[stop]}-{code}.jpg")


def a_bracket(browser, code):
    tournament = samples.knockout(12, 2, heat_size=2)
    tournament = replace(tournament, plan=replace(tournament.plan, title=TITLES[code]))
    screen = Screen(browser, samples.screen(tournament), (1280, 720), f"?lang={code}")
    screen.page.screenshot(path=FOLDER / f"bracket-{code}.jpg")


def main():
    for tour, size in ((a_race, (1280, 800)), (a_review, (1280, 800)), (alone, (1000, 720))):
        with headless_window(size, language="en") as ui:
            ui.prove_pars()
            for name in tour(ui):
                ui.save_picture(FOLDER / f"{name}.jpg")
    for code in TITLES:
        with headless_window((1000, 720), language=code) as ui:
            a_club(ui, code)
        with chromium() as browser:
            a_bracket(browser, code)


if __name__ == "__main__":
    main()
