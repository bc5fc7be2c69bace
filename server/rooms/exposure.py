"""How far a server is open to the world, and whom it then treats as an outsider."""

from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address

from eightoff.server.core.seats import hash_token
from eightoff.shared.protocol.links import public_url
from eightoff.shared.protocol.messages import OPEN_UP, OpenUp, Reach
from eightoff.shared.protocol.refusals import RefusedError

AT_HOME = Reach()


class Exposure:
    """Who can reach the server.

    A server with an `owner_key` is personal: a window started it, for its own rooms.
    """

    def __init__(self, reach: Reach = AT_HOME, owner_key: str = "") -> None:
        self.reach, self.personal = reach, bool(owner_key)
        self._owner_hash = hash_token(owner_key)

    @property
    def offers(self) -> tuple[str, ...]:
        return (OPEN_UP,) * self.personal

    def is_outsider(self, address: str) -> bool:
        """Once it is open everyone is, since a tunnel's visitors seem to be this computer."""
        return self.personal and (self.reach.way != "home" or _is_global(address))

    def is_owner(self, key: str) -> bool:
        return self.personal and compare_digest(hash_token(key), self._owner_hash)

    def check_owner(self, key: str) -> None:
        if not self.is_owner(key):
            raise RefusedError("not_the_owner")

    def wanted_by(self, request: OpenUp) -> Reach:
        self.check_owner(request.owner_key)
        if request.way == self.reach.way == "router" and self.reach.url:
            return self.reach
        return Reach(request.way, public_url(request.url) if request.way == "address" else "")


def _is_global(address: str) -> bool:
    with suppress(ValueError):
        return ip_address(address.removeprefix("::ffff:")).is_global
    return False
