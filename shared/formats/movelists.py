"""Files of moves, in our notation or as Freecell Solver prints them, and their replay."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from eightoff.shared.engine.moves import CELLS, COLUMNS, UP, Move, Place
from eightoff.shared.engine.notation import find_card, parse_move, plain
from eightoff.shared.engine.rules import Position
from eightoff.shared.errors import IllegalMoveError, InputError
from eightoff.shared.text import excerpt

MAX_MOVE_LIST_SIZE = 1024 * 1024

# Freecell Solver keeps `h` for home, and so calls the eighth cell `k`.
_SOLVER_PLACES = dict(zip("12345678ABCDEFGKH", (*COLUMNS, *CELLS, UP), strict=True))
_SOLVER_MOVE = re.compile(r"([1-8A-GK])([1-8A-HK])(?:V([1-9A-D]))?")
_SOLVER_REMARK = re.compile(r"-=-=|THIS GAME IS|I COULD NOT|TOTAL NUMBER OF|THIS SCAN GENERATED")
_MOVE_NUMBER = re.compile(r"(?<!\S)[0-9]+[.):](?!\S)")
_LIKE_A_MOVE = re.compile(r"(?<!\w)\w{1,2}[CDHS]-|-(?:UP|[1-8A-H])(?!\w)")
_JSON_MOVES = re.compile(r'"moves"\s*:\s*\[([^\]]*)\]')
_WORD = re.compile(r"[^\s,;|\"'\[\]]+")


class PileMove(NamedTuple):
    """Freecell Solver's kind of move, which names the pile instead of the card."""

    source: Place
    to: Place
    cards: int | None  # given only where the target does not settle it
    text: str

    def __str__(self) -> str:
        return self.text

    def resolve(self, position: Position) -> Move:
        pile = position.cards_at(self.source)
        if len(pile) < (self.cards or 1):
            raise IllegalMoveError("There are too few cards at {place}.", place=self.source)
        if self.cards is None and self.to.is_column and (target := position.columns[self.to]):
            for card in filter(position.run_from, pile):
                if position.rules.builds_on(card, target[-1]):
                    return Move(card, self.to)
        return Move(pile[-(self.cards or 1)], self.to)


class Replayed(NamedTuple):
    """How far a list of moves got."""

    position: Position  # after the last legal move
    played: list[Move]
    error: IllegalMoveError | None = None  # why the next move could not be played


def parse_move_list(text: str) -> list[Move | PileMove]:
    """Read moves set apart by spaces, commas or lines. `#` starts a comment."""
    if len(text) > MAX_MOVE_LIST_SIZE:
        raise InputError("That is too long for a list of moves: the limit is 1 MB.")
    if in_json := _JSON_MOVES.search(text):
        text = in_json[1]
    lines = [plain(line).partition("#")[0].strip() for line in text.splitlines()]
    # Some moves, such as `8H`, are also cards: only a file with none of ours is the solver's.
    from_solver = any(map(_SOLVER_REMARK.match, lines)) or not any(map(_LIKE_A_MOVE.search, lines))
    moves: list[Move | PileMove] = []
    title: InputError | None = None
    for number, line in enumerate(lines, start=1):
        if _SOLVER_REMARK.match(line):
            continue
        words = _WORD.findall(_MOVE_NUMBER.sub("", "-".join(map(str.strip, line.split("-")))))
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


def _parse_word(word: str, from_solver: bool) -> Move | PileMove:
    if from_solver and (match := _SOLVER_MOVE.fullmatch(word)):
        source, to = _SOLVER_PLACES[match[1]], _SOLVER_PLACES[match[2]]
        return PileMove(source, to, int(match[3], 16) if match[3] else None, excerpt(word).lower())
    return parse_move(word)


def _is_title(words: list[str]) -> bool:
    """Prose, as opposed to a first line of moves with a slip in it."""
    move_like = [word for word in words if _LIKE_A_MOVE.search(word) or find_card(word)]
    return not move_like and any(word.rstrip(":.").isalpha() and len(word) > 3 for word in words)


def replay(position: Position, moves: Iterable[Move | PileMove]) -> Replayed:
    """Play the moves for as long as they are legal."""
    played: list[Move] = []
    for listed in moves:
        try:
            move = listed.resolve(position) if isinstance(listed, PileMove) else listed
            position = position.play(move)
        except IllegalMoveError as error:
            return Replayed(position, played, error)
        played.append(move)
    return Replayed(position, played)
