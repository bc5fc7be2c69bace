"""The roll call against zeroconf's real cache, on a clock that the test turns."""

from types import SimpleNamespace

import pytest
from zeroconf import DNSAddress, DNSCache, DNSPointer, DNSService, DNSText

from eightoff.shared.system import discovery
from eightoff.shared.system.discovery import SERVICE_TYPE, RollCall

NAME, SERVER = f"KMQRW-8808.{SERVICE_TYPE}", "eightoff-KMQRW-8808.local."


class Network:
    """Has one server, which speaks only when it is asked."""

    def __init__(self):
        self.now, self.cache, self.questions = 1000, DNSCache(), 0
        self.answers_every = 1
        self._roll_call = RollCall(SimpleNamespace(cache=self.cache, send=self._ask))

    def listed_during(self, seconds):
        listed = []
        for _ in range(seconds * 5):
            self.now += 200
            listed.append([info.name for info in self._roll_call.present()] == [NAME])
        return listed

    def answer(self):
        self.cache.async_add_records(
            [
                DNSPointer(SERVICE_TYPE, 12, 1, 1125, NAME, self.now),  # zeroconf's floor
                DNSService(NAME, 33, 1, 30, 0, 0, 8808, SERVER, self.now),
                DNSText(NAME, 16, 1, 30, b"\x0acode=KMQRW", self.now),
                DNSAddress(SERVER, 1, 1, 30, b"\x7f\0\0\1", created=self.now),
            ]
        )

    def _ask(self, _):
        self.questions += 1
        if self.answers_every and self.questions % self.answers_every == 0:
            self.answer()


@pytest.fixture
def network(monkeypatch):
    made = Network()
    monkeypatch.setattr(discovery, "current_time_millis", lambda: made.now)
    assert made.listed_during(1)[-1]
    return made


@pytest.mark.parametrize("answers_every", [1, 7])
def test_a_live_room_never_flickers_though_most_questions_are_lost(network, answers_every):
    network.answers_every = answers_every
    assert all(network.listed_during(600))


def test_a_crashed_servers_room_goes_within_30_seconds_and_can_return(network):
    network.answers_every = 0
    network.listed_during(29)
    assert not any(network.listed_during(120))
    network.answers_every = 1
    assert network.listed_during(30)[-1]


def test_answers_to_other_players_spare_most_questions(network):
    for _ in range(60):
        network.answer()
        network.listed_during(5)
    assert network.questions < 20
