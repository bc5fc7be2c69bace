"""How the next race is set: in a line, and as a form."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, SMALL, STRONG, Tone
from eightoff.client.ui.screens.room.handicaps import HandicapsPage
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Confirm, Dialog
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, durations
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import explain, tr
from eightoff.client.ui.words.race_text import (
    describe_variant,
    dotted,
    first_to,
    grade_name,
)
from eightoff.shared.engine.deals import parse_deal_number
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.messages import (
    Configure,
    RoomView,
    SetMatch,
)
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import strictest
from eightoff.shared.race.standings import format_time

_TYPING_PAUSE = 0.5
_MATCHES = (2, 3, 5, 7)


def summary(room: RoomView) -> str:
    """What is played, and whatever is not as usual."""
    settings = room.settings
    random = dotted(tr("Random deal"), grade_name(settings.grade) if settings.grade else "")
    limit = tr("Time limit {time}", time=format_time(1000 * settings.time_limit))
    return dotted(
        first_to(room.match.first_to) if room.match else tr("Single races"),
        random if room.deal_check == "random" else tr("A chosen deal"),
        describe_variant(settings.rules),
        "" if settings.undo else tr("no undo"),
        limit if settings.time_limit else "",
    )


def deal_note(room: RoomView) -> tuple[str, Tone]:
    cells = strictest(room.settings.rules, (s.handicap for s in room.seats)).cells
    if cells < room.settings.rules.cells and room.deal_check in ("lost", "unknown"):
        return explain(RefusedError("handicap_not_winnable", cells=cells)), "bad"
    notes: dict[str, tuple[str, Tone]] = {
        "random": (tr("It is proved winnable, and secret until the start."), "muted"),
        "checking": (tr("Checking whether it can be won…"), "muted"),
        "winnable": (tr("This deal can be won."), "good"),
        "lost": (tr("This deal cannot be won. The most cards up will win the race."), "bad"),
        "unknown": (tr("The solver could not tell whether this deal can be won."), "bad"),
    }
    return notes[room.deal_check]


class RaceSetup(Dialog):
    """The host changes the settings here, and the others read them."""

    first_focus = "close"

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__(shell)
        self._visit, self._session, self._deal = visit, visit.session, visit.chosen_deal
        if self._room.deal_check == "random":
            self._deal.set("")
        self._deal_sent = self._deal_seen = self._deal.text
        self._deal_typed_at = 0.0
        self._deal_problem: InputError | None = None

    @property
    def _room(self) -> RoomView:
        assert self._session.room is not None
        return self._session.room

    def update(self) -> None:
        if self._deal.text != self._deal_seen:
            self._deal_seen, self._deal_typed_at = self._deal.text, self.shell.now
        elif self.shell.now > self._deal_typed_at + _TYPING_PAUSE:
            self._send_deal()

    def back(self) -> None:
        if not self._send_deal():
            self._deal.set(self._deal_sent)
        super().back()

    def build(self, area: Box) -> Iterator[Widget]:
        room, is_host, setting = self._room, self._session.is_host, self._setting
        heading = tr("The race") if is_host else tr("The race, as the host set it")
        rows = yield from self.frame(area, heading, 600, 566)
        settings, footer = room.settings, Cutter(rows.bottom(CONTROL))
        form = Form(rows, 150, enabled=is_host, height=37)
        length = room.match.first_to if room.match else 0
        lengths = {n: str(n) for n in sorted({0, *_MATCHES, length})} | {0: tr("Single races")}
        yield from form.choice("match", tr("Match: first to"), lengths, length, self._set_match)
        label, control = form.row(tr("Deal"))
        yield label
        if is_host:
            placeholder = tr("Random, or type a number")
            yield Field(control, "deal", self._deal, placeholder, self._send_deal)
        else:
            random = room.deal_check == "random"
            yield Label(control, tr("Random") if random else tr("Chosen by the host"), STRONG)
        problem = self._deal_problem
        note, tone = deal_note(room)
        yield Paragraph(
            form.note(40), explain(problem) if problem else note, SMALL, "bad" if problem else tone
        )
        yield from form.grade(settings.grade, setting("grade"))
        yield from form.variant(settings.rules, setting("rules"))
        yield from form.switch("undo", tr("Undo"), settings.undo, setting("undo"))
        yield from form.watchers(settings.open_boards, setting("open_boards"))
        limit, grace = settings.time_limit, settings.grace
        limits = durations((0, 5, 10, 20, 30), limit) | {0: tr("None")}
        yield from form.choice("limit", tr("Time limit"), limits, limit, setting("time_limit"))
        graces = durations((1, 2, 5, 10, 30), settings.grace)
        yield from form.choice("grace", tr("Time to finish"), graces, grace, setting("grace"))
        note = tr("How long the others may play on after the first one finishes.")
        yield Label(rows.top(20), note, SMALL, "muted", "right")
        if is_host:
            page = HandicapsPage(self.shell, self._visit)
            yield Button(footer.left(170), "handicaps", tr("Handicaps"), page.open)
        yield self.close_button(footer)

    def _set_match(self, wins: int) -> None:
        change, room = partial(self._visit.ask, SetMatch(wins)), self._visit.session.room
        if room and room.match and room.match.is_lost_by(first_to=wins):
            text = tr("The match ends without a winner, and its score is lost.")
            Confirm(self.shell, tr("End this match?"), text, tr("End the match"), change).open()
        else:
            change()

    def _setting(self, name: str) -> Callable[[Any], object]:
        return lambda value: self._visit.ask(Configure(**{name: value}))

    def _send_deal(self) -> bool:
        """Says whether the server now has what is typed."""
        text = self._deal.text
        try:
            number = parse_deal_number(text) if text.strip() else None
        except InputError as error:
            self._deal_problem = error
            return False
        self._deal_problem = None
        if text != self._deal_sent and self._session.request(Configure(deal=number)):
            self._deal_sent = text
        return text == self._deal_sent
