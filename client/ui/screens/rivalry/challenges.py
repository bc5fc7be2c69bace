"""The challenges that the player has sent, put off or answered, and the friends' answers."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.storage.challenges import Challenges, ListedChallenge
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, GAP, SMALL, STRONG
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.rivalry.sending import SendPage
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import MessageDialog
from eightoff.client.ui.toolkit.file_chooser import OpenFile
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, exact_time, say, tr
from eightoff.client.ui.words.race_text import dotted
from eightoff.shared.errors import InputError
from eightoff.shared.formats.challenges import parse_challenge
from eightoff.shared.formats.racefiles import SUFFIX

_ROW = 56


def open_challenge(shell: Shell, go: Navigation, text: str) -> None:
    """Or an answer; or says why the text is neither."""
    try:
        challenge = parse_challenge(text)
    except InputError as error:
        MessageDialog(shell, tr("A challenge"), say(error)).open()
    else:
        go.challenged(challenge)


class ChallengeList:
    """Each with what can be done next, and a way to remove it."""

    def __init__(self, shell: Shell, go: Navigation, challenges: Challenges) -> None:
        self._shell, self._go, self._challenges = shell, go, challenges
        self._scroll = Scroll()
        self.read()

    def read(self) -> None:
        self.listed = self._challenges.listed()

    def build(self, box: Box, footer: Cutter) -> Iterator[Widget]:
        yield Panel(box, "well", 9)
        if not self.listed:
            text = tr(
                "Win a game without help and choose Share the result, and a friend can try to "
                "beat your time. "
                "The challenges that you send and get are kept here."
            )
            yield Paragraph(box.centred(560, 120), text, BODY, "muted", "centre", middle=True)
        rows = Cutter(box.inset(6))
        for index in (yield from self._scroll.over(rows.rest, "list", len(self.listed), _ROW)):
            yield from self._row(Cutter(rows.top(_ROW).inset(14, 4), GAP), index)
        yield Button(footer.left(260), "paste", tr("Paste a challenge"), self.paste, "copy")
        yield Button(footer.left(200), "file", tr("Open a file"), self._choose_file, "folder")

    def _row(self, parts: Cutter, index: int) -> Iterator[Widget]:
        listing = self.listed[index]
        remove, first, second = (parts.right(width).inset(0, 5) for width in (110, 160, 160))
        when = current_language().date_and_time(listing.date.isoformat(timespec="seconds"))
        to_beat = tr("Time to beat: {time}", time=exact_time(listing.time_ms))
        yield Label(parts.top(25, 0), _title(listing), STRONG)
        yield Label(parts.rest, dotted(when, to_beat), SMALL, "muted")
        show = partial(open_challenge, self._shell, self._go, listing.code)
        send = partial(self._send, listing)
        if listing.state == "waiting":
            yield Button(first, f"play {index}", tr("Play"), show, "play", "primary")
        elif listing.state == "sent":
            yield Button(first, f"send {index}", tr("Send again"), send)
        else:
            if listing.state == "answered":
                yield Button(second, f"send {index}", tr("Send again"), send)
            yield Button(first, f"see {index}", tr("See the result"), show)
        unlist = partial(self._remove, listing)
        yield Button(remove, f"remove {index}", tr("Remove"), unlist, kind="quiet")

    def paste(self) -> None:
        open_challenge(self._shell, self._go, clipboard.paste())

    def _choose_file(self) -> None:
        OpenFile(self._shell, tr("Open a challenge"), self._go.open_file, f"*{SUFFIX}").open()

    def _send(self, listing: ListedChallenge) -> None:
        SendPage(self._shell, parse_challenge(listing.code)).open()

    def _remove(self, listing: ListedChallenge) -> None:
        self._challenges.unlist(listing.key)
        self.read()


def _title(listing: ListedChallenge) -> str:
    return {
        "sent": tr("Your challenge"),
        "waiting": tr("Challenge from {name}", name=listing.name),
        "answered": tr("Your answer to {name}", name=listing.name),
        "reply": tr("Answer from {name}", name=listing.name),
    }[listing.state]
