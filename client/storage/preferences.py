"""What a player can set."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import fields

from eightoff.client.bots.pacing import DEFAULT_LEVEL, Level
from eightoff.shared.coaching import puzzles
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.solver.grades import Grade


class Placement(Struct, frozen=True):
    """Where the window lies when it is neither maximised nor full screen."""

    x: Annotated[int, Meta(ge=-(2**20), le=2**20)]
    y: Annotated[int, Meta(ge=-(2**20), le=2**20)]
    width: Annotated[int, Meta(ge=1, le=2**20)]
    height: Annotated[int, Meta(ge=1, le=2**20)]
    maximised: bool = False


class Preferences(Struct, frozen=True):
    """The settings, with their defaults."""

    name: str = ""
    device_secret: str = ""  # from which each club gets its own way to know this computer again
    language: str = "system"  # or a language's code
    table: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    large_text: bool = False
    show_clock: bool = True
    one_click: bool = False
    reduced_motion: bool = False
    sound: bool = True
    banners: bool = True
    full_screen: bool = False
    placement: Placement | None = None
    automatic_play: bool = False
    show_winnable: bool = False
    public_url: str = ""  # the last one typed, which is offered again
    server: str = ""  # the address of the last one that was used, unless it was someone's own
    hosts_on_server: bool = False  # and not on this computer, the last time
    hosting_keys: dict[str, str] = {}  # by server, so that none is sent another's
    rules: Rules = STANDARD  # for offline deals, as is the grade
    grade: Grade | None = None
    bots: Annotated[int, Meta(ge=0, le=5)] = 2  # in an offline race, as is their level
    level: Level = DEFAULT_LEVEL
    lessons_offered: bool = False  # and gone through, or skipped
    lessons_done: frozenset[str] = frozenset()
    puzzle_level: puzzles.Level = "easy"
    clubs_listed: str = ""  # how this computer's server's files stood when they last were


TYPES = {field.name: field.type for field in fields(Preferences)}
OF_THIS_COMPUTER = ("placement", "full_screen", "public_url", "clubs_listed")  # and of no other
