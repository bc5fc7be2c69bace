"""A club's links, as people paste them, and the server that they lead to."""

import re
from contextlib import suppress
from typing import Literal, NamedTuple

from eightoff.client.network.dialling import is_local
from eightoff.client.network.hosting import LocalServer
from eightoff.client.network.invites import Invite, invite_at
from eightoff.shared.protocol.refusals import RefusedError

LONGEST_MESSAGE = 2000  # in which a link is looked for
# Not a link that is cut short, nor one to a room on a server that a proxy has put under /club.
_PATH = r"/club/(?:(?P<kind>organiser|me)/)?(?!(?:organiser|me)/?$|\w+/play)(?P<key>[\w-]{1,128})"
_LINKS = [
    re.compile(f"(?P<root>{root}){_PATH}", re.ASCII)
    for root in (r"(?i:https?)://\S+", r"[\w\[][\w.:/\[\]~-]*")
]
_KINDS: dict[str | None, Literal["members", "organiser", "own"]] = {
    None: "members",
    "organiser": "organiser",
    "me": "own",
}


class PastedLink(NamedTuple):
    """Where a club is, and whose key opens it."""

    server: Invite
    key: str
    kind: Literal["members", "organiser", "own"]


class ClubServer(NamedTuple):
    """The server that keeps a club."""

    nearby: Invite  # as this computer reaches it
    addresses: list[Invite]  # to give to others
    pages_url: str  # which the club's paths go after
    hosted: bool = False  # it is this computer's

    @classmethod
    def here(cls, own: LocalServer) -> "ClubServer":
        return cls(own.nearby, own.addresses, own.pages_url, hosted=True)

    @classmethod
    def at(cls, url: str) -> "ClubServer":
        """Raises `RefusedError`."""
        server = invite_at(url, "")
        return cls(server, [server], server.server_url)


def club_link_in(text: str) -> PastedLink | None:
    """It may stand in the middle of a message, and may lead to any of the club's pages."""
    found = next(filter(None, (link.search(text[:LONGEST_MESSAGE]) for link in _LINKS)), None)
    if found:
        with suppress(RefusedError):
            server = invite_at(root := found["root"], "")
            if "://" not in root and is_local(server.host):  # a browser's bar hides the scheme
                server = invite_at(f"http://{root}", "")
            return PastedLink(server, found["key"], _KINDS[found["kind"]])
    return None


def key_in(path: str) -> str:
    """Of a link as the server gives it."""
    return found["key"] if (found := re.search(_PATH, path, re.ASCII)) else ""
