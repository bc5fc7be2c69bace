"""A real server, friends who play as the window does, and guests on phones."""

import secrets
import time
from contextlib import ExitStack

from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.network.invites import parse_invite
from eightoff.client.play.session import Session
from eightoff.shared.protocol.messages import Configure, Start
from eightoff.shared.solver.solving import solve
from tests.e2e.processes import wait_for
from tests.e2e.seat.chromium import Chromium
from tests.e2e.seat.network import Network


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
        self.ask(*[Configure(**settings)] * bool(settings), Start())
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


class Evening(ExitStack):
    def __init__(self, browser, processes, kind=Chromium):
        super().__init__()
        self.browser, self.processes, self._kind = browser, processes, kind
        self.server, self.code = None, ""

    def host(self, *flags, **hello):
        self.server, self.code = self.processes.server(*flags), ""
        host = self.friend("Ann", **hello)
        self.code = host.code
        return host

    def friend(self, name, **hello):
        invite = parse_invite(f"{self.server.url}/{self.code}")
        self.callback((friend := Friend(name, invite, **hello)).close)
        return friend

    def link(self, port=None):
        return f"http://{self._kind.host}:{port or self.server.port}/{self.code}/play"

    def network(self):
        self.callback((network := Network(self.server.port)).close)
        return network

    def race(self, host, guest, **settings):
        """Gives the opening, and a win from it."""
        host.start(**{"deal": 617} | settings)
        guest.at_the_table()
        host.sees(lambda: host.game)
        return host.game.start, solve(host.game.start).moves

    def phone(self, link=None, **options):
        self.callback((phone := self._kind(self.browser, **options)).close)
        return phone.open(link or self.link())

    def guest(self, name="Bo", link=None, **options):
        return self.phone(link, **options).join(name)

    def restart_server(self, meanwhile=lambda: None):
        self.server.kill()
        self.server.wait()
        meanwhile()
        self.server = self.processes.server(port=self.server.port, data=self.server.data)
