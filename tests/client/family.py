"""A family's club on a server elsewhere, whose other members have no window."""

import pygame

from eightoff.shared.protocol.messages import COUNTDOWN_SECONDS
from tests.recordings import neat_win
from tests.scenarios.members.family import Family

SERVER = "http://club.example:8808"


class Relatives(Family):
    def __init__(self, world, *names, called="Holm"):
        super().__init__(world, name=called)
        self.homes = dict(zip(names, self.members(*names), strict=True))
        self.link = f"{SERVER}/club/{self.key}/home"
        self.organiser_link = f"{SERVER}/club/organiser/{self.organiser_key}"

    def plays(self, name, seconds_a_move=1.0, moves=None):
        """Wins, or gives up after so many moves."""
        player = self.homes[name].begin()
        for move in neat_win(player.game.position)[:moves]:
            self.world.wait(seconds_a_move)
            player.act((move,))
        player.give_up()
        self.world.wait()
        player.leave()
        self.world.wait()

    def turn_to(self, day):
        self.world.today = day
        self.world.wait(31)


def paste(ui, text):
    """In the menu."""
    pygame.scrap.put_text(text)
    ui.keys("ctrl+v")
    ui.wait(1)


def enter(ui, link, name="Ann"):
    paste(ui, link)
    ui.type(name)
    ui.keys("return")
    ui.wait()


def begin_the_daily_race(ui):
    ui.push("daily")
    ui.wait(COUNTDOWN_SECONDS + 2)
    return ui.go.visit.session
