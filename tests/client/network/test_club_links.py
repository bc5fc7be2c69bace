import pytest

from eightoff.client.network.club_links import club_link_in


@pytest.mark.parametrize(
    ("text", "server", "key", "kind"),
    [
        ("https://cards.example/club/abc1/home", "https://cards.example", "abc1", "members"),
        ("http://10.0.0.5:8808/club/a-B_1", "http://10.0.0.5:8808", "a-B_1", "members"),
        ("https://x.example/club/abc/season/2?lang=da", "https://x.example", "abc", "members"),
        ("https://x.example/k/club/organiser/abc", "https://x.example/k", "abc", "organiser"),
        ("Mit link:https://x.example/club/me/abc.", "https://x.example", "abc", "own"),
        ("https://x.example/club/club/meadow/home", "https://x.example/club", "meadow", "members"),
        ("Kom med (cards.example/club/abc/home)!", "https://cards.example", "abc", "members"),
        ("192.168.1.5:8808/club/abc/home", "http://192.168.1.5:8808", "abc", "members"),
        ("http://[fd00::1]:8808/club/abc/home", "http://[fd00::1]:8808", "abc", "members"),
    ],
)
def test_a_clubs_link_is_found_in_what_is_pasted(text, server, key, kind):
    link = club_link_in(text)
    assert (link.server.server_url, link.key, link.kind) == (server, key, kind)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "/club/abc/home",
        "https://cards.example/KMQRW/play",
        "https://cards.example/club/KMQRW/play",
        "https://cards.example/club/",
        "https://cards.example/club/organiser/",
        "https://cards.example:99999/club/abc",
        "a" * 100_000,
    ],
    ids=lambda text: text[:40],
)
def test_anything_else_is_none(text):
    assert club_link_in(text) is None
