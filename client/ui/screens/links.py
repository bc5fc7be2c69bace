"""Passing a link on, as a QR code, to the clipboard or to a browser."""

import webbrowser
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import urlsplit

from eightoff.client.network.dialling import is_local
from eightoff.client.network.invites import Invite
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, PAD, SMALL, STRONG
from eightoff.client.ui.parts.qr_code import QrCode
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog, Option
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, tr


def copy_link(shell: Shell, invite: Invite) -> None:
    clipboard.copy(invite.link)
    shell.toast(tr("The link is copied. Paste it in a message to your friends."))


def copy_results(shell: Shell, lines: Iterable[str]) -> None:
    clipboard.copy("\n".join(lines))
    shell.toast(tr("The result is copied. Paste it in a message."))


def laptop_warning(url: str, *, here: bool) -> str:
    """For a link to a club that a window's own server keeps."""
    text = tr("The link works only while Eight Off is open on the organiser's computer.")
    if here:
        text = tr("The link works only while Eight Off is open on this computer.")
    if is_local(urlsplit(url).hostname or ""):
        text += " " + tr("Whoever opens it must be on the same network.")
    return text


class LinkPage(Dialog):
    """One of a club's links, to scan or to copy."""

    first_focus = "copy"

    def __init__(
        self, shell: Shell, heading: str, about: str, url: Callable[[], str], warning: str
    ) -> None:
        """`url` may give none at first, and another when the link has been renewed."""
        super().__init__(shell)
        self._heading, self._about, self._url, self._warning = heading, about, url, warning
        self.renewal: Option | None = None
        self._first_url = ""

    def update(self) -> None:
        self._first_url = self._first_url or self._url()

    @property
    def footnote(self) -> str:
        return ""

    def build(self, area: Box) -> Iterator[Widget]:
        rows, url = (yield from self.frame(area, self._heading, 780, 376)), self._url()
        buttons, parts = Cutter(rows.bottom(CONTROL), GAP), Cutter(rows.rest, PAD)
        code = parts.left(260).centred(260, 260)
        if url:
            yield QrCode(code, url)
        yield Label(parts.bottom(28, 0), self.footnote, SMALL, "muted")
        if self._first_url and url not in ("", self._first_url):
            text = tr("This is the new link. The old one no longer works.")
            yield Label(parts.top(26, 0), text, STRONG, "good")
        height = self.shell.painter.height_of(self._about, BODY, parts.rest.w)
        yield Paragraph(parts.top(height + 12, 4).inset(0, 6), self._about)
        yield Paragraph(parts.bottom(2 * SMALL.line + 6, 0), url, SMALL, "muted")
        yield Paragraph(parts.rest, self._warning, BODY, "accent")
        yield Button(buttons.right(130), "close", tr("Close"), self.back)
        yield Button(
            buttons.left(260),
            "copy",
            tr("Copy link"),
            self._copy,
            "copy",
            "primary",
            enabled=bool(url),
        )
        if self.renewal:
            name, text, icon, action = self.renewal
            yield Button(buttons.rest, name, text, action, icon)

    def _copy(self) -> None:
        clipboard.copy(self._url())
        copied = tr("The link is copied.")
        self.shell.toast(f"{copied} {self._warning}".strip())


def open_in_browser(shell: Shell, url: str) -> None:
    """One of our own pages, in the window's language."""
    open_website(shell, f"{url}?lang={current_language().code}")


def open_website(shell: Shell, url: str) -> None:
    if not webbrowser.open(url):
        clipboard.copy(url)
        shell.toast(tr("No browser could be opened. The link is copied, to paste in one."))
