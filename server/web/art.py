"""The window's colours, icons and cards, as style sheets and for a phone's home screen."""

from collections.abc import Iterator
from importlib.resources import files
from urllib.parse import quote

import msgspec

from eightoff.shared.art.faces import picture_svg
from eightoff.shared.art.suits import Rgb, suit_colour, suit_svg, svg_colour
from eightoff.shared.engine.cards import PACK, Card, Suit
from eightoff.shared.i18n.language import Language

ICON_SIDES = (192, 512)
_PICTURE = "-50 28 100 112"  # a card, without the strip that has its rank and suit
_PEN = "fill='none' stroke='#000' stroke-width='2' stroke-linecap='round' stroke-linejoin='round'"


def colours() -> dict[str, str]:
    dark = msgspec.json.decode(_written("palettes.json"))["dark"]
    named = {name: colour for name, colour in dark.items() if isinstance(colour, str)}
    named["table"], named["table_edge"] = dark["table"]
    return named | {f"player_{index}": colour for index, colour in enumerate(dark["players"])}


def palette_css() -> bytes:
    declared = "".join(f"--{name.replace('_', '-')}:{value};" for name, value in colours().items())
    return f":root{{{declared}}}\n".encode()


def manifest(words: Language) -> bytes:
    """What a phone needs to put the front page on its home screen."""
    icons = [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in ICON_SIDES
    ]
    return msgspec.json.encode(
        {
            "name": words.tr("Eight Off"),
            "lang": words.code,
            "start_url": "../../../",  # out of static/VERSION/front
            "display": "standalone",
            "background_color": colours()["table_edge"],
            "theme_color": colours()["table_edge"],
            "icons": icons,
        }
    )


def pictures_css() -> bytes:
    return "\n".join((*_icon_rules(), *_card_rules())).encode()


def _icon_rules() -> Iterator[str]:
    for name, course in msgspec.json.decode(_written("icons.json")).items():
        icon = _image("0 0 24 24", f"<path d='{course}' {_PEN}/>")
        yield f".icon-{name}{{--shape:{icon}}}"


def _card_rules() -> Iterator[str]:
    for suit in Suit:
        sign = _image("-50 -50 100 100", suit_svg(suit, 0, 0, 100, "#000"))
        yield f".suit-{suit.value}{{--shape:{sign};--ink:{svg_colour(suit_colour(suit, False))}}}"
        yield f".four-colour .suit-{suit.value}{{--ink:{svg_colour(suit_colour(suit, True))}}}"
    for card in PACK:
        usual, other = (suit_colour(card.suit, four_colour) for four_colour in (False, True))
        if other != usual:
            yield f".four-colour {_picture_rule(card, other)}"
        yield _picture_rule(card, usual)


def _picture_rule(card: Card, colour: Rgb) -> str:
    picture = _image(_PICTURE, picture_svg(card, colour))
    return f".picture-{int(card)}{{background-image:{picture}}}"


def _image(view: str, elements: str) -> str:
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='{view}'>{elements}</svg>"
    escaped = quote(svg.replace('"', "'"), safe=" '=:/<>(),")
    return f'url("data:image/svg+xml,{escaped}")'


def _written(name: str) -> bytes:
    return files("eightoff.shared.art").joinpath(name).read_bytes()
