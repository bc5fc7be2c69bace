"""Setting a tournament up: its format, how its races are set, and who gets in."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import CONTROL, SMALL
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Choice, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.messages import Configure, SetPlan
from eightoff.shared.protocol.race_settings import (
    GRADE,
    TIME_LIMIT,
    TIME_TO_FINISH,
    RaceSetting,
    minutes,
)
from eightoff.shared.tournament.formats.table import FORMATS, format_of
from eightoff.shared.tournament.values import LONGEST_TITLE

_BREAK = RaceSetting(
    "break_seconds",
    "plan",
    Phrase("Next round starts"),
    ((0, Phrase("When I say")), *minutes(1, 2, 5, 10)),
    in_seconds=True,
)
_ROUND_LIMIT = replace(TIME_LIMIT, choices=minutes(5, 10, 15, 20, 30))


class PlanPage(Dialog):
    """Edits a copy of the plan, until it is saved."""

    first_focus = "title"

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        assert visit.session.tournament
        assert visit.session.room
        self._visit, self._plan = visit, visit.session.tournament.plan
        self._settings = visit.session.room.settings
        self._title = TextLine(self._plan.title, limit=LONGEST_TITLE)
        self._title.select_all()
        self.tab = "format"

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Rounds and rules"), 700, 490)
        tabs = {"format": tr("Format"), "races": tr("The races"), "entry": tr("Check-in")}
        yield Choice(rows.top(CONTROL, 16), "tab", tabs, self.tab, partial(setattr, self, "tab"))
        buttons, form = rows.bottom(CONTROL), Form(rows, 210, height=38)
        yield from {"format": self._format, "races": self._races, "entry": self._entry}[self.tab](
            form
        )
        yield from self.cancel_or(buttons, "save", tr("Save"), self._save)

    def _format(self, form: Form) -> Iterator[Widget]:
        plan, planning, kind = self._plan, self._planning, format_of(self._plan)
        yield from form.field("title", tr("Title"), self._title, tr("Tournament"), self._save)
        formats = {name: say(one.name) for name, one in FORMATS.items()}
        yield from form.choice("format", tr("Format"), formats, plan.format, planning("format"))
        devices = {False: tr("One for each player"), True: tr("We share, and take turns")}
        yield from form.choice(
            "turns", tr("Phones and computers"), devices, plan.in_turns, planning("in_turns")
        )
        for name, text, choices, _ in kind.settings(plan):
            if name != "by_rating" or self._visit.evening:
                options = {value: say(words) for value, words in choices.items()}
                value = min(getattr(plan, name), max(options))
                yield from form.choice(name, say(text), options, value, planning(name))
        note = say(kind.summary)
        if plan.in_turns:
            note += " " + tr("A heat is those who play at the same time, on a device each.")
        yield Paragraph(form.note(40), note.strip(), SMALL, "muted")

    def _races(self, form: Form) -> Iterator[Widget]:
        def setting(name: str) -> Callable[[object], None]:
            return lambda to: setattr(self, "_settings", replace(self._settings, **{name: to}))

        pause = self._plan.break_seconds
        yield from form.setting(_BREAK, pause, self._planning(_BREAK.name))
        for row in (GRADE, _ROUND_LIMIT, TIME_TO_FINISH):
            yield from form.setting(row, getattr(self._settings, row.name), setting(row.name))

    def _entry(self, form: Form) -> Iterator[Widget]:
        plan, planning = self._plan, self._planning
        yield from form.switch(
            "walk_ins", tr("Open to newcomers"), plan.walk_ins, planning("walk_ins")
        )
        if plan.walk_ins and self._visit.evening:
            roles = {False: tr("Members"), True: tr("Guests")}
            yield from form.choice(
                "guests", tr("They play as"), roles, plan.guests, planning("guests")
            )
            note = tr("Guests get no line in the season's table, and no rating.")
            yield Paragraph(form.note(28), note, SMALL, "muted")
        yield from form.switch("approval", tr("Ask me first"), plan.approval, planning("approval"))
        note = tr(
            "If on, you say yes to each check-in, unless the club knows the device from before."
        )
        yield Paragraph(form.note(40), note, SMALL, "muted")
        if plan.approval and plan.in_turns and self._visit.evening:
            whom = {False: tr("Ask at each turn"), True: tr("Ask only once")}
            change = planning("shared_devices")
            yield from form.choice(
                "shared", tr("On a shared device"), whom, plan.shared_devices, change
            )
            note = tr("If you are asked only once, a player could pick another's name.")
            yield Paragraph(form.note(40), note, SMALL, "muted")

    def _planning(self, name: str) -> Callable[[object], None]:
        return lambda value: setattr(self, "_plan", replace(self._plan, **{name: value}))

    def _save(self) -> None:
        visit, wanted = self._visit, self._settings
        if visit.ask(SetPlan(replace(self._plan, title=self._title.text))):
            if visit.session.room and wanted != visit.session.room.settings:
                visit.ask(
                    Configure(grade=wanted.grade, time_limit=wanted.time_limit, grace=wanted.grace)
                )
            self.back()
