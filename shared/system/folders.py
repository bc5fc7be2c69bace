"""Where a user's data is kept."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

# In a server's folder: the line that it printed, whether a window started it, and the owner's key.
ADDRESS_FILE, OF_A_WINDOW = "address.txt", "Started by a window"
TUNNEL_FILE = "tunnel.txt"  # of a personal server: the address that a tunnel is to lead to
PUBLIC_FILE = "public.txt"  # and the address that the tunnel gives it, while there is one
APPROVAL_FILE = "approval.txt"  # the page on which Tailscale last asked for its owner's yes
LOCK_FILE = "lock"  # which a server holds for as long as it runs


def data_folder() -> Path:
    if chosen := os.environ.get("EIGHTOFF_HOME"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("eightoff", appauthor=False)


def server_folder() -> Path:
    """Of the server that the window starts, and of the command's unless it is given another."""
    return data_folder() / "server"


def old_server_folder() -> Path:
    """Which the window's server had to itself until 0.2.0, and which the next start takes in."""
    return data_folder() / "hosted"


def note_in(folder: Path, file: str) -> str:
    """What the server in that folder has last left there."""
    with suppress(OSError, UnicodeError):
        return (folder / file).read_text()
    return ""


def documents_folder() -> Path:
    """Where to put files that the user asked for."""
    return data_folder() if os.environ.get("EIGHTOFF_HOME") else platformdirs.user_documents_path()
