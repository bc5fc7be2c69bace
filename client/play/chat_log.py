"""A room's chat as one player has it, with the lines of their own that are still on their way."""

from collections import deque
from collections.abc import Sequence

from eightoff.shared.protocol.messages import Said
from eightoff.shared.text import LONGEST_CHAT

_KEPT = 200


class ChatLog:
    """The server confirms a player's lines by saying them to all, in the order that they came."""

    def __init__(self) -> None:
        self.lines: deque[Said] = deque(maxlen=_KEPT)
        self.heard = 0  # tells a new line from an earlier one with the same words
        self.unconfirmed: deque[str] = deque()
        self.longest_line = LONGEST_CHAT  # until the server has said

    def hear(self, said: Said, player: int | None) -> None:
        self.lines.append(said)
        self.heard += 1
        if said.player == player:
            self.settle_one()

    def since(self, heard: int) -> list[Said]:
        """The lines that have come since `heard` was that."""
        return list(self.lines)[heard - self.heard :] if heard < self.heard else []

    def settle_one(self) -> None:
        """The first that was unconfirmed has been said, or refused."""
        if self.unconfirmed:
            self.unconfirmed.popleft()

    def catch_up(self, latest: Sequence[Said], player: int) -> None:
        """With the server's lines, on a new connection. What is then unconfirmed did not arrive."""
        had, counts = list(self.lines), range(len(latest), 0, -1)
        known = next((count for count in counts if list(latest[:count]) == had[-count:]), 0)
        for said in latest[known:]:
            if said.player == player:
                self.settle_one()
        self.lines = deque(latest, maxlen=_KEPT)
