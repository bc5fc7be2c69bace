"""Files of moves, in our notation or as Freecell Solver prints them, and their replay."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from eightoff.shared.engine.cards import KING
from eightoff.shared.engine.moves import CELLS, COLUMNS, UP, Move, Place
from eightoff.shared.engine.notation import close_hyphens, find_card, parse_move, plain
from eightoff.shared.engine.rules import Position
from eightoff.shared.errors import IllegalMoveError, InputError
from eightoff.shared.text import excerpt

MAX_MOVE_LIST_SIZE = 1024 * 1024

# Freecell Solver keeps `h` for home, and so calls the eighth cell `k`.
_SOLVER_PLACES = dict(zip("12345678ABCDEFGKH", (*COLUMNS, *CELLS, UP), strict=True))
_SOLVER_MOVE = re.compile(r"([1-8A-GK])([1-8A-HK])(?:V([1-9A-D]))?")
_SOLVER_SENTENCE = re.compile(
    r"MOVE (?:A CARD|(?P<cards>[1-9]|1[0-3]) CARDS?) FROM (?P<source>(?:STACK|FREECELL) [0-7])"
    r" TO (?P<to>(?:STACK|FREECELL) [0-7]|THE FOUNDATIONS)"
)
_PLACES_IN_WORDS = {
    **{f"STACK {place.index}": place for place in COLUMNS},
    **{f"FREECELL {place.index}": place for place in CELLS},
    "THE FOUNDATIONS": UP,
}
_SOLVER_REMARK = re.compile(
    r"-=-=|THIS GAME IS|I COULD NOT|ITERATIONS COUNT|TOTAL NUMBER OF|THIS SCAN GENERATED"
)
_SOLVER_BOARD = re.compile(r"H-\w{1,2} C-\w{1,2} D-\w{1,2} S-\w")
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]+[.):](?!\S)")
_LIKE_A_MOVE = re.compile(r"(?<!\w)\w{1,2}[CDHS]-|-(?:UP|[1-8A-H])(?!\w)")
_JSON_MOVES = re.compile(r'"moves"\s*:\s*\[([^\[\]]*+)\]')
_WORD = re.compile(r"[^\s,;|\"'\[\]]+")
# How many readings of a list are followed at once. The wrong ones fail within a few moves.
_MOST_READINGS = 32


class PileMove(NamedTuple):
    """Freecell Solver's kind of move, which names the pile instead of the card."""

    source: Place
    to: Place
    cards: int | None  # `-sn` never says, and `-snx` only where the target does not settle it
    text: str

    def __str__(self) -> str:
        return self.text

    def meanings(self, position: Position) -> list[Move]:
        """The moves that it can stand for: more than one only into an empty column."""
        pile = position.cards_at(self.source)
        if len(pile) < (self.cards or 1):
            raise IllegalMoveError("There are too few cards at {place}.", place=self.source)
        plainest = Move(pile[-(self.cards or 1)], self.to)
        if self.cards or not self.to.is_column:
            return [plainest]
        moves = [Move(card, self.to) for card in reversed(pile) if position.run_from(card)]
        if target := position.columns[self.to]:
            moves = [move for move in moves if position.rules.builds_on(move.card, target[-1])]
        elif position.rules.empty == "kings":
            moves = [move for move in moves if move.card.rank == KING]
        return moves or [plainest]


class Replayed(NamedTuple):
    """How far a list of moves got."""

    position: Position  # after the last legal move
    played: list[Move]
    error: IllegalMoveError | None = None  # why the next move could not be played


class _Trail(NamedTuple):
    last: Move
    before: "_Trail | None"


def parse_move_list(text: str) -> list[Move | PileMove]:
    """Read moves set apart by spaces, commas or lines. `#` starts a comment."""
    if len(text) > MAX_MOVE_LIST_SIZE:
        raise InputError("That is too long for a list of moves: the limit is 1 MB.")
    if in_json := _JSON_MOVES.search(text):
        text = in_json[1]
    lines = [" ".join(plain(line).partition("#")[0].split()) for line in text.splitlines()]
    has_remarks = any(map(_SOLVER_REMARK.match, lines))
    if has_remarks and any(map(_SOLVER_BOARD.search, lines)):
        lines = _without_boards(lines)
    # Some moves, such as `8H`, are also cards: only a file with none of ours is the solver's.
    from_solver = has_remarks or not any(map(_LIKE_A_MOVE.search, lines))
    moves: list[Move | PileMove] = []
    title: InputError | None = None
    for number, line in enumerate(lines, start=1):
        if _SOLVER_REMARK.match(line) or not line.strip("="):
            continue
        if from_solver and re.match(r"MOVE (?:A|\d+) CARD", line):
            moves.append(_parse_sentence(number, line))
            continue
        words = _WORD.findall(_MOVE_NUMBER.sub("", close_hyphens(line.removeprefix("MOVE:"))))
        try:
            moves += [_parse_word(word, from_solver) for word in words]
        except InputError as error:
            located = InputError("Line {line}: {problem}", line=number, problem=error)
            if moves or not _is_title(words):
                raise located from None
            title = title or located
    if title and not moves:
        raise title
    return moves


def _without_boards(lines: list[str]) -> list[str]:
    """`-sam` prints the board after each move, and with no `-m` there are only boards."""
    kept = [line if line.startswith("MOVE") else "" for line in lines]
    if not any(kept):
        raise InputError("This solution has boards but no moves: run fc-solve with -m.")
    return kept


def _parse_sentence(number: int, line: str) -> PileMove:
    match = _SOLVER_SENTENCE.fullmatch(line.rstrip(",;."))
    if match is None:
        raise InputError(
            "Line {line}: “{text}” is not a move of Eight Off, whose stacks and freecells are "
            "numbered 0 to 7.",
            line=number,
            text=excerpt(line.capitalize(), 60),
        )
    source, to = _PLACES_IN_WORDS[match["source"]], _PLACES_IN_WORDS[match["to"]]
    return PileMove(source, to, int(match["cards"] or 1), f"“{match[0].capitalize()}”")


def _parse_word(word: str, from_solver: bool) -> Move | PileMove:
    if from_solver and (match := _SOLVER_MOVE.fullmatch(word)):
        source, to = _SOLVER_PLACES[match[1]], _SOLVER_PLACES[match[2]]
        return PileMove(source, to, int(match[3], 16) if match[3] else None, word.lower())
    return parse_move(word)


def _is_title(words: list[str]) -> bool:
    """Prose, as opposed to a first line of moves with a slip in it."""
    move_like = [word for word in words if _LIKE_A_MOVE.search(word) or find_card(word)]
    return not move_like and any(word.rstrip(":.").isalpha() and len(word) > 3 for word in words)


def replay(position: Position, moves: Iterable[Move | PileMove]) -> Replayed:
    """Play the moves for as long as they are legal.

    Where a move can mean several things, the moves after it settle which.
    """
    readings: dict[Position, _Trail | None] = {position: None}
    for listed in moves:
        try:
            readings = _after(listed, readings)
        except IllegalMoveError as error:
            return _replayed(readings, error)
    return _replayed(readings, None)


def _after(
    listed: Move | PileMove, readings: dict[Position, _Trail | None]
) -> dict[Position, _Trail | None]:
    reached: dict[Position, _Trail | None] = {}
    errors = []
    for position, trail in readings.items():
        try:
            # Shortest run first, so that when one is over the limit the rest are too.
            for move in listed.meanings(position) if isinstance(listed, PileMove) else [listed]:
                reached.setdefault(position.play(move), _Trail(move, trail))
        except IllegalMoveError as error:
            errors.append(error)
        if len(reached) >= _MOST_READINGS:
            break
    if not reached:
        raise errors[0]
    return reached


def _replayed(readings: dict[Position, _Trail | None], error: IllegalMoveError | None) -> Replayed:
    position, trail = next(iter(readings.items()))
    played = []
    while trail:
        played.append(trail.last)
        trail = trail.before
    return Replayed(position, played[::-1], error)
