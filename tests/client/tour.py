"""Visits every screen, and yields its name at each.

python -m tests.client.tour FOLDER [WIDTHxHEIGHT] [en|da] [dark|light]  saves pictures of them.
"""

import itertools
import sys
from pathlib import Path

import pygame
from msgspec.structs import replace

from eightoff.client.network.finder import FoundRoom
from eightoff.client.network.invites import Invite
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Command
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol.funnel_advice import PROBLEMS
from eightoff.shared.protocol.messages import (
    Configure,
    PublicAddress,
    Ready,
    Rematch,
    Say,
    SetHandicap,
)
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.race.recording import recording_of
from eightoff.shared.solver.solving import solve
from tests.client import club_tour, home_tour, progress_tour, rivalry_tour
from tests.client.driver import headless_window
from tests.recordings import neat_win, run, winning
from tests.shared.coaching.known_games import WON, WON_DEAL

LONGEST_COLUMN = parse_board("""
    Freecells: AH AD
    : 2H 3D 4C 5H 6D KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS
    : 3H 2D AC 7H 8D
    : 4H 4D 2C 9H
    : 5D 3C 6H TH
    : 7D 5C JH QD
    : 9D 6C QH 9C 8H
    : TD 7C KH TC KC
    : JD 8C KD JC QC
""")
DEAD_END = "1 e 1 f 1 g 2 h"  # in deal 1


def offline(ui):
    yield "menu"
    yield from progress_tour.lessons(ui)
    for page in ("rules", "settings", "statistics", "choose"):
        ui.push(page)
        yield page
        if page == "settings":
            for tab in ("look", "play"):
                ui.choose("tab", tab)
                yield f"settings {tab}"
        ui.keys("escape")
    ui.push("settings", "move")
    yield "moving"
    ui.keys("escape")
    ui.keys("f1")
    yield "keys"
    ui.keys("escape")
    ui.push("choose", "unwinnable")
    yield "unwinnable"
    ui.keys("escape")
    ui.push("more options")
    yield "choose with more options"
    ui.push("open")
    yield "open"
    ui.send(pygame.DROPFILE, file="nothing.txt")
    yield "unreadable"
    ui.keys("escape escape")

    ui.play(LONGEST_COLUMN)
    ui.keys("up up up")
    yield "longest column"
    ui.play(8_589_934_591, Rules(6, "any", "alternating"))
    ui.keys("t")
    ui.wait()
    yield "variant with a hint"
    ui.play(1)
    ui.press(ui.card("9C"))
    ui.point_at((ui.card("TC")[0] - 30, ui.card("TC")[1] + 60))
    yield "dragging"
    ui.keys("escape " + DEAD_END + " t")
    ui.wait()
    yield "dead end"
    ui.keys("p")
    yield "paused"
    ui.push("solution")
    ui.wait(3)
    yield "solution"
    ui.keys("left")
    ui.wait(1)
    yield "solution paused"
    ui.keys("escape n")
    yield "another game"
    ui.keys("escape")

    progress_tour.some_weeks_of_play(ui.profile)
    ui.play(2)
    for move in neat_win(deal(2)):
        ui.table.play(move)
        ui.wait(1.9, frame=1.9)
    ui.wait(1)
    yield "won"
    ui.push("share")
    yield "challenge a friend"
    ui.keys("escape")
    ui.go.statistics()
    ui.wait()
    yield "statistics with games"
    for tab in ("weeks", "grades", "games"):
        ui.choose("tab", tab)
        yield f"statistics {tab}"
    ui.keys("escape")
    ui.push("review")
    ui.wait(1)
    yield "review alone"
    yield from costly_moves(ui)
    ui.go.menu()
    ui.wait()


def costly_moves(ui):
    opening = deal(WON_DEAL)
    players = [run("Ann", opening, WON), run("Bo", opening, winning(opening))]
    ui.go.review(replace(recording_of(opening, WON_DEAL, players), owner=0))
    ui.wait(2)
    yield "costly moves"
    ui.push("later")
    ui.wait(1)
    yield "the better line"
    ui.choose("tab", "replay")
    ui.keys("shift+right shift+right")
    ui.wait(1)
    yield "replay at a costly move"
    ui.push("why 0", "try")
    ui.wait(2)
    yield "trying the better move"
    opening = deal(1, Rules(build="alternating"))
    ui.go.review(recording_of(opening, 1, [run("Ann", opening, ["3D-e"])]))
    ui.wait(1)
    yield "review of a variant"


def ghosts(ui):
    ui.push("rivals", "number")
    ui.type("2")
    yield "race offline"
    ui.push("race")
    ui.wait(4)
    for move in neat_win(deal(2))[:30]:
        ui.table.play(move)
        ui.wait(1.5, frame=1.5)
    yield "race with ghosts"
    ui.push("give up", "yes")
    yield "offline results"
    ui.push("back", "rivals", "earlier")
    yield "games and races"
    ui.go.menu()
    ui.wait()


def dig_a_dead_end(player):
    """Fills the cells with whatever is on top, until no win is left."""
    for column in itertools.cycle(range(8)):
        position = player.game.position
        if solve(position).verdict == "lost":
            return
        moves = [m for card in position.columns[column][-1:] for m in position.moves_of(card)]
        if moves:
            player.act((max(moves, key=lambda move: move.to.is_cell),))
            player.world.wait(3)


def online(ui):
    world = ui.world
    ui.finder.rooms = [FoundRoom("Søren", Invite("10.0.0.5", 8808, "KMQRW"))]
    ui.join("XXXXX")
    yield "wrong code"
    ui.push("more options")
    yield "join with more options"
    ui.keys("escape")
    ui.push("host")
    yield "host"
    ui.push("more options")
    yield "host with more options"
    world.hub.access.__init__(hosting_key="otte-kabale")
    ui.choose_a_place(elsewhere=True)
    ui.push("address")
    ui.type("cards.example")
    ui.push("go")
    ui.wait(1)
    yield "host on a server with a key"
    world.hub.access.__init__()
    ui.keys("escape")
    world.hub.access.personal = True
    ann = ui.host()
    ui.go.visit.ticket = replace(ui.go.visit.ticket, hosted=True)
    ui.app.io_worker.submit = lambda *_, **__: None  # there is no real server to revive
    ui.wait()
    yield "lobby alone"
    ticket = ui.go.visit.ticket
    ui.go.visit.ticket = replace(ticket, shared_as=[Invite("192.168.1.5", 8808, "")])
    ui.wait()
    yield "lobby at home"
    ui.go.visit.ticket = ticket
    bo, cy, bot = (world.join(n, ann.code, bot=n == "Bot") for n in ("Bo", "Søren", "Bot"))
    bo.ask(Ready())
    cy.ask(Say("Er I klar? I have been practising all week, so do not expect any mercy tonight."))
    ann.ask(SetHandicap(bo.player, Handicap(7, 15)))
    ui.push("setup", "handicaps")
    yield "handicaps"
    ui.keys("escape")
    ui.push("deal")
    ui.type("465")
    ui.wait(1.5)
    yield "race setup"
    ui.keys("escape")
    yield "lobby"
    ui.push("invite")
    yield "invite"
    ui.push("elsewhere")
    for public_address in (
        PublicAddress(),
        PublicAddress("router"),
        *(
            PublicAddress("router", problem=one)
            for one in ("no_answer", "refused", "behind_another")
        ),
        PublicAddress("router", "http://192.88.99.1:8808"),
        PublicAddress("funnel"),
        *(PublicAddress("funnel", problem=one) for one in PROBLEMS),
        PublicAddress("funnel", "https://desktop-4k7q2mb.tail1a2b3c.example"),
        PublicAddress("funnel", "https://desktop-4k7q2mb.tail1a2b3c.example:10000", "unchecked"),
        PublicAddress("address", "https://otte-kabale-om-tirsdagen.tunnel.example"),
    ):
        world.perform(world.hub.set_public_address(public_address))
        ui.wait()
        yield f"elsewhere {public_address.way} {public_address.problem or bool(public_address.url)}"
    ui.push("tunnel")
    yield "elsewhere own tunnel"
    world.perform(world.hub.set_public_address(PublicAddress()))
    ui.keys("escape escape escape")
    ui.push("setup", "deal")
    ui.keys("ctrl+a")
    ui.type("617")
    ann.ask(Configure(time_limit=1200))
    ui.push("close", "start")
    ui.wait(1)
    yield "countdown"
    ui.wait(2.5)
    dig_a_dead_end(ann)
    world.wait(11)
    ann.act(Command.RESTART)
    wins = {player: neat_win(player.game.position) for player in (ann, bo, cy, bot)}
    for turn in range(45):
        for player, pace in ((ann, 1), (bo, 1.25), (cy, 0.7), (bot, 0.9)):
            while player.game.moves < turn * pace:
                player.act((wins[player][player.game.moves],))
        world.wait(2)
    ui.wait()
    yield "race"
    ann.link.cut()
    bo.win()
    ui.keys("escape")
    yield "race menu"
    ui.push("hosting")
    yield "the host's menu"
    ui.push("setup")
    yield "settings during a race"
    ui.keys("escape")
    yield "reconnecting"
    ann.connect()
    cy.act(Command.RESTART)
    dig_a_dead_end(cy)
    ann.win()
    ui.wait(4)
    yield "waiting"
    ui.push("watch")
    ui.wait(1)
    ui.push("back")
    yield "watching the boards"
    ui.push(f"board {cy.player}")
    yield "watching one"
    ui.push("back", "back")
    cy.give_up()
    ui.push("end", "yes")
    bo.ask(Rematch(1))
    ui.wait()
    yield "results"
    ui.push("share")
    yield "sharing the results"
    ui.choose("form", True)
    yield "sharing as a challenge"
    ui.keys("escape")
    ui.push("review")
    ui.wait(1.5)
    yield "review"
    ui.choose("tab", "overview")
    ui.wait(1)
    yield "overview"
    ui.push("player 2")
    ui.wait(1)
    yield "review of a loss"
    ui.push("fatal")
    ui.wait(1)
    yield "replay"
    ui.push("why 0")
    ui.wait(1)
    yield "the move that lost"
    ui.choose("tab", "replay")
    ui.push("from here 0")
    yield "play from here"
    ui.go.menu()
    ui.wait()
    ui.join(bo.code)
    ui.wait()
    yield "lobby as a guest"
    bo.ask(Configure(rules=Rules(6, "any", "alternating")))
    ui.push("warm up")
    ui.wait(1)
    yield "warm-up"
    ui.push("menu", "rules")
    yield "rules of a variant"
    ui.keys("escape")
    for move in solve(ui.table.position).moves:
        ui.table.play(move)
    ui.wait(2)
    yield "warm-up won"
    ui.go.menu()
    ui.wait()


def carrying_on(ui):
    ui.go.menu()
    ui.wait()
    yield "menu with rejoin"
    ui.play(3)
    ui.keys("1 e")
    ui.play(4)
    ui.go.menu()
    ui.wait()
    ui.push("carry on")
    yield "games to carry on"


def everything(ui):
    yield from offline(ui)
    yield from ghosts(ui)
    yield from online(ui)
    yield from rivalry_tour.match(ui)
    yield from rivalry_tour.challenge(ui)
    yield from club_tour.knockout(ui)
    yield from carrying_on(ui)
    yield from club_tour.next_week(ui)
    yield from club_tour.club(ui)
    yield from club_tour.player(ui)
    yield from home_tour.family(ui)
    yield from progress_tour.daily(ui)
    yield from progress_tour.puzzles(ui)


def save_pictures(folder, size="1280x800", language="en", table="dark", text="usual"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    pixels = tuple(map(int, size.split("x")))
    with headless_window(
        pixels,
        language=language,
        table=table,
        four_colour=table == "light",
        large_text=text == "large",
    ) as ui:
        for name in everything(ui):
            ui.save_picture(Path(folder, name.replace(" ", "-") + ".png"))


if __name__ == "__main__":
    save_pictures(*sys.argv[1:])
