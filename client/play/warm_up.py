"""The game that a player has going while waiting for a race."""

from collections.abc import Callable

from eightoff.shared.engine.game import Action, Game
from eightoff.shared.errors import IllegalMoveError
from eightoff.shared.protocol.messages import AskWarmUp, Refused, Report, Request, WarmUp, Welcome


class WarmUpGame:
    """The server only deals it, so it goes on without a connection."""

    def __init__(self, request: Callable[[Request], bool]) -> None:
        self.game: Game | None = None
        self.is_awaited = False
        self._request = request

    def ask_for_another(self) -> None:
        """Now, or when there is a connection again."""
        self.is_awaited = True
        self._request(AskWarmUp())

    def hear(self, report: Report) -> None:
        match report:
            case WarmUp(game) if self.is_awaited:
                self.game, self.is_awaited = game.replay(), False
            case Welcome() if self.is_awaited:
                self.ask_for_another()
            case Refused(request="ask_warm_up"):
                self.is_awaited = False

    def act(self, action: Action) -> bool:
        """An illegal action does nothing."""
        if self.game is None:
            return False
        try:
            self.game = self.game.act(action)
        except IllegalMoveError:
            return False
        return True
