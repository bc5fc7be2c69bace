"""With several servers behind the hosting page's nginx, a club's link reaches its own."""

import ssl
import urllib.request

import pytest

from tests.e2e.clubs import at_home, club_json
from tests.e2e.nginx import two_servers_behind_nginx
from tests.support import PATIENCE

TRIES = 5  # nginx takes its servers in turn


def test_each_clubs_page_and_websocket_reach_its_server(processes, tmp_path, monkeypatch):
    def ends_on(path):
        tls = urllib.request.HTTPSHandler(context=ssl.create_default_context())
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), tls)
        with opener.open(site + path, timeout=PATIENCE) as response:
            return response.url.removeprefix(site)

    with two_servers_behind_nginx(processes, tmp_path, monkeypatch) as port:
        site = f"https://127.0.0.1:{port}"
        for node in "km":
            club = club_json(node, "--create", "--data", tmp_path / node)
            home, season = club["link"], club["link"].removesuffix("/home")
            for link in TRIES * [home, club["organiser_link"], f"{season}?lang=da"]:
                assert ends_on(link) == link
                assert ends_on(link.removeprefix(f"/{node}")) == link
            for _ in range(TRIES):
                with at_home(f"wss://127.0.0.1:{port}", home) as visitor:
                    assert visitor.home.name == node
        with pytest.raises(urllib.request.HTTPError, match="404") as refused:
            ends_on("/club/nosuchclub")
        refused.value.close()
