"""The outlines on a table: what is held, where it can go, its neighbours in suit, and a hint."""

from collections.abc import Iterator

from eightoff.client.table.gestures import Gestures
from eightoff.client.table.layout import Layout
from eightoff.client.ui.art import theme
from eightoff.client.ui.art.theme import Colour
from eightoff.client.ui.parts.board import Mark
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.moves import UP, Move
from eightoff.shared.engine.rules import Position


def of_gestures(gestures: Gestures, position: Position) -> Iterator[Mark]:
    layout = gestures.layout
    if of_interest := gestures.selected or gestures.hovered:
        run = position.run_from(gestures.selected) if gestures.selected else ()
        for index in (of_interest - 4, of_interest + 4):
            if index in range(len(PACK)) and PACK[index] not in run:
                card = PACK[index]
                if position.place_of(card) != UP:
                    yield Mark(layout.cards[card], theme.NEIGHBOUR, card, 0.85)
        if not gestures.dragged:
            yield from (Mark(layout.cards[card], theme.SELECTED, card) for card in run)
    drop = gestures.drop
    for move in gestures.targets:
        quiet = 0.55 if move.to.is_cell else 1
        yield _landing(layout, position, move, theme.TARGET, 2.2 if move == drop else quiet)


def of_hint(layout: Layout, position: Position, hint: Move | None) -> Iterator[Mark]:
    if hint:
        run = position.run_from(hint.card)
        yield from (Mark(layout.cards[card], theme.HINT, card, 1.3) for card in run)
        yield _landing(layout, position, hint, theme.HINT, 1.3)


def _landing(
    layout: Layout, position: Position, move: Move, colour: Colour, strength: float
) -> Mark:
    box = layout.landing(move.to, move.card)
    under = [card for card in position.cards_at(move.to) if layout.cards[card] == box]
    return Mark(box, colour, under[0] if under else None, strength)
