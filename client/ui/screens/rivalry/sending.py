"""Sharing a result: as a few lines, as a challenge, or as the answer to one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL, STRONG
from eightoff.client.ui.screens.dealing.race_files import save_to_send
from eightoff.client.ui.screens.links import copy_results
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog, Prompt
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Choice, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import exact_time, tr, trn
from eightoff.client.ui.words.race_text import describe_try
from eightoff.shared.formats.challenges import format_challenge
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.challenge import Challenge, challenge_from
from eightoff.shared.race.recording import Attempt, Recording
from eightoff.shared.text import LONGEST_NAME, clean


def once_named(shell: Shell, profile: Profile, go_on: Callable[[], object]) -> None:
    """Until the player has given a name, games go under that of the computer's account."""

    def named(typed: str) -> None:
        profile.prefer(name=clean(typed) or profile.name)
        go_on()

    if profile.preferences.name:
        go_on()
    else:
        Prompt(
            shell, tr("Your name, as your friend will see it"), profile.name, LONGEST_NAME, named
        ).open()


def share_button(
    box: Box,
    shell: Shell,
    profile: Profile,
    lines: Sequence[str] = (),
    won: Callable[[], Recording] | None = None,
) -> Button:
    """With only `lines` it copies them at once. A game that was `won` can go as a challenge."""

    def share() -> None:
        if won:
            SharePage(shell, profile, lines, won()).open()
        else:
            copy_results(shell, lines)

    return Button(box, "share", tr("Share the result"), share, "copy")


def result_of(attempt: Attempt) -> str:
    if attempt.state == "finished":
        return exact_time(attempt.time_ms)
    return trn("{count} card up", "{count} cards up", attempt.home)


def why_not_counted(answer: Challenge) -> str:
    """Why an answer does not count, if it does not."""
    if later_try := describe_try(answer.try_number):
        return later_try
    return tr("with help") if answer.recording.players[1].helped else ""


def _headline(challenge: Challenge) -> str:
    """It names no deal, which could be looked at beforehand."""
    first, last = challenge.challenger, challenge.recording.players[-1]
    if not challenge.try_number:
        return tr(
            "{name} challenges you at Eight Off. Can you beat {time}?",
            name=first.name,
            time=result_of(first),
        )
    text = tr(
        "{name} answers your challenge at Eight Off: {result} against your {time}.",
        name=last.name,
        result=result_of(last),
        time=result_of(first),
    )
    return text if challenge.counts else f"{text} ({why_not_counted(challenge)})"


class SendPage(Dialog):
    """Gives a challenge or an answer as a message to paste, or as a file."""

    first_focus = "copy"

    def __init__(self, shell: Shell, challenge: Challenge) -> None:
        super().__init__(shell)
        self.challenge, self._copied = challenge, False

    def build(self, area: Box) -> Iterator[Widget]:
        heading = tr("Send your answer") if self.challenge.try_number else tr("Share the result")
        rows = yield from self.frame(area, heading, 540, 320)
        yield self.close_button(rows, "normal")
        yield from self.offer(rows)

    def offer(self, rows: Cutter) -> Iterator[Widget]:
        copy, save = rows.bottom(CONTROL + 6).columns(2, GAP)
        needs, told = rows.bottom(30), rows.bottom(2 * BODY.line + 4, 12)
        yield Panel(rows.rest, "well", 9)
        yield Paragraph(rows.rest.inset(16, 2), _headline(self.challenge), STRONG, middle=True)
        advice = tr("Your friend gets the same cards, and races a replay of your game.")
        if self.challenge.try_number:
            advice = tr("Your friend opens it as a challenge, and sees both results.")
        if self._copied:
            advice = tr("It is copied. Paste it in a message to your friend.")
        yield Paragraph(told, advice, BODY, "good" if self._copied else "muted")
        text = tr("It opens only in the installed game, and not on a phone.")
        yield Paragraph(needs, text, SMALL, "accent")
        yield Button(copy, "copy", tr("Copy as a message"), self._copy, "copy", "primary")
        yield Button(save, "save", tr("Save as a file"), self._save, "folder")

    def message_to_send(self) -> str:
        how = tr(
            "You need Eight Off installed on a computer. Copy all of this, and choose Join there."
        )
        return f"{_headline(self.challenge)}\n{how}\n{format_challenge(self.challenge)}\n"

    def _copy(self) -> None:
        clipboard.copy(self.message_to_send())
        self._copied = True

    def _save(self) -> None:
        kind = "answer" if self.challenge.try_number else "challenge"
        name = f"{kind}-{self.challenge.identity[:4]}"
        advice = Phrase("Send this file to your friend: {path}")
        save_to_send(self.shell, name, self.message_to_send, advice)


class SharePage(SendPage):
    """A win of the player's: as a few lines that anyone can read, or as a challenge."""

    def __init__(
        self, shell: Shell, profile: Profile, lines: Sequence[str], won: Recording
    ) -> None:
        super().__init__(shell, challenge_from(won, profile.name))
        self._profile, self._lines, self._won = profile, lines, won
        self._as_challenge = False

    def open(self) -> None:
        if self._lines:
            super().open()
        else:
            once_named(self.shell, self._profile, self._open_as_challenge)

    def build(self, area: Box) -> Iterator[Widget]:
        height = 400 if self._lines else 320
        rows = yield from self.frame(area, tr("Share the result"), 540, height)
        if self._lines:
            forms = {False: tr("Just the result"), True: tr("As a challenge")}
            yield Choice(rows.top(CONTROL, 12), "form", forms, self._as_challenge, self._choose)
        close = self.close_button(rows, "normal")
        yield from self.offer(rows) if self._as_challenge else self._offer_the_lines(rows)
        yield close

    def message_to_send(self) -> str:
        self._profile.challenges.made(self.challenge)
        return super().message_to_send()

    def _offer_the_lines(self, rows: Cutter) -> Iterator[Widget]:
        button = rows.bottom(CONTROL + 6, 12)
        yield Panel(rows.rest, "well", 9)
        quote = Cutter(rows.rest.inset(16, 10))
        room = int(quote.rest.h / BODY.line)
        fitting = self._lines if len(self._lines) <= room else [*self._lines[: room - 1], "…"]
        for line in fitting:
            yield Label(quote.top(BODY.line), line)
        copy = self.then(partial(copy_results, self.shell, self._lines))
        yield Button(button, "copy", tr("Copy as a message"), copy, "copy", "primary")

    def _choose(self, as_challenge: bool) -> None:
        if as_challenge:
            once_named(self.shell, self._profile, self._make_challenge)
        else:
            self._as_challenge = False

    def _make_challenge(self) -> None:
        """Anew, since the player may just have given a name."""
        self.challenge, self._as_challenge = challenge_from(self._won, self._profile.name), True

    def _open_as_challenge(self) -> None:
        self._make_challenge()
        super().open()
