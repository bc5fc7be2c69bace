"""The links to a club, and the secret keys in them."""

from collections.abc import Callable

from eightoff.server.club.people.devices import Devices
from eightoff.server.core.records import ClubRecord
from eightoff.shared.club.ledger import Member
from eightoff.shared.protocol import links
from eightoff.shared.protocol.codes import CODE_LENGTH, new_code

KEY_LENGTH = 4 * CODE_LENGTH  # some 66 bits


class ClubLinks:
    """Each link is a path. The club gets its id with the first, and keeps it when they change."""

    def __init__(
        self,
        record: ClubRecord,
        devices: Devices,
        randbelow: Callable[[int], int],
        on_change: Callable[[], object],
    ) -> None:
        self.club_id, self.secret = record.id, record.secret
        self.organiser_key = record.organiser_key
        self._devices, self._randbelow, self._on_change = devices, randbelow, on_change

    @property
    def seasons(self) -> str:
        return links.club_seasons(self.secret)

    @property
    def home(self) -> str:
        return links.club_home(self.secret)

    @property
    def organiser(self) -> str:
        return links.club_organiser(self.organiser_key)

    def of_member(self, member: Member) -> str:
        """Makes a browser known as this member."""
        return links.club_member(self._devices.key_of(member.id, self._new_key))

    def make(self) -> None:
        """Unless it has them. A server whose own club is never opened has no such pages."""
        if not self.secret:
            self.renew_members()
        if not self.organiser_key:
            self.renew_organisers()

    def renew_members(self) -> None:
        self.club_id = self.club_id or new_code(self._randbelow) + new_code(self._randbelow)
        self.secret = self._new_key()
        self._on_change()

    def renew_organisers(self) -> None:
        self.organiser_key = self._new_key()
        self._on_change()

    def _new_key(self) -> str:
        parts = (new_code(self._randbelow) for _ in range(KEY_LENGTH // CODE_LENGTH))
        return "".join(parts).lower()
