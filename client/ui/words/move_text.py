"""Words for cards and moves: why one is good, and why one is not allowed."""

from eightoff.client.ui.words.language import tr
from eightoff.shared.coaching.reasons import Reason
from eightoff.shared.engine.cards import ACE, JACK, KING, QUEEN, Card
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import Position


def card_name(card: Card) -> str:
    ranks = {ACE: tr("ace"), JACK: tr("jack"), QUEEN: tr("queen"), KING: tr("king")}
    suits = (tr("clubs"), tr("diamonds"), tr("hearts"), tr("spades"))
    return tr("the {rank} of {suit}", rank=ranks.get(card.rank, card.rank), suit=suits[card.suit])


def describe_move(move: Move) -> str:
    card = card_name(move.card)
    if move.to == UP:
        return tr("{card} up", card=card)
    if move.to.is_cell:
        return tr("{card} to a cell", card=card)
    return tr("{card} to column {number}", card=card, number=move.to)


def describe_reason(reason: Reason) -> str:
    card, then = (card_name(one) if one else "" for one in (reason.card, reason.then))
    plain = {
        "spared": tr("No other card needs it, so it can go up."),
        "holds": tr("It is needed back from its foundation."),
        "cell": tr("It frees a cell."),
        "empties": tr("It empties a column."),
        "frees": tr("It frees {card} to go up.", card=card),
        "uncovers": tr("It uncovers {card}.", card=card),
        "digs": tr("It digs for {card}.", card=card),
    }
    for_another = {
        "holds": tr("It comes down for {then} to lie on.", then=then),
        "empties": tr("It empties a column for {then}.", then=then),
        "clears": tr("It helps to empty a column for {then}.", then=then),
        "uncovers": tr("It uncovers {card}, for {then} to lie on.", card=card, then=then),
        "digs": tr("It digs for {card}, for {then} to lie on.", card=card, then=then),
    }
    return (for_another if then else plain)[reason.kind]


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
