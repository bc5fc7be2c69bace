"""Setting a tournament up: its format, and how its races are set."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import CONTROL
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import Form, durations
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Widget
from eightoff.client.ui.words.language import explain, tr
from eightoff.shared.protocol.messages import Configure, SetPlan
from eightoff.shared.tournament.formats.table import FORMATS, format_of


class PlanPage(Dialog):
    """Edits a copy of the plan, until it is saved."""

    first_focus = "title"

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        assert visit.session.tournament
        assert visit.session.room
        self._visit, self._plan = visit, visit.session.tournament.plan
        self._settings = visit.session.room.settings
        self._title = TextLine(self._plan.title, limit=60)

    def build(self, area: Box) -> Iterator[Widget]:
        def planning(name: str) -> Callable[[object], None]:
            return lambda value: setattr(self, "_plan", replace(self._plan, **{name: value}))

        def setting(name: str) -> Callable[[object], None]:
            return lambda to: setattr(self, "_settings", replace(self._settings, **{name: to}))

        plan, settings = self._plan, self._settings
        limit, grace = settings.time_limit, settings.grace
        rows = yield from self.frame(area, tr("Format and races"), 680, 520)
        form = Form(rows, 200, height=38)
        yield from form.field("title", tr("Title"), self._title, tr("Tournament"), self._save)
        formats = {name: explain(kind.name) for name, kind in FORMATS.items()}
        yield from form.choice("format", tr("Format"), formats, plan.format, planning("format"))
        for name, text, choices, _ in format_of(plan).settings(plan):
            options = {value: explain(words) for value, words in choices.items()}
            value = min(getattr(plan, name), max(options))
            yield from form.choice(name, explain(text), options, value, planning(name))
        yield from form.switch(
            "walk_ins", tr("Let people walk in"), plan.walk_ins, planning("walk_ins")
        )
        breaks = durations((0, 1, 2, 5, 10), plan.break_seconds) | {0: tr("By hand")}
        yield from form.choice(
            "break", tr("Next round starts"), breaks, plan.break_seconds, planning("break_seconds")
        )
        yield from form.grade(settings.grade, setting("grade"))
        limits = durations((5, 10, 15, 20, 30), limit)
        yield from form.choice("limit", tr("Time limit"), limits, limit, setting("time_limit"))
        graces = durations((1, 2, 5, 10, 30), grace)
        yield from form.choice("grace", tr("Time to finish"), graces, grace, setting("grace"))
        yield from self.cancel_or(rows.bottom(CONTROL), "save", tr("Save"), self._save)

    def _save(self) -> None:
        visit, wanted = self._visit, self._settings
        if visit.ask(SetPlan(replace(self._plan, title=self._title.text))):
            if visit.session.room and wanted != visit.session.room.settings:
                visit.ask(
                    Configure(grade=wanted.grade, time_limit=wanted.time_limit, grace=wanted.grace)
                )
            self.back()
