"""A player at a real server, for a test to play against."""

import secrets
import time

from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.play.session import Session
from eightoff.shared.protocol.messages import Configure, Start
from eightoff.shared.solver.solving import solve
from tests.e2e.processes import wait_for


class Friend(Session):
    """The window's own session and connection, without the window."""

    def __init__(self, name, invite, **hello):
        super().__init__(name, secrets.token_urlsafe(), **hello)
        self._connection = BackgroundConnection(invite, self, lambda: None)
        self.sees(lambda: self.room)

    def sees(self, condition):
        def polled():
            self._connection.poll()
            return condition()

        return wait_for(polled, lambda: f"{self.ending} {self.refusals} {self.room}")

    def ask(self, *requests):
        for request in requests:
            self.sees(lambda request=request: self.request(request))

    def seat_of(self, name):
        return self.sees(lambda: next((seat for seat in self.seats if seat.name == name), None))

    def standing_of(self, name):
        return self.standings.get(self.seat_of(name).player)

    def sees_moves(self, name, count):
        self.sees(lambda: (standing := self.standing_of(name)) and standing.moves == count)

    def start(self, **settings):
        number = self.race_number + 1
        if settings:
            self.ask(Configure(**settings))
        self.ask(Start())
        self.sees(lambda: self.race_number == number)

    def play(self, moves):
        self.sees(lambda: self.can_play)
        for move in moves:
            assert self.act((move,), time.perf_counter())

    def win(self):
        self.sees(lambda: self.can_play)
        self.play(solve(self.game.position).moves)

    def stop(self):
        self.sees(lambda: self.can_play)
        self.give_up(time.perf_counter())

    def close(self):
        self.leave()
        self._connection.close(wait=1)
