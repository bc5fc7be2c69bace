"""The SVG elements that the court cards and the aces are drawn with."""

from eightoff.shared.art.inks import DARK_GOLD, GOLD


def shape(outline: str, colour: str, opacity: float = 1) -> str:
    return f'<path d="{outline}" fill="{colour}" opacity="{opacity}"/>'


def edged(outline: str, colour: str, edge: str = DARK_GOLD) -> str:
    """A shape with a hairline, for pale things on a pale ground."""
    return (
        f'<path d="{outline}" fill="{colour}" stroke="{edge}" stroke-width=".55" '
        'stroke-linejoin="round"/>'
    )


def line(course: str, colour: str, width: float) -> str:
    return (
        f'<path d="{course}" fill="none" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def dot(x: float, y: float, radius: float, colour: str, opacity: float = 1) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" opacity="{opacity}"/>'


def bead(x: float, y: float, radius: float, colour: str = GOLD) -> str:
    return dot(x, y, radius + 0.5, DARK_GOLD) + dot(x, y, radius, colour)


def group(transform: str, *elements: str) -> str:
    return f'<g transform="{transform}">{"".join(elements)}</g>'


def mirrored(*elements: str) -> str:
    """The elements, and their reflection in x = 0."""
    return "".join(elements) + group("scale(-1 1)", *elements)


def ring(count: int, element: str) -> str:
    """Copies of the element, turned evenly about the origin."""
    return "".join(group(f"rotate({360 * step / count})", element) for step in range(count))
