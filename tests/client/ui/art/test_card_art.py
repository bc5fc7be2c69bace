"""The card faces, judged by their pixels."""

from itertools import combinations

import pygame
import pytest

from eightoff.client.ui.art.cards import CORNER, render_card
from eightoff.client.ui.art.raster import rasterise, render_suit
from eightoff.shared.art.suits import Rgb, suit_colour
from eightoff.shared.engine.cards import ACE, JACK, PACK, Card, Suit

SIZES = [(56, 78), (57, 80), (75, 105), (130, 182), (131, 180), (300, 420)]
PIP_CARDS = [card for card in PACK if ACE < card.rank < JACK]


def ink(surface: pygame.Surface, colour: Rgb) -> pygame.Mask:
    return pygame.mask.from_threshold(surface, colour, (90, 90, 90, 255))


def rows(face: pygame.Surface, top: float, bottom: float) -> pygame.Surface:
    width, height = face.get_size()
    first = int(top * height)
    return face.subsurface(0, first, width, int(bottom * height) - first)


def differing_pixels(first: pygame.Mask, second: pygame.Mask) -> int:
    return first.count() + second.count() - 2 * first.overlap_area(second, (0, 0))


def luminance(colour: Rgb) -> float:
    red, green, blue = (((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_cards_have_the_exact_size_and_are_opaque_but_for_the_corners(
    width: int, height: int
) -> None:
    radius = int(CORNER * width) + 1
    for card in PACK:
        face = render_card(card, width, height)
        assert face.get_size() == (width, height)
        assert {face.get_at((x, y)).a for x in (0, width - 1) for y in (0, height - 1)} == {0}
        between_corners = face.subsurface(0, radius, width, height - 2 * radius)
        opaque = pygame.mask.from_surface(between_corners, 250)
        assert opaque.count() == width * (height - 2 * radius)


def test_corners_are_antialiased_and_the_edge_is_darker_than_the_face() -> None:
    face = render_card(PACK[0], 130, 182)
    assert len({face.get_at((x, y)).a for x in range(10) for y in range(10)}) > 5
    assert face.get_at((65, 0)).r < face.get_at((65, 3)).r - 60


@pytest.mark.parametrize("four_colour", [False, True])
def test_the_smallest_strips_differ_in_shape_and_not_just_in_colour(four_colour: bool) -> None:
    strips = {
        card: ink(
            rows(render_card(card, 56, 78, four_colour), 0, 0.2),
            suit_colour(card.suit, four_colour),
        )
        for card in PACK
    }
    for first, second in combinations(PACK, 2):
        assert differing_pixels(strips[first], strips[second]) >= 8, (first, second)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_index_is_large_and_whole_within_the_top_fifth(width: int, height: int) -> None:
    for card in PACK:
        upper = rows(render_card(card, width, height), 0, 0.25)
        marks = ink(upper, suit_colour(card.suit, False)).get_bounding_rects()
        bounds = marks[0].unionall(marks)
        assert bounds.bottom <= 0.2 * height, card
        assert bounds.height >= 0.13 * height, card


@pytest.mark.parametrize("width", [90, 130, 300])
def test_pips_are_separate_and_as_many_as_the_rank(width: int) -> None:
    for card in PIP_CARDS:
        body = rows(render_card(card, width, round(1.4 * width)), 0.2, 1)
        pips = ink(body, suit_colour(card.suit, False)).connected_components(width // 4)
        assert len(pips) == card.rank, card


def test_the_lower_pips_are_upside_down() -> None:
    body = rows(render_card(Card.of(2, Suit.HEARTS), 200, 280), 0.2, 1)
    marks = ink(body, suit_colour(Suit.HEARTS, False)).get_bounding_rects()
    upper, lower = (body.subsurface(mark) for mark in sorted(marks, key=lambda mark: mark.top))
    turned = pygame.transform.flip(lower, False, True)
    assert pygame.image.tobytes(upper, "RGB") == pygame.image.tobytes(turned, "RGB")


def test_every_card_has_its_own_picture() -> None:
    bodies = (rows(render_card(card, 56, 78), 0.2, 1) for card in PACK)
    assert len({pygame.image.tobytes(body, "RGB") for body in bodies}) == 52


@pytest.mark.parametrize(("four_colour", "count"), [(False, 2), (True, 4)])
def test_suit_colours_are_distinct_and_contrast_with_the_face(
    four_colour: bool, count: int
) -> None:
    paper = render_card(PACK[0], 130, 182).get_at((65, 10))
    colours = {suit_colour(suit, four_colour) for suit in Suit}
    assert len(colours) == count
    for colour in colours:
        assert (luminance((paper.r, paper.g, paper.b)) + 0.05) / (luminance(colour) + 0.05) > 4.5


@pytest.mark.parametrize("suit", Suit)
@pytest.mark.parametrize("size", [11, 64])
def test_a_suit_sign_fills_its_square_without_a_dark_fringe(suit: Suit, size: int) -> None:
    sign = render_suit(suit, size, (250, 240, 230))
    assert sign.get_size() == (size, size)
    assert sign.get_at((0, 0)).a == 0
    assert sign.get_at((size // 2, size // 2)).a > 250
    assert sign.get_bounding_rect().height >= 0.9 * size
    colours = {tuple(sign.get_at((x, y)))[:3] for x in range(size) for y in range(size)}
    assert colours == {(250, 240, 230)}


def test_a_drawing_keeps_its_colours_in_the_order_of_bytes_that_blits_fast():
    drawn = rasterise('<rect width="2" height="2" fill="#c86432"/>', 4, 2)
    assert (drawn.get_at((0, 0)), drawn.get_at((3, 0)).a) == ((200, 100, 50, 255), 0)
    assert drawn.get_masks() == pygame.Surface((1, 1), pygame.SRCALPHA).get_masks()
