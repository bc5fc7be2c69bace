"""Recordings for tests."""

import json
from functools import cache
from itertools import count

from msgspec.structs import replace

from eightoff.shared.engine.deals import deal
from eightoff.shared.race.challenge import challenge_from
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.recording import attempt_of, racer_after, recording_of
from eightoff.shared.solver.solving import solve, solve_neatly
from tests.support import ROOT

LOST_GAMES = [
    json.loads(line) for line in (ROOT / "tests/data/lost-games.jsonl").read_text().splitlines()
]


def run(name, opening, actions, times=None, handicap=NO_HANDICAP, ending="gave_up"):
    """One action a second, unless `times` says otherwise."""
    times = times or count(1000 * (handicap.delay + 1), 1000)
    racer = racer_after(handicap.opening(opening), zip(times, map(str, actions), strict=False))
    racer.stop(ending)
    return attempt_of(racer, name, handicap=handicap)


@cache
def neat_win(position):
    return solve_neatly(position).moves


def winning(opening):
    return list(map(str, neat_win(opening)))


def challenge_on(number, name="Ann"):
    opening = deal(number)
    return challenge_from(
        replace(recording_of(opening, number, [run(name, opening, winning(opening))]), owner=0)
    )


RACE = recording_of(
    deal(1),
    1,
    [
        run("Søren", deal(1), ["3D-e", "undo", *winning(deal(1))]),
        run("Bo", deal(1), ["3D-e", "2C-f AC-up 2C-up", "restart"], handicap=Handicap(6, 30)),
    ],
)
# The winner was disqualified.
OVERRULED = replace(
    RACE, players=(replace(RACE.players[0], barred="disqualified"), RACE.players[1]), owner=0
)


def dithering_win(start, rng, slips):
    """A win with so many moves chosen at random, of those that leave the game winnable."""
    position, played, win = start, [], neat_win(start)
    moments = [rng.randrange(len(win) - 10) for _ in range(slips)]
    while win:
        move, win = win[0], win[1:]
        if moments and min(moments) <= len(played):
            moments.remove(min(moments))
            choices = list(position.legal_moves())
            rng.shuffle(choices)
            move = next(m for m in choices if solve(position.play(m)).verdict == "winnable")
            win = neat_win(position.play(move))
        played.append(move)
        position = position.play(move)
    return played
