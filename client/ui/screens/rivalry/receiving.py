"""Opening a challenge, or the answer to one."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from eightoff.client.play.solitaire import Solitaire
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, DISPLAY, GAP, HEADING, STRONG
from eightoff.client.ui.parts.results_table import outcome_in
from eightoff.client.ui.parts.standings import named, recorded_lines
from eightoff.client.ui.parts.story import story_panel
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.rivalry.sending import (
    SendPage,
    once_named,
    result_of,
    why_not_counted,
)
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import ordinal, tr
from eightoff.client.ui.words.race_text import describe_variant, head_to_head
from eightoff.shared.engine.game import Game
from eightoff.shared.formats.challenges import format_challenge, parse_challenge
from eightoff.shared.race.challenge import Challenge
from eightoff.shared.race.review import story_in
from eightoff.shared.race.summing_up import placings_in, recap_of


class ChallengePage(Dialog):
    """Who challenges, and with what time. It shows no card and no deal's number."""

    first_focus = "start"

    def __init__(
        self, shell: Shell, go: Navigation, profile: Profile, challenge: Challenge
    ) -> None:
        super().__init__(shell)
        self._go, self._profile, self._challenge = go, profile, challenge
        self._history = profile.challenges.history(challenge)
        profile.challenges.opened(challenge)
        self._ghost = replace(challenge.challenger, ghost=True)
        saved = profile.saved_games()
        self._slot = next(
            (s for s, g in saved if g.try_number and g.rivals == (self._ghost,)), None
        )

    def build(self, area: Box) -> Iterator[Widget]:
        challenger, history = self._challenge.challenger, self._history
        rows = yield from self.frame(area, tr("A challenge"), 540, 330)
        yield Label(
            rows.top(32),
            tr("{name} won this deal in", name=challenger.name),
            HEADING,
            align="centre",
        )
        yield Label(rows.top(92, 0), result_of(challenger), DISPLAY, "accent", "centre")
        variant = describe_variant(self._challenge.recording.rules)
        yield Label(rows.top(26), variant, BODY, "muted", "centre")
        yield Paragraph(rows.top(3 * BODY.line), self._advice(), BODY, "muted", "centre")
        buttons = rows.bottom(CONTROL + 6).columns(3 if history.answer else 2, GAP)
        yield Button(buttons[0], "cancel", tr("Not now"), self.back)
        if history.answer:
            yield Button(
                buttons[1], "answer", tr("Your answer"), partial(self._resend, history.answer)
            )
        text = tr("Carry on") if self._slot else tr("Start")
        start = partial(once_named, self.shell, self._profile, self._start)
        yield Button(buttons[-1], "start", text, start, "play", "primary")

    def _advice(self) -> str:
        if self._history.own:
            return tr("This is your own challenge, so it will not count.")
        if self._history.tries and not self._slot:
            nth = ordinal(self._history.tries + 1)
            return tr(
                "You have seen these cards before. This will be marked as your {nth} try.", nth=nth
            )
        return tr(
            "You get the same cards, and race a replay of that game. Only your first try counts."
        )

    def _resend(self, answer: str) -> None:
        SendPage(self.shell, parse_challenge(answer)).open()

    def _start(self) -> None:
        recording, profile = self._challenge.recording, self._profile
        game = self._slot and profile.game_in_progress(self._slot)
        if not game:
            game = Solitaire(Game.begin(recording.opening), recording.deal, rivals=(self._ghost,))
            game.try_number = profile.challenges.cards_shown(self._challenge)
        self._go.play(game)


class AnswerPage(Dialog):
    """Both results, and what they mean for the head-to-head."""

    first_focus = "close"

    def __init__(self, shell: Shell, go: Navigation, profile: Profile, answer: Challenge) -> None:
        super().__init__(shell)
        self._go, self._answer = go, answer
        history = profile.challenges.history(answer)
        counted = profile.challenges.received(answer)
        owner = 0 if history.own else 1 if history.answer else None
        players = answer.recording.players
        if owner == 1:  # who had the first colour in the race itself
            players = replace(players[0], colour=1), replace(players[1], colour=0)
        self._recording = replace(answer.recording, owner=owner, players=players)
        self._lines = list(recorded_lines(self._recording))
        self._story = story_in(self._recording)
        self._recap = recap_of(placings_in(self._recording), self._story)
        rivalry = history.own and profile.rivals.against(answer.recording.players[1].name)
        if not answer.counts:
            self._note = tr("It does not count in your score: {why}.", why=why_not_counted(answer))
        elif rivalry:
            self._note = f"{head_to_head(rivalry)}. "
            if not counted:
                self._note += tr("It was counted before.")
        elif history.answer == format_challenge(answer):
            self._note = tr("This is your own answer. Send it to {name}.", name=players[0].name)
        else:
            self._note = "" if history.own else tr("It is not an answer to a challenge of yours.")

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, outcome_in(self._recording), 560, 400)
        footer = Cutter(rows.bottom(CONTROL), GAP)
        for entry in self._lines:
            parts, attempt = Cutter(rows.top(38, 0), GAP), self._recording.players[entry.player]
            yield Label(parts.right(150), result_of(attempt), HEADING, align="right")
            note = why_not_counted(self._answer) if entry.player == 1 else ""
            yield from named(parts.rest, entry.name, "", note, colour=entry.colour)
        rows.top(4)
        yield Label(rows.bottom(30), self._note, STRONG, "accent")
        yield from story_panel(rows.rest, self._lines, self._recap, self._story)
        yield Button(footer.left(170), "review", tr("Review"), self._review, "chart")
        yield self.close_button(footer)

    def _review(self) -> None:
        self._go.review(self._recording)
