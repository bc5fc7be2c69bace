"""Who watches whose board. It alone decides who may see the others' cards."""

from collections.abc import Iterable

from eightoff.server.core.effects import ConnectionId, Judge, Send
from eightoff.server.core.outbox import Outbox
from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.rules import Rules
from eightoff.shared.protocol.messages import BoardView
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.solver.solving import Verdict


def barred(state: RoomState, seat: Seat, race: Race) -> str:
    """The refusal's code, if this player may not watch just now."""
    racer = race.racers.get(seat.player)
    if state.keeps_waiting(seat):
        return "not_let_in"
    if state.phase == "countdown":
        return "not_started"
    if racer:
        return "still_racing" if racer.racing else ""
    return "" if state.settings.open_boards or race.over else "boards_closed"


def sees_cards(state: RoomState, seat: Seat, race: Race) -> bool:
    """An onlooker could be a late starter's second window, so gets none until all have started."""
    return not barred(state, seat, race) and (seat.player in race.racers or state.deal_is_out)


class Spectators:
    """For one race. With nobody watching it costs nothing, and the solver is never asked."""

    def __init__(self, state: RoomState, outbox: Outbox) -> None:
        self._state, self._outbox = state, outbox
        self._following: dict[int, frozenset[int]] = {}  # by watcher
        self._verdicts: dict[int, Verdict] = {}
        self._unjudged: dict[int, tuple[str, Rules]] = {}
        self._judging = False  # one job at a time, so that a slow solver builds no queue

    def watch(self, seat: Seat, number: int, players: Iterable[int]) -> None:
        race, wanted = self._state.race, frozenset(players)
        if race is None or race.number != number or not wanted:
            self._following.pop(seat.player, None)
            return
        if reason := barred(self._state, seat, race):
            raise RefusedError(reason)
        self._following[seat.player] = wanted.intersection(race.racers)
        self.bring_up_to_date(seat)

    def bring_up_to_date(self, seat: Seat) -> None:
        race, players = self._state.race, self._following.get(seat.player)
        if race and players and seat.connection is not None and not barred(self._state, seat, race):
            for player in race.racers.keys() & players:
                if sees_cards(self._state, seat, race):
                    self._show(race, player, [seat.connection])
                else:
                    rules = race.racers[player].game.position.rules
                    self._outbox.tell(seat, BoardView(race.number, player, rules, None))
            self._ask(race)

    def publish(self, race: Race) -> None:
        if self._following:
            for player, connections in self._audiences(race, race.changed).items():
                self._show(race, player, connections)
            self._ask(race)

    def judged(self, race: Race, verdicts: dict[int, Verdict]) -> None:
        news = {p for p in race.racers.keys() & verdicts if self._verdicts.get(p) != verdicts[p]}
        self._verdicts |= verdicts
        self._judging = False
        for player, connections in self._audiences(race, news).items():
            self._outbox.add(Send(connections, self._view(race, player), True))
        self._ask(race)

    def _audiences(self, race: Race, players: set[int]) -> dict[int, list[ConnectionId]]:
        """The right to watch is checked anew for every board that is sent."""
        audiences: dict[int, list[ConnectionId]] = {}
        for watcher, followed in self._following.items():
            seat = self._state.seats.get(watcher)
            if seat and seat.connection is not None and sees_cards(self._state, seat, race):
                for player in followed & players:
                    audiences.setdefault(player, []).append(seat.connection)
        return audiences

    def _view(self, race: Race, player: int) -> BoardView:
        position = race.racers[player].game.position
        board = None if player in race.waiting else format_board(position)
        verdict = self._verdicts.get(player, "unknown")
        return BoardView(race.number, player, position.rules, board, verdict)

    def _show(self, race: Race, player: int, connections: list[ConnectionId]) -> None:
        view = self._view(race, player)
        self._outbox.add(Send(connections, view, update=True))
        if view.board:
            self._unjudged[player] = view.board, view.rules

    def _ask(self, race: Race) -> None:
        if self._unjudged and not self._judging:
            self._outbox.add(Judge(self._state.code, race.number, self._unjudged))
            self._unjudged, self._judging = {}, True
