"""The game's icon, for the window and for the downloads."""

import pygame

from eightoff.client.ui.art.cards import render_card
from eightoff.shared.engine.cards import Card, Suit


def render_emblem(size: int) -> pygame.Surface:
    emblem = pygame.Surface((size, size), pygame.SRCALPHA)
    card = render_card(Card.of(8, Suit.SPADES), round(size / 1.4), size)
    emblem.blit(card, card.get_rect(center=emblem.get_rect().center))
    return emblem
