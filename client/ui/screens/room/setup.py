"""The form in which the next race is set."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP, SMALL, STRONG, Tone
from eightoff.client.ui.screens.room.handicaps import HandicapsPage
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Confirm, Dialog
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.shared.engine.deals import parse_deal_number
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.messages import Configure, RoomView, SetHandicap
from eightoff.shared.protocol.race_settings import (
    COMMON,
    DEAL,
    MATCH,
    RARE,
    STANDARD_RACE,
    RaceSetting,
)
from eightoff.shared.race.handicaps import NO_HANDICAP

_TYPING_PAUSE = 0.5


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
        room, is_host = self._room, self._session.is_host
        heading = tr("The race") if is_host else tr("The race, as the host set it")
        is_on = self._session.race_is_on
        settings = [one for one in (*COMMON, *RARE) if one.during_a_race or not is_on]
        rows = yield from self.frame(area, heading, 600, 110 if is_on else 566)
        footer = Cutter(rows.bottom(CONTROL), GAP)
        form = Form(rows, 170, enabled=is_host, height=37)
        for setting in settings:
            if setting is DEAL:
                yield from self._deal_rows(form)
            else:
                change = partial(self._change, setting)
                yield from form.setting(setting, setting.value_in(room), change)
        if is_host and not is_on:
            page = HandicapsPage(self.shell, self._visit)
            yield Button(footer.left(140), "handicaps", tr("Handicaps"), page.open)
            if not self._session.friendly.setup.standard:
                text = tr("Make it a standard race")
                yield Button(footer.left(260), "standard", text, self._make_standard)
        yield self.close_button(footer)

    def _deal_rows(self, form: Form) -> Iterator[Widget]:
        check, setup = self._room.deal_check, self._session.friendly.setup
        label, control = form.row(say(DEAL.label))
        yield label
        if self._session.is_host:
            yield Field(control, DEAL.name, self._deal, say(DEAL.note), self._send_deal)
        else:
            chosen = tr("Random") if check == "random" else tr("Chosen by the host")
            yield Label(control, chosen, STRONG)
        tone: Tone = "good" if check == "winnable" else "muted"
        if self._deal_problem or setup.deal_in_doubt:
            tone = "bad"
        yield Paragraph(form.note(40), say(self._deal_problem or setup.deal_note), SMALL, tone)

    def _change(self, setting: RaceSetting, value: Any) -> None:
        room = self._room
        change = partial(self._visit.ask, setting.request(value))
        if setting is MATCH and room.match and room.match.is_lost_by(first_to=value):
            text = tr("The match ends without a winner, and its score is lost.")
            Confirm(self.shell, tr("End this match?"), text, tr("End the match"), change).open()
        else:
            change()

    def _make_standard(self) -> None:
        if not self._visit.ask(STANDARD_RACE):
            return
        self._deal.set("")
        self._deal_sent, self._deal_problem = "", None
        for seat in self._room.seats:
            if seat.handicap != NO_HANDICAP:
                self._visit.ask(SetHandicap(seat.player, NO_HANDICAP))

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
