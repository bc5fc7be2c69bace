"""How rooms are announced on the local network, by multicast DNS."""

from zeroconf import (
    InterfaceChoice,
    Zeroconf,
)

from eightoff.shared.system.addresses import EVERYWHERE

SERVICE_TYPE = "_eightoff._tcp.local."
TTL_SECONDS = 10  # for how long what a server says of a room is believed


def open_zeroconf(bind: str) -> Zeroconf:
    """Confined to `bind` if that is one address. Raises `OSError` where multicast cannot work."""
    try:
        return Zeroconf(InterfaceChoice.All if bind in EVERYWHERE else [numeric(bind)])
    except (RuntimeError, ValueError) as error:
        raise OSError(str(error)) from None


def numeric(host: str) -> str:
    return "127.0.0.1" if host == "localhost" else host
