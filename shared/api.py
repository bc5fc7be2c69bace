"""The public Python API for the rules, the solver and race files.

`docs/technical/python.md` has examples.

What is named here keeps working in later versions, wherever its code may move.
"""

from eightoff.shared.coaching.costly_moves import Accuracy, CostlyMove, Debrief, debrief_of
from eightoff.shared.engine.boards import format_board, parse_board
from eightoff.shared.engine.cards import Card, Suit
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Action, Command, Game, format_action, parse_action
from eightoff.shared.engine.moves import CELLS, COLUMNS, UP, Move, Place
from eightoff.shared.engine.notation import parse_card, parse_move
from eightoff.shared.engine.rules import Position, Rules
from eightoff.shared.errors import EightOffError, IllegalMoveError, InputError
from eightoff.shared.formats.racefiles import format_race, parse_race, record_game
from eightoff.shared.race.deficit import Deficit, deficit_of
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.race.headway import headway
from eightoff.shared.race.recording import Attempt, Moment, Recording
from eightoff.shared.race.review import (
    Course,
    DeadEnd,
    Findings,
    Mistake,
    Think,
    course_of,
    debrief_for,
    findings_of,
    pars_of,
)
from eightoff.shared.race.standings import Standing
from eightoff.shared.race.story import Lead
from eightoff.shared.solver.grades import Grade, grade_of
from eightoff.shared.solver.solving import Shortest, Solution, Verdict, solve, solve_shortest
from eightoff.shared.system.race_reading import read_race

__all__ = [
    "CELLS",
    "COLUMNS",
    "UP",
    "Accuracy",
    "Action",
    "Attempt",
    "Card",
    "Command",
    "CostlyMove",
    "Course",
    "DeadEnd",
    "Debrief",
    "Deficit",
    "EightOffError",
    "Findings",
    "Game",
    "Grade",
    "Handicap",
    "IllegalMoveError",
    "InputError",
    "Lead",
    "Mistake",
    "Moment",
    "Move",
    "Place",
    "Position",
    "Recording",
    "Rules",
    "Shortest",
    "Solution",
    "Standing",
    "Suit",
    "Think",
    "Verdict",
    "course_of",
    "deal",
    "debrief_for",
    "debrief_of",
    "deficit_of",
    "findings_of",
    "format_action",
    "format_board",
    "format_race",
    "grade_of",
    "headway",
    "pars_of",
    "parse_action",
    "parse_board",
    "parse_card",
    "parse_move",
    "parse_race",
    "read_race",
    "record_game",
    "solve",
    "solve_shortest",
]
