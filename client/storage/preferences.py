"""What a player can set."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from eightoff.client.bots.pacing import DEFAULT_LEVEL, Level
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.solver.grades import Grade


class Preferences(Struct, frozen=True):
    """The settings, with their defaults."""

    name: str = ""
    language: str = "system"  # or a language's code
    table: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    reduced_motion: bool = False
    sound: bool = True
    full_screen: bool = False
    automatic_play: bool = False
    show_winnable: bool = False
    public_url: str = ""  # the last one typed, which is offered again
    rules: Rules = STANDARD  # for offline deals, as is the grade
    grade: Grade | None = None
    bots: Annotated[int, Meta(ge=0, le=5)] = 2  # in an offline race, as is their level
    level: Level = DEFAULT_LEVEL
