"""Who is who, as a player and the organiser are asked and shown it."""

from collections.abc import Callable
from functools import partial

from eightoff.client.ui.screens.links import LinkPage
from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, TwoWayQuestion
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import current_language, tr, trn
from eightoff.shared.protocol.club_messages import (
    Answer,
    AskOwnLink,
    ForgetDevices,
    MemberView,
    QuestionView,
)
from eightoff.shared.text import clean


def question_text(question: QuestionView) -> str:
    return tr("Is {name} the same as {other}?", name=question.name, other=question.other_name)


def question_detail(question: QuestionView, club: OrganiserConnection) -> str:
    evenings = [one for one in club.view.evenings if one.number in question.evenings]
    latest = current_language().evening_date(evenings[0].date, evenings[0].nth)
    facts = {"date": latest, "other": question.other_name}
    if not question.counted:
        return tr("Entered on {date}. The names are alike.", **facts)
    return trn(
        "Counted as {other} on {date}.",
        "Counted as {other} {count} times, last on {date}.",
        len(evenings),
        **facts,
    )


def answers_to(question: QuestionView, club: OrganiserConnection) -> tuple[Option, Option]:
    """Yes, and no."""
    yes, no = (Answer(question.member, question.other, same) for same in (True, False))
    which = f"{question.member} {question.other}"  # or a double click would answer the next too
    return (
        Option(f"same {which}", tr("The same person"), "check", partial(club.ask, yes)),
        Option(f"another {which}", tr("Another person"), "people", partial(club.ask, no)),
    )


def ask_if_same(shell: Shell, typed: str, listed: str, answered: Callable[[bool], object]) -> None:
    text = tr("You typed {typed}, which is like the name {name}.", typed=clean(typed), name=listed)
    no = Option("no", tr("No, someone else"), "", partial(answered, False))
    yes = Option("yes", tr("Yes, that is me"), "", partial(answered, True))
    TwoWayQuestion(shell, tr("Are you {name}?", name=listed), text, no, yes).open()


class OwnLinkPage(LinkPage):
    """A member's own link as a QR code, and the devices that the club knows as theirs."""

    def __init__(
        self,
        shell: Shell,
        club: OrganiserConnection,
        member: MemberView,
        server_url: str,
        warning: str,
    ) -> None:
        def url() -> str:
            own = club.session.own_link
            return server_url + own.link if own and own.member == member.id else ""

        about = tr(
            "This is {name}'s own link. A phone that opens it is known as theirs, and can check in "
            "without your yes. Give it to nobody else.",
            name=member.name,
        )
        super().__init__(shell, member.name, about, url, warning)
        self._club, self._member = club, member
        self.renewal = Option("forget", tr("Forget the devices"), "lock", self._ask_first)

    def open(self) -> None:
        self._club.session.own_link = None
        if self._club.ask(AskOwnLink(self._member.id)):
            super().open()

    @property
    def footnote(self) -> str:
        count = self._club.session.members.get(self._member.id, self._member).devices
        return trn("The club knows {count} device.", "The club knows {count} devices.", count)

    def _ask_first(self) -> None:
        heading = tr("Forget the devices")
        text = tr(
            "No device is known as {name}'s any more, and a new link replaces the old.",
            name=self._member.name,
        )
        Confirm(self.shell, heading, text, tr("Forget"), self._forget, destructive=True).open()

    def _forget(self) -> None:
        self._club.session.own_link = None
        if self._club.ask(ForgetDevices(self._member.id)):
            self._club.ask(AskOwnLink(self._member.id))
