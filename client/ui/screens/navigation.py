"""How a screen asks for another part of the window, without knowing what that needs."""

from collections.abc import Callable
from typing import Literal, Protocol

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.tickets import Ticket
from eightoff.shared.race.recording import Recording

Page = Literal["host", "join", "rivals", "recent"]


class Navigation(Protocol):
    """Where a screen can send the player."""

    @property
    def in_room(self) -> bool: ...
    def menu(self) -> None: ...  # which leaves any room
    def home(self) -> None: ...  # the room, for one who has only stepped aside; or else the menu
    def play(self, solitaire: Solitaire) -> None: ...
    def review(self, recording: Recording, back: Callable[[], object] | None = None) -> None: ...
    def open(self, page: Page) -> None: ...
    def rejoin(self, ticket: Ticket) -> None: ...
    def quit(self) -> None: ...
