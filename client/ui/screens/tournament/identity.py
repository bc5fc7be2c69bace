"""Who is who, as the organiser is asked and shown it: at the desk, and under Your club."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, PAD, SMALL
from eightoff.client.ui.parts.qr_code import QrCode
from eightoff.client.ui.screens.room.club_link import ClubLink
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Confirm, Dialog, Option
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, tr, trn
from eightoff.shared.protocol.club_messages import (
    Answer,
    AskOwnLink,
    ForgetDevices,
    MemberView,
    QuestionView,
)


def question_text(question: QuestionView) -> str:
    return tr("Is {name} the same as {other}?", name=question.name, other=question.other_name)


def question_detail(question: QuestionView, club: ClubLink) -> str:
    dates = [one.date for one in club.view.evenings if one.number in question.evenings]
    facts = {"date": current_language().date_and_time(dates[0]), "other": question.other_name}
    if not question.counted:
        return tr("Entered on {date}. The names are alike.", **facts)
    return trn(
        "Counted as {other} on {date}.",
        "Counted as {other} {count} times, last on {date}.",
        len(dates),
        **facts,
    )


def answers_to(question: QuestionView, club: ClubLink) -> tuple[Option, Option]:
    """Yes, and no."""
    yes, no = (Answer(question.member, question.other, same) for same in (True, False))
    which = f"{question.member} {question.other}"  # or a double click would answer the next too
    return (
        (f"same {which}", tr("The same person"), "check", partial(club.ask, yes)),
        (f"another {which}", tr("Another person"), "people", partial(club.ask, no)),
    )


class OwnLinkPage(Dialog):
    """A member's own link as a QR code, and the devices that the club knows as theirs."""

    first_focus = "close"

    def __init__(self, shell: Shell, club: ClubLink, member: MemberView, server_url: str) -> None:
        super().__init__(shell)
        self._club, self._member, self._server_url = club, member, server_url

    def open(self) -> None:
        self._club.session.own_link = None
        if self._club.ask(AskOwnLink(self._member.id)):
            super().open()

    def build(self, area: Box) -> Iterator[Widget]:
        session, name = self._club.session, self._member.name
        rows = yield from self.frame(area, name, 700, 320)
        buttons, parts = Cutter(rows.bottom(CONTROL), GAP), Cutter(rows.rest, PAD)
        code, own = parts.left(250).centred(250, 250), session.own_link
        url = self._server_url + own.link if own and own.member == self._member.id else ""
        if url:
            yield QrCode(code, url)
        count = session.members.get(self._member.id, self._member).devices
        known = trn("The club knows {count} device.", "The club knows {count} devices.", count)
        yield Label(parts.bottom(28), known, SMALL, "muted")
        text = tr(
            "This is {name}'s own link. A phone that opens it is known as theirs, and can check in "
            "without your yes. Give it to nobody else. It works while this computer has the club "
            "or a room open.",
            name=name,
        )
        yield Paragraph(parts.rest.inset(0, 6), text, BODY)
        yield Button(buttons.right(130), "close", tr("Close"), self.back, kind="primary")
        copy = partial(self._copy, url)
        yield Button(buttons.left(250), "copy", tr("Copy link"), copy, "copy", enabled=bool(url))
        yield Button(buttons.rest, "forget", tr("Forget the devices"), self._ask_first, "lock")

    def _copy(self, url: str) -> None:
        clipboard.copy(url)
        self.shell.toast(tr("The link is copied. Give it only to {name}.", name=self._member.name))

    def _ask_first(self) -> None:
        heading = tr("Forget the devices")
        text = tr(
            "No device is known as {name}'s any more, and a new link replaces the old.",
            name=self._member.name,
        )
        Confirm(self.shell, heading, text, tr("Forget"), self._forget, grave=True).open()

    def _forget(self) -> None:
        self._club.session.own_link = None
        if self._club.ask(ForgetDevices(self._member.id)):
            self._club.ask(AskOwnLink(self._member.id))
