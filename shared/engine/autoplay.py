"""Moves that need no thought: sending cards up, and the obvious place for a card."""

from eightoff.shared.engine.cards import PACK, Card
from eightoff.shared.engine.game import Play
from eightoff.shared.engine.moves import MOVES, UP, Move
from eightoff.shared.engine.rules import Position


def cards_up(position: Position) -> int:
    """With the bit `1 << card` for each."""
    return sum(1 << card for card in PACK if card.rank <= position.foundations[card.suit])


def can_be_spared(card: int, up: int) -> bool:
    """With alternating colours: whether no other card can still need this one to lie on."""
    if card < 8:  # an ace or a two
        return True
    # Both cards that could lie on it are up, and neither could be wanted down again to hold a
    # third: that one, of this card's own colour, is up too or can go there.
    lower = card - 4  # clubs and spades are suits 0 and 3, the reds 1 and 2
    if not (up >> (lower ^ 1) & 1 and up >> (lower ^ 2) & 1):
        return False
    return card < 12 or up >> ((card - 12) ^ 3) & 1 == 1


def sweep(position: Position, *, only_safe: bool = False, spare: Card | None = None) -> Play:
    """The moves that send up every card that can go, lowest first."""
    careful = only_safe and position.rules.build == "alternating"
    moves: list[Move] = []
    while True:
        foundations = position.foundations
        bare = [column[-1] for column in position.columns if column]
        bare += filter(None, position.cells)
        ready = [
            card
            for card in bare
            if foundations[card & 3] == card >> 2
            and card != spare
            and (not careful or can_be_spared(card, cards_up(position)))
        ]
        if not ready:
            return tuple(moves)
        moves.append(MOVES[min(ready)][UP])
        position = position.play(moves[-1])


def with_automatic_play(position: Position, move: Move) -> Play:
    """A legal move and the automatic ones after it, which spare a card that it took down."""
    taken_down = move.card if position.place_of(move.card) == UP else None
    return (move, *sweep(position.play(move), only_safe=True, spare=taken_down))


def finishing_moves(position: Position) -> Play:
    """The moves that win by sending cards up and nothing else; none if that is not enough."""
    moves = sweep(position)
    return moves if position.play(*moves).won else ()


def changes_nothing(position: Position, move: Move) -> bool:
    """Whether it goes from one cell to another, or takes a whole column to an empty one."""
    source = position.place_of(move.card)
    if source.is_cell:
        return move.to.is_cell
    whole_column = source.is_column and position.columns[source][0] == move.card
    return whole_column and move.to.is_column and not position.columns[move.to]


def obvious_move(position: Position, card: Card) -> Move | None:
    """Up if it can go, else onto a column, else to a cell; never a move that changes nothing."""

    def preference(move: Move) -> int | None:
        if changes_nothing(position, move):
            return None
        if move.to == UP:
            return 0
        if move.to.is_cell:
            return 3
        return 1 if position.columns[move.to] else 2

    ranked = [(rank, m) for m in position.moves_of(card) if (rank := preference(m)) is not None]
    return min(ranked)[1] if ranked else None


def is_stuck(position: Position) -> bool:
    """Whether no move is left but taking a card down, or shifting a column to an empty one."""
    for card in PACK:
        if position.place_of(card) != UP and obvious_move(position, card):
            return False
    return not position.won and not any(
        position.rules.builds_on(card, column[-1])
        for card in position.cards_at(UP)
        for column in position.columns
        if column and position.rules.build == "alternating"  # there it may hold another card
    )
