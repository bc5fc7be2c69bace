"""How rooms are announced on the local network, by multicast DNS."""

from contextlib import suppress
from math import inf

from zeroconf import (  # type: ignore[attr-defined]  # its __all__ leaves out the DNS classes
    BadTypeInNameException,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    InterfaceChoice,
    ServiceInfo,
    Zeroconf,
    current_time_millis,
)

from eightoff.shared.system.addresses import EVERYWHERE

SERVICE_TYPE = "_eightoff._tcp.local."
_QUERY, _PTR, _SRV, _INTERNET = 0, 12, 33, 1  # DNS's numbers
# A room is asked for eight times before it is given up, since Wi-Fi often loses multicast.
_OVERDUE_MS, _ASK_AGAIN_MS, _GONE_MS = 8_000, 2_000, 25_000


def open_zeroconf(bind: str) -> Zeroconf:
    """Confined to `bind` if that is one address. Raises `OSError` where multicast cannot work."""
    try:
        return Zeroconf(InterfaceChoice.All if bind in EVERYWHERE else [numeric(bind)])
    except (RuntimeError, ValueError) as error:
        raise OSError(str(error)) from None


def numeric(host: str) -> str:
    return "127.0.0.1" if host == "localhost" else host


class RollCall:
    """Knows which rooms still answer. Zeroconf's browser believes in one for 19 minutes."""

    def __init__(self, zeroconf: Zeroconf) -> None:
        self._zeroconf = zeroconf
        self._asked_at = -inf
        self._pause = 500

    def present(self) -> list[ServiceInfo]:
        """Call it a few times a second, since it also asks the network when that is due."""
        now, cache = current_time_millis(), self._zeroconf.cache
        rooms, overdue = [], False
        for pointer in cache.get_all_by_details(SERVICE_TYPE, _PTR, _INTERNET):
            assert isinstance(pointer, DNSPointer)
            answers = cache.get_all_by_details(pointer.alias, _SRV, _INTERNET)
            silence = min((now - answer.created for answer in answers), default=inf)
            if silence < _GONE_MS:
                # All hear each answer, so in a full hall one player's question serves the rest.
                overdue |= silence > _OVERDUE_MS
                with suppress(BadTypeInNameException):
                    info = ServiceInfo(SERVICE_TYPE, pointer.alias)
                    if info.load_from_cache(self._zeroconf, now):
                        rooms.append(info)
        if now - self._asked_at >= (_ASK_AGAIN_MS if overdue else self._pause):
            question = DNSOutgoing(_QUERY)
            question.add_question(DNSQuestion(SERVICE_TYPE, _PTR, _INTERNET))
            self._zeroconf.send(question)
            self._asked_at, self._pause = now, min(2 * self._pause, _GONE_MS)
        return rooms
