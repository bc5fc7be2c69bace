"""Fetching the backup of a club on a server elsewhere, and sending one there. Each blocks."""

import asyncio
import zlib
from datetime import datetime
from pathlib import Path

from eightoff.client.network.connection import stay_connected
from eightoff.client.network.invites import Invite
from eightoff.client.play.conversation import Conversation
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol import club_messages as messages
from eightoff.shared.protocol.backups import LARGEST_BACKUP, unpacked_backup
from eightoff.shared.protocol.messages import Goodbye, Refused, Report
from eightoff.shared.system.files import read_bytes, write_file
from eightoff.shared.system.folders import data_folder


class _BackupTransfer(Conversation):
    """Fetches the club as it is, and then sends any `replacement`."""

    def __init__(self, key: str, keep_as: Path, replacement: bytes | None = None) -> None:
        super().__init__()
        self._key, self._keep_as, self._replacement = key, keep_as, replacement
        self._part_bytes = 1

    def run(self, server: Invite) -> None:
        asyncio.run(stay_connected(server._replace(code=""), self, lambda change: change()))
        if self.ending:
            raise self.ending

    def closed(self) -> None:
        if self.status == "online":
            self.end(EightOffError("The connection was lost. Try again."))
        super().closed()

    def _first_message(self) -> messages.OpenClub:
        return messages.OpenClub(self._key)

    def _take(self, report: Report, now: float) -> None:
        match report:
            case messages.ClubView() if self.status == "connecting":
                self.status = "online"
                offer = self._replacement and messages.OfferBackup(len(self._replacement))
                self.request(offer or messages.AskBackup())
            case messages.ReadyForBackup(part_bytes):
                self._part_bytes = max(part_bytes, 1)
                self.request(messages.AskBackup())
            case messages.Backup(data):
                self._keep(data)
            case messages.BackupRestored():
                self.end(None)
            case Refused() | Goodbye() if self.status == "online":
                self.end(self.refusals.pop())

    def _keep(self, data: bytes) -> None:
        try:
            write_file(self._keep_as, unpacked_backup(data), private=True)
        except EightOffError as error:
            self.end(error)
            return
        if self._replacement is None:
            self.end(None)
            return
        for start in range(0, len(self._replacement), self._part_bytes):
            self.request(messages.BackupPart(self._replacement[start : start + self._part_bytes]))


def save(server: Invite, key: str, file: Path) -> None:
    _BackupTransfer(key, file).run(server)


def restore(server: Invite, key: str, file: Path) -> Path:
    """Gives the file on this computer in which the club that was there is kept."""
    replacement = zlib.compress(read_bytes(file, LARGEST_BACKUP))
    kept = data_folder() / "before-restore" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    _BackupTransfer(key, kept, replacement).run(server)
    return kept
