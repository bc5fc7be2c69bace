import socket

import pytest

from eightoff.server.runtime.options import Options
from eightoff.server.runtime.transport import listening
from eightoff.server.runtime.transport.listening import hosts_of, tls_context
from tests.certificates import certificate

OWN = ["192.168.1.20", "10.8.0.2"]


@pytest.fixture
def options(tmp_path, monkeypatch):
    monkeypatch.setattr(listening, "reachable_hosts", lambda bind: [bind] if bind else OWN)
    monkeypatch.setattr(socket, "gethostname", lambda: "Hall-PC")
    return lambda *names, bind="": Options(bind, 0, tmp_path, cert=certificate(tmp_path, *names))


@pytest.mark.parametrize(
    ("names", "bind", "hosts"),
    [
        ("DNS:Club.test,DNS:www.club.test", "", ["club.test", "www.club.test"]),
        ("DNS:*.club.test,DNS:club.test", "", ["club.test"]),
        ("DNS:*.club.test", "races.club.test", ["races.club.test"]),
        ("IP:10.8.0.2,IP:fd00::5,IP:192.168.1.20", "", [*OWN, "fd00::5"]),
        ("DNS:localhost,IP:10.8.0.2,DNS:club.test", "", ["club.test", "10.8.0.2", "localhost"]),
        ("DNS:club.test,IP:127.0.0.1", "127.0.0.1", ["127.0.0.1", "club.test"]),
        ("DNS:localhost", "127.0.0.1", ["localhost"]),
        ("DNS:xn--strae-oqa.test,email:ann@club.test", "", ["xn--strae-oqa.test"]),
    ],
)
def test_invites_carry_what_the_certificate_names(options, caplog, names, bind, hosts):
    chosen = options(names, bind=bind)
    tls_context(chosen)
    chosen.cert.unlink()
    assert (hosts_of(chosen), caplog.messages) == (hosts, [])


def test_an_old_certificate_has_only_a_common_name(options):
    assert hosts_of(options("", "club.test")) == ["club.test"]


@pytest.mark.parametrize(
    ("names", "hosts"), [("DNS:*.club.test", ["hall-pc.club.test"]), ("email:a@club.test", OWN)]
)
def test_a_guess_is_said_to_be_one(options, caplog, names, hosts):
    chosen = options(names)
    tls_context(chosen)
    assert hosts_of(chosen) == hosts
    assert "is a guess" in caplog.text
