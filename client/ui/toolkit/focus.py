"""Which control the keyboard is on, and how it moves between them."""

from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.widgets import Control

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Focus:
    """Remembers a control by its id, since each frame has new ones."""

    def __init__(self, start: str = "") -> None:
        self.id = start

    def among(self, controls: list[Control]) -> Control | None:
        return next((control for control in controls if control.id == self.id), None)

    def move(self, key: Key, controls: list[Control]) -> bool:
        """Tab goes in reading order, and an arrow to the nearest control that way."""
        if not controls or (key.name != "tab" and key.name not in _DIRECTIONS):
            return False
        current = self.among(controls)
        if current is None:
            target = controls[-1 if key.shift or key.name == "up" else 0]
        elif key.name == "tab":
            at = [control.id for control in controls].index(current.id)
            target = controls[(at + (-1 if key.shift else 1)) % len(controls)]
        else:
            target = _nearest(current, controls, *_DIRECTIONS[key.name])
        self.id = target.id
        if isinstance(target, Field) and target is not current:
            target.line.select_all()
        return True


def _nearest(current: Control, controls: list[Control], dx: int, dy: int) -> Control:
    here = current.box
    distances = {}
    for index, control in enumerate(controls):
        there = control.box
        gap_x = max(there.x - here.right, here.x - there.right)
        gap_y = max(there.y - here.bottom, here.y - there.bottom)
        ahead = (there.centre.x - here.centre.x) * dx + (there.centre.y - here.centre.y) * dy
        along, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        if ahead > 0 and along > -1:
            distances[index] = along + 20 * max(aside, 0)
    return controls[min(distances, key=distances.__getitem__)] if distances else current
