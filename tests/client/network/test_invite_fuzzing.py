"""Only parses: nothing here connects to what is made up."""

import unicodedata
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from websockets.uri import parse_uri

from eightoff.client.network.invites import Invite, parse_invite
from eightoff.shared.errors import InputError

PIECES = [
    *"[]:/%@.#?-_ \\<>!,'aK09ßİǰΣ℀²٣ﬃﷺ\u0307\u200d\ud800\0",
    *["ws://", "wss://", "::1", "fe80::1%", "host", "10.0.0.5", "KMQRW", ":8808", "%25", "%C2%B2"],
    *["é" * 60, "a" * 63, "a." * 120],
]
scraps = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=4).map("".join)
near_invites = st.tuples(
    st.sampled_from(["", "wss://", "Join me: "]),
    st.sampled_from(["", "host", "10.0.0.5", "fe80::1%"]),
    scraps,
    st.sampled_from(["", ":9000", "/", " ", "/KMQRW"]),
    scraps,
).map("".join)
hosts = st.ip_addresses().map(str) | st.from_regex(
    r"[a-zæøå]{1,9}(\.[a-z0-9]{1,9}){0,3}", fullmatch=True
)


@settings(max_examples=600)
@given(near_invites | st.text())
@example("host/%C2%B2")
@example("host/" + "é" * 200)
@example("aﷺ")
@example("[fe80::1%a!]")
def test_any_text_is_refused_or_is_an_invite_that_can_be_passed_on(text):
    try:
        invite = parse_invite(text)
    except InputError as error:
        refusal = str(error)
    else:
        assert parse_invite(str(invite)) == parse_invite(invite.url) == invite
        assert parse_uri(invite.url).port == invite.port
        return
    assert len(refusal.splitlines()) == 1
    assert len(refusal) < 200


@given(hosts, st.integers(1, 65535), st.sampled_from(["", "KMQRW"]), st.booleans())
def test_an_invite_is_read_back_from_each_of_its_texts(host, port, code, secure):
    invite = Invite(host, port, code, secure)
    assert {parse_invite(text) for text in (str(invite), invite.url, invite.page_url)} == {invite}


@pytest.mark.parametrize("piece", ["a", "a ", ":", "a.", "[", " ", "/", "%41", "\u0307", "ﷺ"])
def test_only_the_start_of_a_huge_text_is_worked_on(piece, monkeypatch):
    """The text is normalised before any pattern sees it, so this sees all that is worked on."""
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    with suppress(InputError):
        parse_invite(piece * 1_000_000)
    assert max(lengths) <= 500
