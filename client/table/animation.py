"""Cards in flight. They follow the game, and the game never waits for them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eightoff.client.table.geometry import Box, Point
from eightoff.client.table.layout import Layout
from eightoff.shared.engine.cards import Card

FLIGHT_SECONDS = 0.18
_STAGGER_SECONDS, _DEAL_STAGGER_SECONDS = 0.07, 0.005
_LONGEST_SERIES_SECONDS = 1.6

Sprite = tuple[Card, Box]


class _Flight(NamedTuple):
    start: Box
    leaves_at: float
    layer: int  # where it lay in the drawing order, which it keeps while it waits

    @property
    def lands_at(self) -> float:
        return self.leaves_at + FLIGHT_SECONDS


class Animator:
    """A card is either at rest where the layout has it, or on its way there; never elsewhere."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._flights: dict[Card, _Flight] = {}

    def follow(self, layout: Layout, now: float, order: Sequence[Card] = ()) -> None:
        """Send off the cards whose place has changed; those in `order` go one by one."""
        self._flights = {c: f for c, f in self._flights.items() if now < f.lands_at}
        if layout == self.layout:
            return
        if layout.area != self.layout.area:
            self.jump(layout)
            return
        stagger = min(_STAGGER_SECONDS, _LONGEST_SERIES_SECONDS / max(len(order), 1))
        delays = {card: turn * stagger for turn, card in enumerate(order)}
        for layer, (card, box) in enumerate(self.layout.cards.items()):
            if layout.cards[card] != box:
                self._flights[card] = _Flight(
                    self._box(card, now), now + delays.get(card, 0), layer
                )
        self.layout = layout

    def jump(self, layout: Layout) -> None:
        self.layout = layout
        self._flights.clear()

    def deal(self, now: float) -> None:
        """Fly all the cards in from below, row by row."""
        area, cards = self.layout.area, self.layout.cards
        pack = self.layout.card_at_point(Point(area.centre.x, area.bottom + 20))
        for turn, card in enumerate(sorted(cards, key=lambda card: (cards[card].y, cards[card].x))):
            self._flights[card] = _Flight(pack, now + turn * _DEAL_STAGGER_SECONDS, 0)

    def let_go(self, cards: Mapping[Card, Box], now: float) -> None:
        """Cards that were in hand fly on from where they were let go."""
        for card, box in cards.items():
            self._flights[card] = _Flight(box, now, 0)

    def busy(self, now: float) -> bool:
        return any(now < flight.lands_at for flight in self._flights.values())

    def sprites(self, now: float, in_hand: Mapping[Card, Box]) -> tuple[list[Sprite], list[Sprite]]:
        """All 52 cards in drawing order: those that lie still, and those above them."""
        flights = {c: f for c, f in self._flights.items() if now < f.lands_at and c not in in_hand}
        cards = self.layout.cards
        still = [(c, box) for c, box in cards.items() if c not in flights and c not in in_hand]
        waiting = sorted((f.layer, c) for c, f in flights.items() if now < f.leaves_at)
        still += [(card, flights[card].start) for _, card in waiting]
        flying = [c for c in cards if c in flights and now >= flights[c].leaves_at]
        return still, [*((card, self._box(card, now)) for card in flying), *in_hand.items()]

    def _box(self, card: Card, now: float) -> Box:
        end, flight = self.layout.cards[card], self._flights.get(card)
        if flight is None:
            return end
        left = (1 - min(max((now - flight.leaves_at) / FLIGHT_SECONDS, 0), 1)) ** 3
        start = flight.start
        return end._replace(x=end.x + (start.x - end.x) * left, y=end.y + (start.y - end.y) * left)
