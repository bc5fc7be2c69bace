import pytest

from eightoff.shared.protocol.links import public_url
from eightoff.shared.protocol.refusals import RefusedError


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" cards.example\n", "https://cards.example"),
        ("HTTPS://Cards.Example:443/", "https://cards.example"),
        ("<wss://cards.example:8443/otte/>", "https://cards.example:8443/otte"),
        ("http://[::1]:80", "http://[::1]"),
        ("https://køge.example", "https://xn--kge-0na.example"),
    ],
)
def test_an_address_is_written_as_a_browser_writes_its_origin(typed, url):
    assert public_url(typed) == public_url(url) == url


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "a b",
        "ftp://a",
        "javascript:alert(1)",
        "https://a:0",
        "https://a:x",
        "https://u:p@a",
        "https://a/?b",
        "https://a/#b",
        "https://a/../b",
        "https://a/<b>c",
        "https://[",
        "a" * 400,
    ],
)
def test_what_is_no_address(typed):
    with pytest.raises(RefusedError, match="is not a web address"):
        public_url(typed)
