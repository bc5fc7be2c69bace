"""Takes a guest through every screen of the seat.

python -m tests.e2e.seat.tour FOLDER [LANGUAGE] [large]   saves a picture of each, at each size.
"""

import sys
import tempfile
from itertools import chain
from pathlib import Path

from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol import messages, race_settings
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.solver.solving import solve
from eightoff.shared.tournament.values import Correction, Plan
from tests.browser import chromium
from tests.e2e.processes import Processes
from tests.e2e.seat.clubs import family
from tests.e2e.seat.evening import Evening
from tests.e2e.seat.samples import (
    FORBIDDEN,
    FROZEN_CLOCK,
    HANDICAPS,
    RARE_SETTINGS,
    SETTINGS,
    SHARE_SHEET,
    first_steps,
)
from tests.shared.coaching.known_games import LOST, LOST_DEAL, WON, WON_DEAL

SIZES = [(320, 480), (568, 280), (390, 750), (844, 340), (1280, 800), (800, 1280)]
LONG_NAME = "Åse Margrethe Østergaard-Christiansen"
DEAL = 617


def friendly(evening, code):
    """Yields the name of each screen, and the phone that is showing it."""
    ann = evening.host()
    others = [evening.friend(name) for name in (LONG_NAME, "Freja", "Søren")]
    yield "wrong code", evening.phone(evening.link().replace(evening.code, "XXXXX"), code=code)
    bo = evening.phone(code=code)
    yield "door", bo
    bo.type_name("ann")
    bo.shows("Someone in this room is already called {name}. Choose another name.", name="Ann")
    yield "name taken", bo
    bo.join("Bo")
    others[1].ask(
        messages.Say("Held og lykke, alle sammen! <b>Må den bedste vinde</b>"), messages.Ready()
    )
    late = Handicap(cells=7, delay=500)
    ann.ask(
        messages.Configure(time_limit=3600), messages.SetHandicap(ann.seat_of("Bo").player, late)
    )
    bo.shows("starts {time} late", time="8:20")
    yield "lobby", bo
    for name, path in {
        "invite": ["Invite"],
        "menu": ["Menu"],
        "rules": ["Menu", "How to play"],
        "keys": ["Menu", "How to play", "Keys"],
        "settings": ["Menu", "Settings"],
    }.items():
        bo.press(*path)
        yield name, bo
        bo.press("Close")
    ann.start()
    bo.page.wait_for_selector(".countdown")
    yield "countdown", bo
    ann.sees(lambda: ann.can_play)
    ann.ask(messages.EndRace(1), messages.SetHandicap(ann.seat_of("Bo").player, Handicap()))
    ann.start(deal=DEAL)
    bo.at_the_table()
    yield "opening", bo
    moves = solve(deal(DEAL)).moves
    for friend, count in zip((ann, *others), (60, 45, 20, 5), strict=True):
        friend.play(moves[:count])
    bo.resize((390, 750))
    bo.play(moves[:30])
    bo.tap(bo.at_card(moves[30].card))
    yield "race", bo
    bo.press("Menu")
    yield "race menu", bo
    bo.press("Give up")
    yield "give up", bo
    bo.press("Give up")
    bo.shows("The others are still racing")
    yield "done", bo
    bo.press("Watch the race")
    yield "look asks", bo
    bo.press("Look")
    bo.at_the_table()
    yield "watching", bo
    ann.win()
    ann.ask(messages.EndRace(2), messages.Rematch(2))
    bo.page.wait_for_selector("main.room")
    yield "results", bo
    for friend in (*others, ann):
        friend.close()
    bo.shows("You are the host now.")
    bo.press("Rematch")
    bo.shows("Race alone?")
    yield "racing alone asks", bo
    bo.press("Cancel")
    yield "hosting", bo
    first_tab = bo.tab
    bo.open(evening.link()).waits_for("main.room")
    bo.switch_to(first_tab)
    bo.shows("Play here instead")
    yield "other tab", bo


def hosting(evening, code):
    with tempfile.TemporaryDirectory() as folder:
        (key_file := Path(folder, "key")).write_text("otte-kabale")
        evening.server = evening.processes.server("--hosting-key-file", key_file)
    ann = evening.phone(evening.front_page(), code=code, script=SHARE_SHEET)
    ann.shows("Join by a room code")
    yield "front page", ann
    ann.page.fill("#code", "kmqr w")
    ann.press("Join")
    ann.shows("There is no room {code} on this server. Check the code with the host.", code="KMQRW")
    yield "front page with a wrong code", ann
    ann.press("Host a race")
    yield "host form", ann
    ann.type_name("Ann")
    ann.waits_for("#problem.bad")
    yield "host form without the key", ann
    ann.type("Otte kabale\n")
    evening.code = ann.room_code()
    yield "invite on a phone", ann
    bo = evening.guest(LONG_NAME, code=code)
    ann.shows("Players: {count}", count=2)
    ann.unfold(SETTINGS, RARE_SETTINGS, HANDICAPS)
    ann.choose(race_settings.TIME_LIMIT, 600)
    ann.page.fill("#deal", "617")
    ann.shows("This deal can be won.")
    yield "settings", ann
    bo.unfold(SETTINGS)
    yield "settings for a guest", bo
    ann.page.goto(evening.front_page())
    ann.shows("Back to room {code}", code=evening.code)
    yield "front page with a way back", ann
    evening.server = evening.processes.server("--personal")
    outsider = {"X-Forwarded-For": "203.0.113.7"}
    cy = evening.phone(evening.front_page(), code=code, extra_http_headers=outsider)
    cy.shows("Join by a room code")
    yield "front page for an outsider", cy


def match(evening, code):
    ann = evening.host()
    cy, bo = evening.friend(LONG_NAME), evening.guest(code=code)
    ann.ask(messages.SetMatch(2))
    for number in (1, 2):
        _, moves = evening.race(ann, bo, grace=50)
        bo.resize((390, 750))
        cy.play(moves[:30])
        bo.play(moves[:8])
        ann.win()
        bo.shows("A minute left. Cards up decide.")
        if number == 2:
            yield "match point", bo
        ann.ask(messages.EndRace(number))
        bo.shows("Next race" if number == 1 else "New match")
        yield f"match after race {number}", bo
    cy.close()
    ann.close()
    bo.shows("You are the host now.")
    bo.evaluate("() => { document.querySelector('details').open = true }")
    yield "hosting a match", bo


def waiting(evening, code):
    ann, bo = evening.host(), evening.guest(code=code)
    cy, rules = evening.friend(LONG_NAME), Rules(6, "any", "alternating")
    ann.ask(messages.Configure(rules=rules))
    bo.shows("alternating colours")
    bo.press("Menu", "How to play")
    yield "rules of a variant", bo
    bo.press("Learn it in a minute")
    for number, move in enumerate(first_steps(rules), start=1):
        bo.at_the_table()
        if number in (1, 4):
            yield f"first steps {number}", bo
        bo.play([move])
    yield "first steps done", bo
    bo.press("Warm up")
    win = solve(bo.warms_up()).moves
    yield "warm-up", bo
    bo.press("Menu")
    yield "warm-up menu", bo
    bo.press("Close")
    bo.resize((390, 750))
    bo.play(win)
    bo.shows("Well played!")
    yield "warm-up won", bo
    bo.press("Back")
    _, moves = evening.race(ann, bo, rules=Rules())
    bo.resize((390, 750))
    bo.play(moves[:-1])
    bo.evaluate(FROZEN_CLOCK)
    bo.play(moves[-1:])
    bo.shows("You won!")
    yield "race won", bo
    bo.reload()
    ann.close()
    cy.close()
    bo.shows("Players: {count}", count=1)
    evening.friend(LONG_NAME)
    bo.shows("Players: {count}", count=2)
    bo.press("Warm up", "Rematch")
    bo.at_the_table()
    bo.shows("Start now")
    yield "a host's warm-up", bo


def lesson(evening, code):
    ann, bo = evening.host(), evening.guest(code=code)
    games = (("costly", WON_DEAL, WON[:27]), ("fatal", LOST_DEAL, LOST[:39]))
    for number, (name, dealt, moves) in enumerate(games, start=1):
        bo.resize((390, 750))
        evening.race(ann, bo, deal=dealt)
        bo.play(moves)
        ann.sees_moves("Bo", len(moves))
        ann.ask(messages.EndRace(number))
        bo.press("Learn from your game")
        bo.waits_for(".costly-moves")
        yield f"lesson with a {name} move", bo
        bo.page.click(".costly-moves button")
        bo.at_the_table()
        yield f"a {name} move", bo
        bo.press("Play the better move")
        yield f"the line after a {name} move", bo
        bo.press("Back to the lesson")
    ann.ask(messages.Configure(deal=LOST_DEAL))
    bo.shows("These cards are being raced again, so the lesson on them is closed.")
    yield "lesson closed", bo


def tournament(evening, code):
    organiser = evening.host(tournament=True)
    names = ("Bo", "Åse", LONG_NAME, "Freja", "Søren")
    plan = Plan("Klubmesterskab i otte kabale", "knockout", heat_size=3, advancing=1)
    organiser.ask(messages.SetPlan(plan), messages.Enter(names))
    organiser.seat_of("Søren")
    others = [evening.friend(name) for name in names[2:]]
    guest = evening.phone(code=code)
    guest.pick_from("Bo", "Åse")
    yield "picking a name", guest
    guest.type_name("Aase")
    guest.shows("Pick your name. If it is not here, join under the one that you typed.")
    yield "a name like a listed one", guest
    guest.press("Åse")
    guest.shows("You are checked in")
    yield "check-in", guest
    guest.press("Warm up")
    guest.at_the_table()
    yield "warm-up before a round", guest
    organiser.start()
    guest.waits_for(".lanes")
    guest.at_the_table()
    guest.resize((390, 750))
    opening = deal(organiser.sees(lambda: organiser.race.deal))
    guest.play(solve(opening).moves[:12])
    guest.press("Menu", "Give up", "Give up")
    guest.shows("Watch the race")
    yield "round", guest
    for friend in others:
        friend.win()
    organiser.ask(messages.Announce("Kaffe og kage i køkkenet. Vi fortsætter klokken otte."))
    guest.shows("Knocked out")
    yield "break", guest
    organiser.ask(messages.Correct(Correction("finish")))
    guest.shows("Share the result")
    yield "final standings", guest


def in_turns(evening, code):
    organiser = evening.host(tournament=True)
    names = (f"{LONG_NAME[:-4]} sr.", f"{LONG_NAME[:-4]} jr.", "Bo", "Freja")
    plan = Plan("Fredagsklubben", "series-final", 1, heat_size=2, in_turns=True, approval=True)
    organiser.ask(messages.SetPlan(plan), messages.Enter(names))
    organiser.seat_of("Freja")
    heat = [organiser.tournament.names[player] for player in organiser.tournament.next.players]
    guest = evening.phone(code=code)
    guest.pick(heat[0])
    guest.shows("You can race once the organiser has said yes.")
    yield "waiting to be let in", guest
    rival = evening.friend(heat[1])
    organiser.ask(messages.Enter(tuple(heat)), messages.SetEntrant(rival.player, "Begyndere"))
    guest.shows("It is your turn")
    yield "one's turn", guest
    organiser.start()
    rival.win()
    guest.at_the_table()
    guest.press("Menu", "Give up", "Give up")
    guest.shows("You have had your turn in this round")
    yield "after one's turn", guest
    guest.press("Pass this device on")
    guest.shows("In the next heat")
    yield "the next player", guest


def interruptions(evening, code):
    ann, network = evening.host(), evening.network()
    blocked = evening.phone(code=code, script=FORBIDDEN)
    blocked.type_name("Cy")
    blocked.waits_for("#problem.bad")
    yield "no websocket", blocked
    bo = evening.guest(link=evening.link(network.port), code=code)
    ann.ask(messages.SetMatch(3))
    for number in (1, 2):
        bo.resize((390, 750))
        _, moves = evening.race(ann, bo)
        network.cut()
        bo.play(moves[:3])
        ann.win()
        ann.ask(messages.EndRace(number))
        ann.sees(lambda: ann.room.phase == "results")
        network.mend()
        bo.waits_for(".too-late")
    ann.say("Good game!")
    bo.shows("Good game!")
    yield "too late", bo
    ann.leave(keep_seat=True)
    bo.press("Next race")
    bo.shows("The next race waits for {names}", names="Ann")
    yield "a match waits", bo
    bo.page.click("summary")
    bo.press("2")
    yield "a shorter match", bo
    bo.press("Cancel")
    network.cut()
    bo.press("Good luck!")
    bo.shows("Sending…")
    yield "chat that waits", bo
    bo.press("Menu", "Leave the room", "Leave")
    bo.shows("The others are told when there is a connection again.")
    yield "left while offline", bo


def club(evening, code):
    evening.server = evening.processes.server()
    ann = evening.phone(evening.front_page(), code=code)
    ann.press("Start a club")
    yield "starting a club", ann
    ann = family.start_club(evening, "Familien Østergaard-Christiansen", code=code)
    yield "a new club", ann
    ann.press("The organiser's link")
    yield "the organiser's link", ann
    ann.press("I have kept it")
    family.joined(ann, LONG_NAME)
    bo = evening.phone(ann.url, code=code)
    bo.type_name(LONG_NAME.replace("Å", "Aa"))
    bo.shows("I am {name}", name=LONG_NAME)
    yield "a name like a member's", bo
    family.joined(bo, "Bo")
    for phone, count in ((ann, 12), (bo, 4)):
        phone.resize((390, 750))
        phone.play(family.start_daily(phone)[1][:count])
        if phone is bo:
            yield "daily race", bo
        family.give_up(phone)
    yield "daily results", bo
    for phone in (ann, bo):
        family.back_home(phone)
    yield "home after the race", bo
    family.go_on_to_tomorrow(ann)
    ann.press("Race each other now")
    ann.shows("Start the race")
    yield "a club's lobby", ann
    bo.shows("Join the race")
    bo.unfold("summary >> nth=0", "summary >> nth=1")
    yield "home", bo
    bo.page.click("header button")
    bo.shows("Head to head")
    yield "a member's page", bo
    family.back_home(ann)
    ann.press("Run the club")
    ann.shows("Delete the club")
    yield "running the club", ann
    ann.page.click(".players button")
    yield "changing a member", ann
    ann.press("Close", "Name and time zone")
    yield "changing the club", ann
    ann.press("Close", "The club's link", "Replace the link", "Replace")
    bo.shows("This link does not work")
    yield "a replaced link", bo


PARTS = (friendly, hosting, club, match, waiting, lesson, tournament, in_turns, interruptions)


def main(folder, code="en", text="usual"):
    Path(folder).mkdir(exist_ok=True)
    with (
        chromium() as browser,
        tempfile.TemporaryDirectory() as data,
        Processes(Path(data)) as processes,
        Evening(browser, processes) as evening,
    ):
        for name, phone in chain(*(part(evening, code) for part in PARTS)):
            phone.set_large_text(text == "large")
            for size in SIZES:
                phone.resize(size)
                phone.page.screenshot(path=f"{folder}/{name}-{size[0]}.png".replace(" ", "-"))
            phone.set_large_text(False)


if __name__ == "__main__":
    main(*sys.argv[1:])
