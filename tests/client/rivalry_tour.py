"""The part of the tour that two friends see: a match, their head-to-head and a challenge."""

import pygame

from eightoff.shared.engine.deals import deal
from eightoff.shared.formats.challenges import format_challenge
from eightoff.shared.protocol.messages import Configure, Rematch, Say, SetMatch
from tests.recordings import challenge_on, neat_win


def play_to(player, moves):
    """So many moves of a neat win, from wherever in it the player is."""
    for move in neat_win(player.game.start)[player.game.moves : moves]:
        assert player.act((move,))


def match(ui):
    ann = ui.host()
    bo, cy = (ui.world.join(name, ann.code) for name in ("Bo", "Cy"))
    ann.ask(SetMatch(3))
    for number in (1, 2, 3):
        ann.ask(Configure(deal=617, grace=120))
        ui.wait()
        ui.push("start" if number == 1 else "rematch")
        for friend in (bo, cy):
            friend.ask(Rematch(ann.race_number - 1 if number == 1 else ann.race_number))
        ui.wait(4)
        for turn in range(8):
            play_to(ann, 7 * turn if turn > 2 else 0)
            play_to(bo, 3 + 4 * turn)
            play_to(cy, 3 * turn)
            ui.wait(8, frame=4)
        if number == 3:
            bo.ask(Say("So close!"))
            ui.wait(4.5)
            yield "match point"
            ui.keys("r")
            yield "restart asks"
            ui.keys("escape")
            ui.push("give up", "yes")
            ui.wait()
            yield "given up"
            ui.push("watch")
            yield "look asks"
            ui.push("cancel", "play on")
            ui.wait()
        play_to(ann, None)
        ui.wait(30, frame=5)
        if number == 3:
            ui.push("watch")
            ui.wait(40, frame=5)
            yield "the closest fight"
        play_to(bo, None)
        cy.give_up()
        ui.wait(1)
        if number > 1:
            yield f"match after race {number}"
    ui.push("lobby")
    ui.wait()
    yield "lobby with a rivalry"
    ui.go.menu()
    ui.wait()
    ui.push("friends")
    yield "your rivals"
    ui.keys("escape")


def challenge(ui):
    ui.push("friends")
    ui.choose("tab", "challenges")
    pygame.scrap.put_text(format_challenge(challenge_on(5, "Søren")))
    ui.push("paste")
    yield "a challenge"
    ui.push("cancel")
    yield "challenges"
    ui.push("play 0", "start")
    ui.wait(4)
    for move in neat_win(deal(5)):
        ui.table.play(move)
        ui.wait(0.9, frame=0.9)
    ui.wait(4)
    yield "challenge results"
    ui.push("again", "copy")
    yield "send the answer"
    ui.go.menu()
    ui.wait()
    ui.keys("ctrl+v")
    yield "an answer"
    ui.keys("escape")
    ui.push("friends")
    ui.choose("tab", "challenges")
    yield "challenges with an answer"
    ui.keys("escape")
