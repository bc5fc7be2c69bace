"""The seat through a real nginx with TLS."""

import ssl

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from eightoff.client.network.invites import parse_invite
from tests.browser import LAN_NAME
from tests.e2e.clubs import club_json
from tests.e2e.friend import Friend
from tests.e2e.nginx import two_servers_behind_nginx
from tests.e2e.seat.clubs.family import member, start_daily
from tests.qr_codes import scanned

# Under a path of its own, and with the Host that nginx sends unless it is told otherwise.
UNDER_A_PATH = {
    "proxy_set_header Host $http_host;": "",
    "location / {": "location /cards/ { rewrite ^/cards(/.*) $1 break;",
}


@pytest.mark.parametrize(("changes", "path"), [({}, ""), (UNDER_A_PATH, "/cards")])
def test_guests_race_on_each_of_several_servers(evening, tmp_path, monkeypatch, changes, path):
    with two_servers_behind_nginx(evening.processes, tmp_path, monkeypatch, changes, path) as port:
        hosts, server = {}, parse_invite(f"wss://127.0.0.1:{port}")._replace(path=path)
        while len(hosts) < 2:
            evening.callback((host := Friend("Ann", server)).close)
            hosts[host.code[0]] = host
        for host in hosts.values():
            link = f"https://{LAN_NAME}:{port}{path}/{host.code}/play"
            assert link.startswith(host.sees(lambda host=host: host.public_address.url))
            guest = evening.guest(link=link.removesuffix("/play"), ignore_https_errors=True)
            guest.press("Invite")
            guest.shows(link)
            guest.page.evaluate("document.querySelector('.qr').decode()")
            guest.page.screenshot(path=tmp_path / "invite.png")
            assert (scanned(tmp_path / "invite.png"), guest.page.url) == (link, link)
            guest.play(evening.race(host, guest)[1][:3])
            host.sees_moves("Bo", 3)

        trust = ssl.create_default_context()
        for origin in ("https://elsewhere.test", f"http://{LAN_NAME}:{port}", "null"):
            with pytest.raises(InvalidStatus, match="403"):
                connect(server.url, ssl=trust, origin=origin, proxy=None)


@pytest.mark.parametrize(("changes", "path"), [({}, ""), (UNDER_A_PATH, "/cards")])
def test_a_clubs_link_leads_to_its_own_server(evening, tmp_path, monkeypatch, changes, path):
    with two_servers_behind_nginx(evening.processes, tmp_path, monkeypatch, changes, path) as port:
        site = f"https://{LAN_NAME}:{port}{path}"
        for node in "km":
            link = club_json("Holm", "--create", "--data", tmp_path / node)["link"]
            without_letter = site + link.removeprefix(f"/{node}")
            phone = member(evening, without_letter, "Bo", ignore_https_errors=True)
            assert phone.page.url == site + link
            start_daily(phone)
