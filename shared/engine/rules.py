"""The rules of Eight Off and its variants, and the positions that they act on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from eightoff.shared.engine.cards import KING, PACK, Card, Suit
from eightoff.shared.engine.moves import CELLS, COLUMN_COUNT, COLUMNS, MOVES, UP, Move, Place
from eightoff.shared.errors import IllegalMoveError, InputError

MIN_CELLS, MAX_CELLS = 4, len(CELLS)
Empty = Literal["kings", "any"]
Build = Literal["suit", "alternating"]

_FIRST_KING = Card.of(KING, Suit.CLUBS)
_COLUMN_COUNT, _UP = COLUMN_COUNT, UP  # as C numbers, when compiled
_COVERED = 255
_ALL_COVERED = bytes([_COVERED]) * len(PACK)
# For each way of building, the cards that each card may lie on.
PARENTS: dict[Build, tuple[tuple[Card, ...], ...]] = {
    "suit": tuple(PACK[card + 4 : card + 5] for card in PACK),
    "alternating": tuple(
        tuple(p for p in PACK if p.rank == card.rank + 1 and p.suit.is_red != card.suit.is_red)
        for card in PACK
    ),
}
_EMPTIES, _BUILDS = get_args(Empty), get_args(Build)


@dataclass(frozen=True, slots=True)
class Rules:
    """The three variant options. The defaults are standard Eight Off."""

    cells: int = MAX_CELLS
    empty: Empty = "kings"
    build: Build = "suit"

    def __post_init__(self) -> None:
        if self.cells not in range(MIN_CELLS, MAX_CELLS + 1):
            raise InputError("There can be 4 to 8 cells, not {cells}.", cells=self.cells)
        if self.empty not in _EMPTIES or self.build not in _BUILDS:
            raise InputError("There is no such variant: {rules}.", rules=self)

    @property
    def standard_but_for_cells(self) -> bool:
        """Under such rules the solver decides every position, and can prove par."""
        return self.build == "suit" and self.empty == "kings"

    def builds_on(self, card: Card, below: Card) -> bool:
        return below in PARENTS[self.build][card]

    def run_limit(self, free_cells: int, spare_columns: int) -> int:
        """The most cards in one move, given the empty columns other than its target."""
        return (free_cells + 1) << (spare_columns if self.empty == "any" else 0)


STANDARD = Rules()


class Position(NamedTuple):
    """Where all 52 cards lie. Immutable: `play` returns a new position."""

    columns: tuple[tuple[Card, ...], ...]  # each with its buried card first
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # the top rank, by suit
    rules: Rules = STANDARD

    @property
    def home(self) -> int:
        """The number of cards on the foundations."""
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return sum(self.foundations) == len(PACK)

    @property
    def run_limit(self) -> int:
        """The most cards that can move together onto another card."""
        return self.rules.run_limit(self.cells.count(None), self.columns.count(()))

    def place_of(self, card: Card) -> Place:
        if card in self.cells:
            return CELLS[self.cells.index(card)]
        for place, column in zip(COLUMNS, self.columns, strict=True):
            if card in column:
                return place
        return UP

    def cards_at(self, place: Place) -> tuple[Card, ...]:
        """The cards of a column or cell; for `UP`, the top card of each foundation."""
        if place.is_column:
            return self.columns[place]
        if place.is_cell:
            return tuple(c for c in self.cells[place.index : place.index + 1] if c is not None)
        return tuple(Card.of(rank, suit) for suit, rank in enumerate(self.foundations) if rank)

    def run_from(self, card: Card) -> tuple[Card, ...]:
        """The card and those on it, if they could be lifted together; otherwise nothing.

        The run limit is left out, because it can depend on where the run goes.
        """
        place = self.place_of(card)
        cards = self.cards_at(place)
        if not place.is_column:
            return (card,) if card in cards else ()
        run = cards[cards.index(card) :]
        return run if all(map(self.rules.builds_on, run[1:], run)) else ()

    def play(self, *moves: Move) -> "Position":
        """The position after the moves. Raises `IllegalMoveError` at the first illegal one.

        This is the only judge of legality.
        """
        return _play(self, moves)

    def allows(self, move: Move) -> bool:
        try:
            self.play(move)
        except IllegalMoveError:
            return False
        return True

    def moves_of(self, card: Card) -> list[Move]:
        """Every legal move of one card."""
        if not self.run_from(card):
            return []
        # Only spares `play` the hopeless ones, because refusing is what it does slowest.
        parents = PARENTS[self.rules.build][card]
        places = [i for i, column in enumerate(self.columns) if not column or column[-1] in parents]
        places += [i for i, held in enumerate(self.cells, start=COLUMN_COUNT) if held is None]
        if self.foundations[card.suit] == card.rank - 1:
            places.append(UP)
        return list(filter(self.allows, (MOVES[card][place] for place in places)))

    def legal_moves(self) -> Iterator[Move]:
        for card in PACK:
            yield from self.moves_of(card)


def _play(position: Position, moves: tuple[Move, ...]) -> Position:
    """The inner loop of the server and of the solver's replay, so it works on plain lists."""
    rules = position.rules
    parents = PARENTS[rules.build]
    columns, cells = list(position.columns), list(position.cells)
    foundations = list(position.foundations)
    bare_at = bytearray(_ALL_COVERED)  # by card, the place of each that ends a pile
    for place, column in enumerate(columns):
        if column:
            bare_at[column[-1]] = place
    for place, held in enumerate(cells):
        if held is not None:
            bare_at[held] = _COLUMN_COUNT + place

    for move in moves:
        card, to = move
        source, count = bare_at[card], 1
        if source == _COVERED:
            source, count = _find_covered(move, rules, columns, cells, foundations)
        if to == source:
            raise IllegalMoveError("{card} is there already.", card=move.card)
        if source < _COLUMN_COUNT:
            column = columns[source]
            columns[source] = column[:-count]
            if len(column) > count:
                bare_at[column[-count - 1]] = source
        elif source == _UP:
            foundations[card & 3] -= 1
        else:
            cells[source - _COLUMN_COUNT] = None

        if to == _UP:
            if foundations[card & 3] != card >> 2:
                raise IllegalMoveError("{card} is not next on its foundation.", card=move.card)
            foundations[card & 3] += 1
            bare_at[card] = _COVERED
        elif to < _COLUMN_COUNT:
            if target := columns[to]:
                top = target[-1]
                if top not in parents[card]:
                    raise IllegalMoveError("{card} does not go on {top}.", card=move.card, top=top)
                bare_at[top] = _COVERED
            elif card < _FIRST_KING and rules.empty == "kings":
                raise IllegalMoveError("Only a king may go in an empty column.")
            run = column[-count:] if count > 1 else (PACK[card],)
            columns[to] = target + run
            bare_at[run[-1]] = to
        elif to - _COLUMN_COUNT >= len(cells):
            raise IllegalMoveError("This game has no cell {cell}.", cell=move.to)
        elif cells[to - _COLUMN_COUNT] is not None:
            raise IllegalMoveError("Cell {cell} is taken.", cell=move.to)
        else:
            cells[to - _COLUMN_COUNT] = PACK[card]
            bare_at[card] = to
    # Not by `Position(...)`, whose own `__new__` would take as long as a move.
    return tuple.__new__(Position, (tuple(columns), tuple(cells), tuple(foundations), rules))


def _find_covered(
    move: Move,
    rules: Rules,
    columns: list[tuple[Card, ...]],
    cells: list[Card | None],
    foundations: list[int],
) -> tuple[int, int]:
    """For a card that ends no pile, its place and its run's length, if the move may lift it."""
    card, to = move
    for source, column in enumerate(columns):
        if card in column:
            run = column[column.index(card) :]
            if not to.is_column or not all(map(rules.builds_on, run[1:], run)):
                raise IllegalMoveError("{card} is covered by {top}.", card=card, top=run[-1])
            spare_columns = columns.count(())
            if not columns[to]:
                spare_columns -= 1
            limit = rules.run_limit(cells.count(None), spare_columns)
            if len(run) > limit:
                raise IllegalMoveError(
                    "That run has {count} cards, and the limit now is {limit}.",
                    count=len(run),
                    limit=limit,
                )
            return source, len(run)
    if foundations[card.suit] != card.rank:
        raise IllegalMoveError("{card} is not on top of its foundation.", card=card)
    return UP, 1
