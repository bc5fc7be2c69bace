"""Starting a server, and bots, as processes that outlive the window that asked for them."""

import os
import re
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import msgspec
from msgspec import Struct

from eightoff.client.bots.pacing import Level
from eightoff.client.network.invites import Invite, parse_invite
from eightoff.shared.errors import EightOffError
from eightoff.shared.system.addresses import EVERYWHERE
from eightoff.shared.system.folders import (
    ADDRESS_FILE,
    APPROVAL_FILE,
    PUBLIC_FILE,
    TUNNEL_FILE,
    note_in,
    old_server_folder,
    server_folder,
)
from eightoff.shared.text import excerpt

# Long enough for the window to connect; after that, the server lives as long as its rooms.
_IDLE_SECONDS = 10
_LOG_BYTES = 1 << 20


class LocalServer(NamedTuple):
    """The server that runs on this computer."""

    addresses: list[Invite]  # the likeliest first
    public_url: str = ""  # that a tunnel gives it
    confined: bool = False  # a command has started it, on an address other than loopback

    @property
    def pages_url(self) -> str:
        """As others reach it."""
        return self.public_url or self.addresses[0].server_url

    @property
    def nearby(self) -> Invite:
        """For this computer: loopback if the server listens there, as it outlasts the Wi-Fi."""
        everywhere = os.environ.get("EIGHTOFF_BIND", "") in EVERYWHERE and not self.confined
        return self.addresses[0]._replace(host="127.0.0.1") if everywhere else self.addresses[0]


class LocalClub(Struct, frozen=True):
    """A club that is kept on this computer."""

    name: str  # none until its organiser gives it one
    link: str  # this and the next are paths
    organiser_link: str
    own: bool  # the server's own, which the owner's key opens
    id: str = ""


class _LocalClubs(Struct):
    clubs: list[LocalClub]


def ensure_server() -> LocalServer:
    """This computer's server, with any rooms that it had. It is started unless it is running."""
    try:
        return LocalServer(spawn_server(server_folder(), "--announce", "--personal")[1])
    except EightOffError:
        # Being refused the folder is the sign that another is at work in it.
        addresses, public_url = _addresses_in(_note_in(ADDRESS_FILE)), _note_in(PUBLIC_FILE)
        for confined in (False, True):
            with suppress(OSError, IndexError):
                server = LocalServer(addresses, public_url, confined)
                socket.create_connection((server.nearby.host, server.nearby.port), 1).close()
                return server
        raise


def local_clubs() -> list[LocalClub]:
    """The own club first. It takes a moment, and starts no server."""
    if not server_stamp():
        return []
    return msgspec.json.decode(_on_data(server_folder(), "club", "--json"), type=_LocalClubs).clubs


def server_stamp() -> str:
    """Changes whenever this computer's server stores anything. None if it never has."""
    stamps = []
    for folder in (server_folder(), old_server_folder()):
        for name in ("server.sqlite3", "server.sqlite3-wal"):
            with suppress(OSError):
                status = (folder / name).stat()
                if status.st_size:  # reading may leave an empty log
                    stamps.append(f"{status.st_mtime_ns} {status.st_size}")
    return " ".join(stamps)


def owner_key() -> str:
    """Of this computer's server, as it runs now."""
    return _note_in(ADDRESS_FILE).rpartition("\n")[2]


def tunnel_target() -> str:
    """Where a tunnel is to lead, to reach this computer's server."""
    return _note_in(TUNNEL_FILE)


def approval_link() -> str:
    """Tailscale's page, on which the host allows this computer's server a funnel."""
    return _note_in(APPROVAL_FILE)


def _note_in(file: str) -> str:
    return note_in(server_folder(), file)


def back_up(club_id: str, file: Path) -> None:
    _on_data(server_folder(), "backup", f"--club={club_id}", str(file.absolute()))


def restore(file: Path) -> LocalClub:
    """Each club in it is added, or takes the place of its earlier self. Gives the first."""
    first = restore_to(server_folder(), file)[0]
    return next(club for club in local_clubs() if club.id == first)


def restore_to(folder: Path, file: Path) -> list[str]:
    """Gives the ids of the clubs in the file."""
    printed = _on_data(folder, "restore", "--clubs", "--json", str(file.absolute()))
    return msgspec.json.decode(printed, type=dict[str, list[str]])["clubs"]


def _on_data(folder: Path, *arguments: str) -> bytes:
    command = [*_command("eightoff-server"), f"--data={folder.absolute()}", *arguments]
    process = _spawn(command, subprocess.PIPE, subprocess.PIPE)
    printed, last_words = process.communicate()
    if process.returncode:
        cause = _cause_in(last_words.decode(errors="replace"))
        raise EightOffError("That did not work. {cause}", cause=cause)
    return printed


def _cause_in(errors: str) -> str:
    return excerpt(errors.strip().rpartition("\n")[2].removeprefix("eightoff-server: "), 300)


def spawn_server(folder: Path, *flags: str) -> tuple[subprocess.Popen[bytes], list[Invite]]:
    """Returns once it is listening, with its addresses."""
    flags = (f"--data={folder.absolute()}", f"--exit-when-idle={_IDLE_SECONDS}", *flags)
    path = folder / "server.log"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        too_long = path.exists() and path.stat().st_size > _LOG_BYTES
        with path.open("wb" if too_long else "ab") as log:
            process = _spawn([*_command("eightoff-server"), *flags], subprocess.PIPE, log)
        assert process.stdout is not None
        with process.stdout:
            if addresses := _addresses_in(process.stdout.readline().decode(errors="replace")):
                return process, addresses
        process.wait()
        cause = _cause_in(path.read_text("utf-8", "replace"))
    except OSError as error:
        cause = f"{folder}: {error.strerror}"
    raise EightOffError("The server did not start. {cause}", cause=cause)


def _addresses_in(line: str) -> list[Invite]:
    return [parse_invite(url) for url in re.findall(r"wss?://\S+", line)]


def start_bots(invite: Invite, count: int, level: Level) -> None:
    """The bots stay until they are removed, or the last person has left the room."""
    flags = ["--count", str(count), "--level", level]
    _spawn(
        [*_command("eightoff"), "bot", str(invite), *flags], subprocess.DEVNULL, subprocess.DEVNULL
    )


def _command(name: str) -> list[str]:
    """One of our own two. A download has them as programs, side by side."""
    if getattr(sys, "frozen", False):
        program = f"{name}.exe" if sys.platform == "win32" else name
        return [str(Path(sys.executable).with_name(program))]
    return [
        sys.executable,
        "-P",
        "-m",
        "eightoff.client" if name == "eightoff" else "eightoff.server",
    ]


def _spawn(command: Sequence[str], out: int, errors: int | IO[bytes]) -> subprocess.Popen[bytes]:
    # Apart from our terminal, so that neither Ctrl-C nor closing it ends the others' race.
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=out,
        stderr=errors,
        cwd=Path(sys.executable).anchor,  # Windows locks the folder that a process is in
        start_new_session=True,
        creationflags=detached,
    )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie
    return process
