"""Words for cards, moves and reasons, which each client puts into its reader's language."""

from eightoff.shared.coaching.reasons import Reason
from eightoff.shared.engine.cards import ACE, JACK, KING, QUEEN, Card
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.i18n.language import Phrase

_RANKS = {ACE: Phrase("ace"), JACK: Phrase("jack"), QUEEN: Phrase("queen"), KING: Phrase("king")}
_SUITS = (Phrase("clubs"), Phrase("diamonds"), Phrase("hearts"), Phrase("spades"))
_REASONS = {
    "spared": Phrase("No other card needs it, so it can go up."),
    "holds": Phrase("It is needed back from its foundation."),
    "cell": Phrase("It frees a cell."),
    "empties": Phrase("It empties a column."),
    "frees": Phrase("It frees {card} to go up."),
    "uncovers": Phrase("It uncovers {card}."),
    "digs": Phrase("It digs for {card}."),
}
_REASONS_FOR_ANOTHER_CARD = {
    "holds": Phrase("It comes down for {then} to lie on."),
    "empties": Phrase("It empties a column for {then}."),
    "clears": Phrase("It helps to empty a column for {then}."),
    "uncovers": Phrase("It uncovers {card}, for {then} to lie on."),
    "digs": Phrase("It digs for {card}, for {then} to lie on."),
}


def card_phrase(card: Card) -> Phrase:
    rank = _RANKS.get(card.rank, card.rank)
    return Phrase("the {rank} of {suit}", {"rank": rank, "suit": _SUITS[card.suit]})


def move_phrase(move: Move) -> Phrase:
    card = card_phrase(move.card)
    if move.to == UP:
        return Phrase("{card} up", {"card": card})
    if move.to.is_cell:
        return Phrase("{card} to a cell", {"card": card})
    return Phrase("{card} to column {number}", {"card": card, "number": move.to.index + 1})


def reason_phrase(reason: Reason) -> Phrase:
    sentences = _REASONS_FOR_ANOTHER_CARD if reason.then else _REASONS
    return about_cards(sentences[reason.kind], card=reason.card, then=reason.then)


def about_cards(sentence: Phrase, **cards: Card | None) -> Phrase:
    """With the names of these cards in its blanks."""
    return sentence.with_values(**{blank: card_phrase(one) for blank, one in cards.items() if one})
