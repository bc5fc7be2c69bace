"""How far a server is open to the world, and who a visitor is, by the way that they came in."""

from hmac import compare_digest
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Literal, NamedTuple
from unicodedata import normalize

from eightoff.server.core.limits import OWN_COMPUTER
from eightoff.server.core.seats import hash_token
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.protocol.links import public_url
from eightoff.shared.protocol.messages import OpenUp, PublicAddress
from eightoff.shared.protocol.refusals import RefusedError

AT_HOME = PublicAddress()
_HOME_NETWORK_BITS = 64  # of IPv6: whoever has one address in such a network has them all


class ConnectionInfo(NamedTuple):
    """How a connection arrived."""

    peer: str  # the address at its other end
    from_this_computer: bool = False
    at_tunnel_port: bool = False
    forwarded_for: str | None = None  # what its headers claim, if they are a proxy's


class Visitor(NamedTuple):
    """Whom a connection counts against."""

    address: str  # none in a crowd behind a proxy, whose members cannot be told apart
    proxied: bool = False
    outsider: bool = False  # on a personal server
    own: bool = False  # a program on the server's own computer

    @property
    def as_founder(self) -> str:
        """Whom the rooms that it makes count against."""
        return OWN_COMPUTER if self.own else self.address


class AccessPolicy:
    """Who can reach the server.

    Whoever can read its folder has the `owner_key`. A `personal` server is one that a window
    started, for its own rooms. One with a `hosting_key` makes rooms only for those who know it.
    """

    def __init__(
        self,
        public_address: PublicAddress = AT_HOME,
        owner_key: str = "",
        *,
        personal: bool = False,
        behind_proxy: bool = False,
        hosting_key: str = "",
    ) -> None:
        self.public_address, self.personal = public_address, personal
        self.router = ""  # its address at home, which some give to all whom they let in
        self._owner_hash, self._behind_proxy = hash_token(owner_key), behind_proxy
        self._hosting_hash = hash_token(plain_key(hosting_key)) if hosting_key else b""
        self.was_opened = public_address != AT_HOME

    def open_as(self, public_address: PublicAddress) -> None:
        self.public_address = public_address
        self.was_opened |= public_address != AT_HOME

    def lets_in(self, connection_info: ConnectionInfo) -> bool:
        return self.public_address.tunnelled or not connection_info.at_tunnel_port

    def visitor(self, connection_info: ConnectionInfo) -> Visitor:
        peer, local, at_tunnel_port, claim = connection_info
        if self._behind_proxy and claim is None:  # which that proxy would have added
            return Visitor("")
        if self._behind_proxy or at_tunnel_port or (local and self.public_address.way == "address"):
            return Visitor(_counted_as(claim or ""), proxied=True, outsider=self.personal)
        # A tunnel that leads to the usual port may run on after its owner has closed the way.
        if (local and (claim is not None or self.was_opened)) or peer == self.router:
            return Visitor("", proxied=True, outsider=self.personal)
        outsider = self.personal and _is_global(peer)
        return Visitor(_counted_as(peer) or peer, outsider=outsider, own=local)

    def hosting_for(self, visitor: Visitor) -> Literal["open", "with_key", "closed"]:
        """Whether the visitor may make a room. The server's owner always may."""
        if visitor.outsider:
            return "closed"
        return "with_key" if self._hosting_hash else "open"

    def is_hosting_key(self, key: str) -> bool:
        return compare_digest(hash_token(plain_key(key)), self._hosting_hash)

    def is_owner(self, key: str) -> bool:
        return bool(key) and compare_digest(hash_token(key), self._owner_hash)

    def check_owner(self, key: str) -> None:
        if not self.is_owner(key):
            raise RefusedError("not_the_owner")

    def wanted_by(self, request: OpenUp) -> PublicAddress:
        self.check_owner(request.owner_key if self.personal else "")  # else its flags decide
        if request.way == self.public_address.way == "router" and self.public_address.url:
            return self.public_address
        if request.way == self.public_address.way == "funnel":  # which keeps trying by itself
            return self.public_address
        return PublicAddress(
            request.way, public_url(request.url) if request.way == "address" else ""
        )


def plain_key(typed: str) -> str:
    """Only its letters and digits, since a phone's keyboard changes case, spaces and dashes."""
    return normalise_code(normalize("NFKC", typed))


def _counted_as(text: str) -> str:
    """Nothing if it is no address."""
    try:
        address = ip_address(text.removeprefix("::ffff:"))
    except ValueError:
        return ""
    if isinstance(address, IPv6Address) and address.is_global:
        return str(ip_network((int(address), _HOME_NETWORK_BITS), strict=False))
    return str(address)


def _is_global(text: str) -> bool:
    try:
        return ip_address(text).is_global
    except ValueError:
        return False
