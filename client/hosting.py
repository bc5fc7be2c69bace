"""Starting a server, and bots, as processes that outlive the window that asked for them."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from typing import IO, NamedTuple

from eightoff.client.invites import Invite, parse_invite
from eightoff.shared.errors import EightOffError
from eightoff.shared.text import excerpt

# Long enough for the window to connect; after that, the server lives as long as its rooms.
_IDLE_SECONDS = 10


class LocalServer(NamedTuple):
    process: subprocess.Popen[bytes]
    addresses: list[Invite]  # the likeliest first

    @property
    def nearby(self) -> Invite:
        """For this computer: loopback if the server listens there, as it outlasts the Wi-Fi."""
        everywhere = os.environ.get("EIGHTOFF_BIND", "") in ("", "0.0.0.0")
        return self.addresses[0]._replace(host="127.0.0.1") if everywhere else self.addresses[0]


def start_server(*arguments: str) -> LocalServer:
    """Returns once the server is listening."""
    with tempfile.TemporaryFile() as errors:
        command = ["eightoff.server", "--exit-when-idle", str(_IDLE_SECONDS), *arguments]
        process = _spawn(command, subprocess.PIPE, errors)
        assert process.stdout is not None
        with process.stdout:
            urls = re.findall(r"wss?://\S+", process.stdout.readline().decode(errors="replace"))
        if not urls:
            process.wait()
            errors.seek(0)
            last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            cause = excerpt(last_words.removeprefix("eightoff-server: "), 200)
            raise EightOffError("The server did not start. {cause}", cause=cause)
    return LocalServer(process, [parse_invite(url) for url in urls])


def start_bots(invite: Invite, count: int, pace: float) -> None:
    """The bots stay until they are removed, or the last person has left the room."""
    command = ["eightoff.client", "bot", invite.url, "--count", str(count), "--pace", str(pace)]
    _spawn(command, subprocess.DEVNULL, subprocess.DEVNULL)


def _spawn(module: Sequence[str], out: int, errors: int | IO[bytes]) -> subprocess.Popen[bytes]:
    # Apart from our terminal, so that neither Ctrl-C nor closing it ends the others' race.
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", *module],
        stdin=subprocess.DEVNULL,
        stdout=out,
        stderr=errors,
        start_new_session=True,
        creationflags=detached,
    )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie
    return process
