"""Why the first move of a win is made."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from eightoff.shared.engine.autoplay import can_be_spared, cards_up
from eightoff.shared.engine.cards import Card
from eightoff.shared.engine.moves import UP, Move, Place
from eightoff.shared.engine.rules import Position

Kind = Literal["spared", "holds", "cell", "empties", "clears", "frees", "uncovers", "digs"]


class Reason(NamedTuple):
    """Why a move is good, of a kind that can be checked in the position."""

    kind: Kind
    card: Card | None = None
    then: Card | None = None


def reason_for(position: Position, win: Sequence[Move]) -> Reason:
    move, source = win[0], position.place_of(win[0].card)
    card, after = move.card, position.play(move)
    by_suit = position.rules.build == "suit"
    if move.to == UP and (by_suit or can_be_spared(card, cards_up(position))):
        return Reason("spared")
    if source.is_cell:
        return Reason("cell")
    if source == UP:
        return Reason("holds", then=next((m.card for m in win[1:] if m.to == move.to), None))
    if not (left := after.columns[source]):
        return Reason("empties", then=next((m.card for m in win[1:] if m.to == source), None))
    if after.allows(Move(left[-1], UP)):
        return Reason("frees", left[-1])
    target, then = _dug_for(after, source, win[1:])
    if target is None:
        return Reason("clears", then=then) if then else Reason("uncovers", left[-1])
    return Reason("uncovers" if target == left[-1] else "digs", target, then)


def _dug_for(
    position: Position, column: Place, win: Sequence[Move]
) -> tuple[Card | None, Card | None]:
    """The first card there that the win does more with than shelve, and what it lays on it."""
    for move in win:
        cards = position.columns[column]
        if move.to == column:
            return (cards[-1] if cards else None), move.card
        if move.card in cards and not move.to.is_cell:
            return move.card, None
        position = position.play(move)
    return None, None
