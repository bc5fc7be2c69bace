"""When a server was not running during a race, and which of a client's times it believes of that.

All times are in ms from the start signal.
"""

# A client has this long after an outage to come back with the moves that it made during it.
RETURN_MS = 30_000
# It sends those at once. What comes later than this after its return was thought of since.
BACKLOG_MS = 2000
# Of the time that it takes to come back, no more than this is the server's fault.
RECONNECT_MS = 5000


class Outages:
    """Those of one race."""

    def __init__(self) -> None:
        self.spans: list[tuple[int, int]] = []  # from going down to being up again
        # For each racer who has been sent the cards: no unheard move can be older than this.
        self.known_ms: dict[int, int] = {}
        # For each who is back since the latest outage: since when.
        self.back_ms: dict[int, int] = {}
        # What was done in an outage could not be heard of before this.
        self.heard_ms = 0

    def add(self, down_ms: int, up_ms: int) -> None:
        self.spans.append((down_ms, up_ms))
        for player, back_ms in self.back_ms.items():
            if back_ms + BACKLOG_MS < down_ms and player in self.known_ms:
                self.known_ms[player] = down_ms
        self.back_ms, self.heard_ms = {}, up_ms

    def dealt(self, player: int, now_ms: int) -> None:
        self.known_ms.setdefault(player, now_ms)

    def came_back(self, player: int, now_ms: int) -> bool:
        """Says whether that is news. Only the first return counts, or a cheat would make two."""
        if news := bool(self.spans) and player not in self.back_ms:
            self.back_ms[player] = now_ms
        return news

    def believed(self, player: int, claimed_ms: int, now_ms: int) -> int | None:
        """The time to give an action that the server could not see being made, if this is one."""
        reach, time_ms = self.back_ms.get(player, now_ms), None
        if now_ms > reach + BACKLOG_MS:
            return None
        earliest = now_ms - RECONNECT_MS
        for down, up in reversed(self.spans):  # one may follow on another's heels
            if reach - up > RETURN_MS or claimed_ms > up:
                break
            earliest, reach = earliest - (up - down), down
            time_ms = max(claimed_ms, down, earliest, self.known_ms.get(player, now_ms))
        if time_ms is not None:
            self.heard_ms = now_ms
            if player in self.back_ms:
                self.back_ms[player] += 1  # a long backlog takes longer to come
        return time_ms
