"""Tailscale's own command: where it is, what it says, and running its funnel. All of it blocks."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from typing import TypeVar

import msgspec
from msgspec import Struct, field

from eightoff.server.runtime.transport.funnel.tether import NO_CONSOLE, TetheredProcess

T = TypeVar("T")

FUNNEL_PORTS = (443, 8443, 10000)  # Tailscale allows no others
_PATIENCE_SECONDS = 20
_APPROVAL_LINK = re.compile(r"https://([a-z0-9-]+\.)*tailscale\.com/[\w/?=&%.-]*", re.ASCII)


class NoFunnelError(Exception):
    """With the `problem` of a `PublicAddress`, and for the log what Tailscale said."""

    def __init__(self, problem: str, detail: str = "") -> None:
        super().__init__(problem)
        self.problem, self.detail = problem, " ".join(detail.split())


class Node(Struct, rename="pascal"):
    """This computer, as Tailscale knows it."""

    dns_name: str = field(name="DNSName", default="")
    addresses: list[str] | None = field(name="TailscaleIPs", default=None)
    online: bool = False

    @property
    def name(self) -> str:
        return self.dns_name.removesuffix(".")


class _Status(Struct, rename="pascal"):
    backend_state: str
    node: Node | None = field(name="Self", default=None)


class _Handler(Struct, rename="pascal"):
    proxy: str = ""


class _Site(Struct, rename="pascal"):
    handlers: dict[str, _Handler] | None = None  # by path


class Served(Struct, rename="pascal"):
    """All that Tailscale serves from this computer, whoever asked for it."""

    ports: dict[int, object] = field(name="TCP", default_factory=dict)
    web: dict[str, _Site] = {}  # by "name:port", as is the next
    allow_funnel: dict[str, bool] = {}
    foreground: dict[str, "Served"] = {}  # each lasts as long as the command that asked for it

    def free_ports(self) -> list[int]:
        taken = {port for part in (self, *self.foreground.values()) for port in part.ports}
        return [port for port in FUNNEL_PORTS if port not in taken]

    def funnels_to(self, target: str) -> Iterator[str]:
        """Each "name:port" at which the world is let through to it."""
        for address, site in self.web.items():
            front = (site.handlers or {}).get("/", _Handler())
            if front.proxy == target and self.allow_funnel.get(address):
                yield address
        for part in self.foreground.values():
            yield from part.funnels_to(target)

    def funnel_port(self, name: str, target: str) -> int | None:
        funnels = set(self.funnels_to(target))
        return next((port for port in FUNNEL_PORTS if f"{name}:{port}" in funnels), None)

    def has_foreground_funnel(self, target: str) -> bool:
        return any(any(part.funnels_to(target)) for part in self.foreground.values())


class FunnelCommand:
    """`tailscale funnel` in the foreground, whose funnel Tailscale takes down when it ends.

    One that is made with `--bg` would stay through a crash, and even a restart of the computer.
    """

    def __init__(self, program: str, port: int, target: str) -> None:
        try:
            command = [program, "funnel", f"--https={port}", target]
            self._process = TetheredProcess(command, _environment())
        except OSError as error:
            raise NoFunnelError("failed", str(error)) from None
        self.end = self._process.end
        self.ended = False
        self.news = threading.Event()  # it has said something, or ended
        self._lines: list[str] = []
        threading.Thread(target=self._listen, name="tailscale", daemon=True).start()

    @property
    def said(self) -> str:
        return "\n".join(self._lines)

    @property
    def approval_link(self) -> str:
        """Of the page on which the account's owner allows funnels, if it has asked for that."""
        return next(filter(_APPROVAL_LINK.fullmatch, self._lines), "")

    @property
    def approved(self) -> bool:
        return "Success." in self._lines

    @property
    def was_denied(self) -> bool:
        return "Access denied" in self.said

    def _listen(self) -> None:
        with self._process.output as output:
            for line in output:
                self._lines.append(line.strip())
                self.news.set()
        self.end()
        self._process.wait()
        self.ended = True
        self.news.set()


def find_program() -> str:
    """A program that was started before Tailscale was installed has an old PATH."""
    chosen = os.environ.get("EIGHTOFF_TAILSCALE")
    for place in [chosen] if chosen else ["tailscale", *usual_places(sys.platform)]:
        if program := shutil.which(place):
            return program
    raise NoFunnelError("missing")


def usual_places(platform: str) -> list[str]:
    if platform == "win32":
        programs = os.environ.get("PROGRAMW6432", r"C:\Program Files")
        return [rf"{programs}\Tailscale\tailscale.exe"]
    if platform == "darwin":
        app = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"
        return [app, "/opt/homebrew/bin/tailscale", "/usr/local/bin/tailscale"]
    return ["/usr/bin/tailscale", "/usr/local/bin/tailscale", "/snap/bin/tailscale"]


def connected_node(program: str) -> Node:
    status = _ask(program, ["status", "--json", "--peers=false"], _Status, if_refused="off")
    if status.backend_state == "NeedsLogin":
        raise NoFunnelError("logged_out")
    if status.backend_state == "NeedsMachineAuth":
        raise NoFunnelError("failed", "The account's owner has yet to approve this computer.")
    if status.backend_state != "Running" or status.node is None:
        raise NoFunnelError("off")
    if not status.node.name:
        raise NoFunnelError("failed", "This computer has no name. Turn on MagicDNS.")
    return status.node


def served(program: str) -> Served:
    return _ask(program, ["serve", "status", "--json"], Served, if_refused="failed")


def _ask(program: str, arguments: list[str], kind: type[T], *, if_refused: str) -> T:
    try:
        answer = subprocess.run(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=_environment(),
            timeout=_PATIENCE_SECONDS,
            creationflags=NO_CONSOLE,
        )
        if answer.returncode:
            raise NoFunnelError(if_refused, answer.stderr.decode(errors="replace"))
        # It says null where nothing has ever been set up.
        return msgspec.convert(msgspec.json.decode(answer.stdout) or {}, kind, str_keys=True)
    except subprocess.TimeoutExpired as error:
        raise NoFunnelError(if_refused, str(error)) from None
    except (OSError, msgspec.DecodeError) as error:
        raise NoFunnelError("failed", str(error)) from None


def _environment() -> dict[str, str]:
    # On a Mac the command is also the app, and would open its window.
    return os.environ | {"TAILSCALE_BE_CLI": "1"}
