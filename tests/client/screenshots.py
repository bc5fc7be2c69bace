"""Takes the manual's pictures: the real window, racing three others on a real hub in memory.

python -m tests.client.screenshots
"""

import random

from eightoff.client.bots.bot import Bot
from eightoff.shared.protocol.messages import Configure, Start
from tests.client.driver import headless_window
from tests.support import ROOT


def pictures(ui):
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
    race_until(lambda: ann.room.phase == "results")
    ui.wait(4)
    ui.push("review")
    ui.wait(2)
    ui.point_at((0, 0))
    yield "review"


if __name__ == "__main__":
    with headless_window((1280, 800), language="en") as window:
        for picture in pictures(window):
            window.save_picture(ROOT / "docs" / f"{picture}.png")
