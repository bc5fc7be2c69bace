"""Keeps a Tailscale funnel leading to this server, through whatever the host must do first."""

import logging
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from eightoff.server.runtime.transport.funnel import probe, tailscale
from eightoff.server.runtime.transport.funnel.tailscale import FunnelCommand, Node, NoFunnelError
from eightoff.shared.protocol.funnel_advice import advice_on
from eightoff.shared.protocol.links import public_url
from eightoff.shared.protocol.messages import PublicAddress
from eightoff.shared.system.folders import APPROVAL_FILE

NAME_SECONDS = 600  # that Tailscale may take to make a name known
START_SECONDS = 60
_FIRST_PAUSE, _LONGEST_PAUSE, _PAUSE_WHEN_OPEN = 0.5, 8, 30
_SECONDS_A_RESOLVER = 30

log = logging.getLogger(__name__)


class Funnel:
    """Works in a thread of its own, and says how far it is in `public_address`.

    It never gives up, so the host mends what is wrong and has nothing to press afterwards.
    """

    def __init__(self, target: str, folder: Path, last_port: int | None = None) -> None:
        self.public_address = PublicAddress("funnel")
        self._target, self._folder, self._last_port = target, folder, last_port
        self._closed = threading.Event()
        self._command: FunnelCommand | None = None
        self._started_at = 0.0
        self._command_has_served = False
        self._silent_since: float | None = None
        self._last_news = ""
        threading.Thread(target=self._run, name="funnel", daemon=True).start()

    def close(self) -> None:
        """Returns at once."""
        self._closed.set()
        if command := self._command:  # since the thread may be held up in a request
            command.end()

    def _run(self) -> None:
        pause = _FIRST_PAUSE
        while not self._closed.is_set():
            before = self.public_address
            try:
                self._look()
            except NoFunnelError as error:
                self._report(error)
            except Exception as error:  # the host must hear of it, and not wait for ever
                self._report(NoFunnelError("failed", repr(error)))
            unchanged = self.public_address == before
            pause = min(2 * pause, _LONGEST_PAUSE) if unchanged else _FIRST_PAUSE
            if (command := self._command) and not self._closed.is_set():
                command.news.wait(_PAUSE_WHEN_OPEN if self.public_address.url else pause)
                command.news.clear()
            else:
                self._closed.wait(pause)
        self._end_command()  # which may have begun just as we were closed

    def _report(self, error: NoFunnelError) -> None:
        if error.problem not in ("waiting", "no_answer"):
            self._silent_since = None
        advice = advice_on(error.problem, sys.platform)
        sentences = (phrase.text for phrase in (advice.heading, *advice.steps))
        self._log(" ".join(filter(None, (*sentences, advice.command, error.detail))))
        self.public_address = PublicAddress("funnel", problem=error.problem)

    def _log(self, news: str) -> None:
        if news != self._last_news and not self._closed.is_set():
            log.info(news)
        self._last_news = news

    def _look(self) -> None:
        program = tailscale.find_program()
        node, served = tailscale.connected_node(program), tailscale.served(program)
        # One that is there already is used as it is, also if the host has set it up by hand.
        if port := served.funnel_port(node.name, self._target):
            self._command_has_served = True
            self._check(node, port)
            return
        if self.public_address.url:
            self.public_address = PublicAddress("funnel")
        if self._command_has_served:  # Tailscale has restarted, or the computer has a new name
            self._end_command()
        if command := self._command:
            self._follow(command)
        elif not served.has_foreground_funnel(self._target):  # ours, which has yet to free its port
            self._start(program, served.free_ports())

    def _start(self, program: str, free_ports: list[int]) -> None:
        if not free_ports:
            raise NoFunnelError("ports_taken")
        port = next((port for port in free_ports if port == self._last_port), free_ports[0])
        self._started_at, self._command_has_served = time.monotonic(), False
        self._command = FunnelCommand(program, port, self._target)

    def _follow(self, command: FunnelCommand) -> None:
        """One that has made no funnel yet."""
        ended = command.ended  # first, so that all that it has said is in by then
        link = command.approval_link
        stuck = not link and time.monotonic() > self._started_at + START_SECONDS
        if ended or stuck:
            self._end_command()
        if ended and command.was_denied and sys.platform == "linux":
            raise NoFunnelError("needs_operator")
        if link and not command.approved:
            with suppress(OSError):  # a file, since all in the room hear what the window is told
                (self._folder / APPROVAL_FILE).write_text(link)
            raise NoFunnelError("needs_approval", link)
        if ended or stuck:
            raise NoFunnelError("failed", command.said)

    def _check(self, node: Node, port: int) -> None:
        url, self._last_port = public_url(f"https://{node.name}:{port}"), port
        if url == self.public_address.url:
            return
        if self._silent_since is None:
            self._silent_since = time.monotonic()
            if self.public_address.problem:  # which has been mended, while this can take a minute
                self.public_address = PublicAddress("funnel")
        # First, since this fetches the certificate, and meanwhile the name may become known.
        answers_at_home = probe.leads_here(node.name, port, node.addresses or ())
        waited = time.monotonic() - self._silent_since
        resolvers = probe.resolvers()
        # A resolver remembers for minutes that a name was unknown, so the other is saved for later.
        if waited // _SECONDS_A_RESOLVER % 2:
            resolvers.reverse()
        relays = probe.public_addresses(node.name, resolvers)
        if relays is None and answers_at_home and node.online:
            self.public_address = PublicAddress("funnel", url, problem="unchecked")
            self._log(f"{url} answers on this computer, but could not be tried from outside.")
        elif probe.leads_here(node.name, port, relays or ()):
            self.public_address = PublicAddress("funnel", url)
            self._log(f"{url} answers from the internet.")
        else:
            raise NoFunnelError("waiting" if waited < NAME_SECONDS else "no_answer")
        self._silent_since = None

    def _end_command(self) -> None:
        command, self._command = self._command, None
        if command:
            command.end()
