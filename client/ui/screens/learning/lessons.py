"""The lessons: their list, and the table that teaches one."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.play.lessons import LESSONS, Lesson
from eightoff.client.storage.profile import Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP, HEADING, SMALL, STRONG, Style
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.learning.shortcuts import ShortcutsOffer
from eightoff.client.ui.screens.learning.study import StudyTable
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.table.table import BUTTON
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.move_text import why_not
from eightoff.shared.engine.notation import parse_move
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.solver.solving import solve, solve_shortest

_TEXT = Style(20)


class Lessons:
    """Leads from one lesson to another, and from the last to a real game."""

    def __init__(self, shell: Shell, go: Navigation, profile: Profile, dealer: Dealer) -> None:
        self._shell, self._go, self._profile, self._dealer = shell, go, profile, dealer

    def open(self) -> None:
        """A newcomer goes straight to the first."""
        if self._profile.preferences.lessons_done:
            self.choose()
        else:
            self._teach(LESSONS[0])

    def choose(self) -> None:
        done = self._profile.preferences.lessons_done
        options = [
            Option(
                one.name,
                say(one.title),
                "check" if one.name in done else "play",
                partial(self._teach, one),
            )
            for one in LESSONS
        ]
        (listing := OptionList(self._shell, tr("Lessons"), options)).open()
        listing.focus.id = next((one for one in LESSONS if one.name not in done), LESSONS[0]).name

    def go_on(self, number: int) -> None:
        """From the lesson with that number."""
        if number < len(LESSONS):
            self._teach(LESSONS[number])
        else:
            self._profile.prefer(lessons_offered=True)
            play = partial(self._dealer.random, STANDARD, "easy")
            ShortcutsOffer(self._shell, self._profile, play).open()

    def _teach(self, lesson: Lesson) -> None:
        self._shell.show(LessonTable(self._shell, self._go, self._profile, self, lesson))


class LessonTable(StudyTable):
    """A lesson's table. Unlike any other, it says why a move is not allowed."""

    def __init__(
        self, shell: Shell, go: Navigation, profile: Profile, lessons: Lessons, lesson: Lesson
    ) -> None:
        self.lesson, self._step, self._lost = lesson, 0, False
        self._number = LESSONS.index(lesson) + 1
        self._choose, self._go_on = lessons.choose, partial(lessons.go_on, self._number)
        super().__init__(shell, go, profile, lesson.position)

    @property
    def title(self) -> str:
        return say(self.lesson.title)

    @property
    def playable(self) -> bool:
        return not self.won

    @property
    def automatic(self) -> bool:
        return False

    @property
    def stuck(self) -> bool:
        return False  # the lesson says so itself

    def judge(self) -> None:
        self._step = self.lesson.step_in(self.game)
        self._lost = solve(self.position).verdict == "lost"
        if self.won:
            done = self.profile.preferences.lessons_done
            self.profile.prefer(lessons_done=done | {self.lesson.name})

    def update(self) -> None:
        super().update()
        if self.won and not self.focus.id:
            self.focus.id = "next"

    def side_panel(self, rows: Cutter) -> Iterator[Widget]:
        text = tr("Lesson {number} of {count}", number=self._number, count=len(LESSONS))
        yield Label(rows.top(20, 4), text, SMALL, "muted")
        yield Paragraph(rows.top(2 * HEADING.line + 14, 12), self.title, HEADING)
        yield from self.counters(rows.top(48))
        menu, listing, skip = (rows.bottom(BUTTON) for _ in range(3))
        show = rows.bottom(BUTTON, GAP)
        yield from self.move_buttons(rows)
        can_show = self.playable and not self._lost
        text = tr("Make the move") if self.hint else tr("Hint")
        yield Button(show, "hint", text, self._show, "hint", shortcut="T", enabled=can_show)
        yield Button(
            skip,
            "skip",
            tr("Skip this one"),
            self._go_on,
            "next",
            align="left",
            enabled=self.playable,
        )
        yield Button(listing, "lessons", tr("All lessons"), self._choose, "menu", align="left")
        yield Button(menu, "menu", tr("Main menu"), self.go.home, "back", align="left")

    def over_the_board(self, box: Box) -> Iterator[Widget]:
        yield from self.hint_arrow(self.hint)
        panel = Cutter(box).bottom(176).centred(min(box.w, 860), 176)
        yield Panel(panel, "dialog", 16)
        rows = Cutter(panel.inset(22, 14), 4)
        text, remark = self.lesson.steps[self._step].text, ""
        if self.won:
            text, last = self.lesson.moral, self._number == len(LESSONS)
            label = tr("Play a real game") if last else tr("Next lesson")
            button = Cutter(rows.bottom(CONTROL + 4)).right(260)
            yield Button(button, "next", label, self._go_on, "next", "primary")
        elif self._lost:
            remark = tr("No win is left from here. Press Undo, and look again.")
        elif refused := self.gestures.refused:
            remark = why_not(self.position, refused)
        if not self.won:
            yield Label(rows.bottom(30), remark, STRONG, "bad")
        yield Paragraph(rows.rest, say(text), _TEXT)

    def key(self, key: Key) -> bool:
        if key.name == "t":
            self._show()
        return key.name == "t" or super().key(key)

    def _show(self) -> None:
        """Asked a second time, it makes the move."""
        if self.hint:
            self.play(self.hint)
        elif self.playable and not self._lost:
            self.interrupt()
            move = self.lesson.steps[self._step].move
            if not (move and self.position.allows(hint := parse_move(move))):
                hint = solve_shortest(self.position).moves[0]
            self.hint = hint
