"""How a screen asks for another part of the window, without knowing what that needs."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import Literal, Protocol

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.tickets import Ticket
from eightoff.shared.engine.moves import Move
from eightoff.shared.race.challenge import Challenge
from eightoff.shared.race.recording import Recording

Page = Literal[
    "host",
    "tournament",
    "offline race",
    "earlier game",
    "rivals",
    "new club",
    "move",
    "statistics",
    "lessons",
    "puzzles",
]


class Navigation(Protocol):
    """Where a screen can send the player."""

    @property
    def in_room(self) -> bool: ...
    def menu(self) -> None: ...  # which leaves any room
    def leave_room(self) -> None: ...  # for its club, if it has one; or else the menu
    def home(self) -> None: ...  # the room, for one who has only stepped aside; or else the menu
    def play(self, solitaire: Solitaire, hinting: Sequence[Move] = ()) -> None: ...  # at a win
    def review(self, recording: Recording, back: Callable[[], object] | None = None) -> None: ...
    def open(self, page: Page) -> None: ...
    def join(self, *, invite: str = "") -> object: ...
    def club(self, club: KnownClub, tab: str = "") -> None: ...
    def run_tournament(self, club: KnownClub) -> None: ...
    def calendar(self, day: date | None = None) -> None: ...
    def open_file(self, path: Path) -> None: ...  # a race, a challenge or a player's file
    def open_challenge(self, text: str) -> None: ...
    def challenged(self, challenge: Challenge) -> None: ...
    def rejoin(self, ticket: Ticket) -> None: ...
    def back_to_the_list(self, *, wrong_name: bool) -> None: ...  # or to pass the device on
    def quit(self) -> None: ...
