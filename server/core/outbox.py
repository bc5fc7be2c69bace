"""How a room's parts speak to its players."""

from collections.abc import Iterable

from eightoff.server.core.effects import Close, Effect, Send
from eightoff.server.core.seats import Seat, Seats
from eightoff.shared.protocol.messages import Goodbye, Report
from eightoff.shared.protocol.refusals import RefusedError


class Outbox:
    """Adds to the effects that the hub is about to return."""

    def __init__(self, seats: Seats, effects: list[Effect]) -> None:
        self._seats, self.add = seats, effects.append

    def tell(self, seat: Seat, report: Report) -> None:
        if seat.connection is not None:
            self.add(Send((seat.connection,), report))

    def tell_some(self, seats: Iterable[Seat], report: Report, *, update: bool = False) -> None:
        if connections := [seat.connection for seat in seats if seat.connection is not None]:
            self.add(Send(connections, report, update))

    def tell_all(self, report: Report, *, update: bool = False) -> None:
        self.tell_some(self._seats, report, update=update)

    def hang_up(self, seat: Seat, reason: RefusedError | None, *, retry: bool = False) -> None:
        if seat.connection is not None:
            if reason:
                self.tell(seat, Goodbye.of(reason, retry=retry))
            self.add(Close(seat.connection))
            seat.connection = None
