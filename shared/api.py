"""The public Python API for the rules, the solver and race files. `docs/python.md` has examples.

What is named here keeps working in later versions, wherever its code may move.
"""

from eightoff.shared.boards import format_board, parse_board
from eightoff.shared.cards import Card, Suit
from eightoff.shared.deals import deal
from eightoff.shared.errors import EightOffError, IllegalMoveError, InputError
from eightoff.shared.game import Action, Command, Game, format_action, parse_action
from eightoff.shared.handicaps import Handicap
from eightoff.shared.moves import CELLS, COLUMNS, UP, Move, Place
from eightoff.shared.notation import parse_card, parse_move
from eightoff.shared.racefiles import format_race, parse_race, read_race, record_game
from eightoff.shared.recording import Attempt, Moment, Recording
from eightoff.shared.review import (
    Course,
    DeadEnd,
    Findings,
    Lead,
    Mistake,
    Think,
    course_of,
    findings_of,
    pars_of,
)
from eightoff.shared.rules import Position, Rules
from eightoff.shared.solver import Grade, Solution, Verdict, grade_of, solve
from eightoff.shared.standings import Standing

__all__ = [
    "CELLS",
    "COLUMNS",
    "UP",
    "Action",
    "Attempt",
    "Card",
    "Command",
    "Course",
    "DeadEnd",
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
    "Solution",
    "Standing",
    "Suit",
    "Think",
    "Verdict",
    "course_of",
    "deal",
    "findings_of",
    "format_action",
    "format_board",
    "format_race",
    "grade_of",
    "pars_of",
    "parse_action",
    "parse_board",
    "parse_card",
    "parse_move",
    "parse_race",
    "read_race",
    "record_game",
    "solve",
]  # fmt: skip
