import pytest

from eightoff.client.network.invites import Invite, parse_invite
from eightoff.shared.errors import InputError


@pytest.mark.parametrize(
    ("typed", "invite"),
    [
        ("10.0.0.5:9000/KMQRW", Invite("10.0.0.5", 9000, "KMQRW")),
        ("  10.0.0.5:9000  kmq rw\n", Invite("10.0.0.5", 9000, "KMQRW")),
        ("10.0.0.5 : 9000 / k-m-q-r-w", Invite("10.0.0.5", 9000, "KMQRW")),
        ("Join me: ws://10.0.0.5:9000/KMQRW!", Invite("10.0.0.5", 9000, "KMQRW")),
        ("“Club-PC.local/kmqrw/”", Invite("club-pc.local", 8808, "KMQRW")),
        ("laptop", Invite("laptop", 8808)),
        ("WS://laptop:1/", Invite("laptop", 1)),
        ("http://laptop:9000/KMQRW", Invite("laptop", 9000, "KMQRW")),
        ("wss://club.example/KMQRW", Invite("club.example", 443, "KMQRW", secure=True)),
        ("http://laptop:9000/KMQRW?lang=da", Invite("laptop", 9000, "KMQRW")),
        ("http://laptop:9000/KMQRW/play", Invite("laptop", 9000, "KMQRW")),
        ("Kom! http://club.example/kmqrw/play?lang=da :)", Invite("club.example", 80, "KMQRW")),
        (
            "<https://a.example/cards/KMQRW/play/>",
            Invite("a.example", 443, "KMQRW", True, "/cards"),
        ),
        ("laptop:9000/KMQRW/play", Invite("laptop", 9000, "KMQRW")),
        ("[fe80::1%eth0]/KMQRW", Invite("fe80::1%eth0", 8808, "KMQRW")),
        ("[::1]:9000/KMQRW", Invite("::1", 9000, "KMQRW")),
        ("fe80::1 KMQRW", Invite("fe80::1", 8808, "KMQRW")),
        ("::1/KMQRW", Invite("::1", 8808, "KMQRW")),
    ],
)
def test_invites_as_people_type_them(typed, invite):
    assert parse_invite(typed) == invite
    assert parse_invite(str(invite)) == invite
    assert invite.path or parse_invite(invite.url) == invite
    assert not invite.code or parse_invite(invite.link) == invite


@pytest.mark.parametrize(
    "typed",
    ["", "/KMQRW", "host:0", "host:99999", "host:port", "ftp://host", "[::1", "a..b", "a@b"],
)
def test_what_is_not_an_invite(typed):
    with pytest.raises(InputError, match="should look like"):
        parse_invite(typed)
