"""Words for cards and moves: why one is good, and why one is not allowed."""

from eightoff.client.ui.words.language import say, tr
from eightoff.shared.coaching.reasons import Reason
from eightoff.shared.coaching.wording import card_phrase, move_phrase, reason_phrase
from eightoff.shared.engine.cards import KING, Card
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import Position


def card_name(card: Card) -> str:
    return say(card_phrase(card))


def describe_move(move: Move) -> str:
    return say(move_phrase(move))


def describe_reason(reason: Reason) -> str:
    return say(reason_phrase(reason))


def why_not(position: Position, move: Move) -> str:
    """Of a move that the standard rules do not allow."""
    card, to = move
    run, name = position.run_from(card), card_name(card)
    if not run:
        return tr("Other cards are in the way of {card}.", card=name)
    if len(run) > 1 and not to.is_column:
        return tr("Only one card at a time goes to a cell or a foundation.")
    if to == UP:
        wanted = Card.of(position.foundations[card.suit] + 1, card.suit)
        return tr("That foundation needs {card} first.", card=card_name(wanted))
    if to.is_cell:
        return tr("A cell holds only one card.")
    if not (column := position.columns[to]) and card.rank != KING:
        return tr("Only a king may go in an empty column.")
    if column and card.rank == KING:
        return tr("A king can lie on no card.")
    if column and column[-1] != card + 4:
        parent = card_name(Card.of(card.rank + 1, card.suit))
        return tr("The only card that {card} may lie on is {parent}.", card=name, parent=parent)
    count, limit = len(run), position.run_limit
    return tr("That run has {count} cards, and the limit now is {limit}.", count=count, limit=limit)
