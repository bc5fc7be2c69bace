"""Entering people. In a knockout that has begun, the organiser first sees the new draw."""

from collections.abc import Callable, Iterator, Sequence

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, Tone
from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.protocol.club_messages import AddMembers
from eightoff.shared.protocol.messages import (
    Enter,
    EntryPreview,
    PreviewEntry,
    Request,
)
from eightoff.shared.text import listed
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.naming import round_name
from eightoff.shared.tournament.values import Round

_NAMES_A_MESSAGE = 20  # stays within a server's limit on size, in any script
_ROW, _MOST_ROWS = 28, 12


def enter_list(shell: Shell, visit: Visit, names: Sequence[str]) -> bool:
    """Says whether there was a connection to ask on."""
    some, rest = tuple(names[:_NAMES_A_MESSAGE]), names[_NAMES_A_MESSAGE:]

    def enter_the_rest() -> bool:
        return not rest or enter_list(shell, visit, rest)

    return let_in(shell, visit, some, Enter(some, as_list=True), then=enter_the_rest)


def add_members(club: OrganiserConnection, names: Sequence[str]) -> bool:
    """Says whether there was a connection to ask on."""
    starts = range(0, len(names), _NAMES_A_MESSAGE)
    parts = (tuple(names[start : start + _NAMES_A_MESSAGE]) for start in starts)
    return all(club.ask(AddMembers(part)) for part in parts)


def let_in(
    shell: Shell,
    visit: Visit,
    names: Sequence[str],
    request: Request,
    then: Callable[[], bool] = lambda: True,
) -> bool:
    """Sends the request that enters them, unless the organiser does not want the new draw."""
    tournament = visit.session.tournament

    def go_on() -> bool:
        return visit.ask(request) and then()

    def show(preview: EntryPreview) -> None:
        NewDraw(shell, visit, preview, go_on).open()

    if (
        not (tournament and format_of(tournament.plan).eliminates)
        or tournament.status == "check_in"
        or set(names) <= set(tournament.names.values())  # they are in the draw already
    ):
        return go_on()
    visit.when_previewed = show
    return visit.ask(PreviewEntry(tuple(names)))


def _question(names: Sequence[str]) -> str:
    return tr("Let {names} in?", names=listed(names))


class NewDraw(Dialog):
    """The next round as it is, beside what it would be."""

    first_focus = "cancel"

    def __init__(
        self, shell: Shell, visit: Visit, preview: EntryPreview, yes: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        assert visit.session.tournament
        self._session, self._preview, self._yes = visit.session, preview, yes
        self._new = dict(preview.newcomers)
        self._names = visit.session.tournament.names | self._new
        self._sides = [self._lines(preview.before), self._lines(preview.after)]
        self._scrolls = Scroll(), Scroll()

    def update(self) -> None:
        tournament = self._session.tournament
        if (
            not tournament
            or tournament.status == "running"
            or tournament.next != self._preview.before
        ):
            self.back()
            self.shell.toast(tr("The tournament has moved on, so nobody was let in."))

    def build(self, area: Box) -> Iterator[Widget]:
        height = min(max(map(len, self._sides)), _MOST_ROWS) * _ROW + 50
        title = _question(list(self._new.values()))
        rows = yield from self.frame(area, title, 760, height + CONTROL + 2 * GAP)
        boxes, preview = rows.top(height).columns(2, GAP), self._preview
        headings = (
            tr("Now: {round}", round=round_name(preview.before.kind, preview.before.number)),
            tr("Then: {round}", round=round_name(preview.after.kind, preview.after.number)),
        )
        for side, box in enumerate(boxes):
            lines, inside = self._sides[side], Cutter(box.inset(14, 10))
            yield from (Panel(box, "well", 9), caption(inside.top(28), headings[side]))
            window = yield from self._scrolls[side].over(
                inside.rest, f"draw {side}", len(lines), _ROW
            )
            for heading, player in (lines[index] for index in window):
                parts = Cutter(inside.top(_ROW), GAP)
                tone: Tone = "accent" if player in self._new else "text"
                yield Label(parts.left(110), heading, BODY, "muted")
                yield Label(parts.rest, self._names.get(player, ""), BODY, tone)
        yield from self.cancel_or(rows.bottom(CONTROL), "yes", tr("Let in"), self.then(self._yes))

    @staticmethod
    def _lines(drawn: Round) -> list[tuple[str, int]]:
        """Each player, and the heading of a group beside its first."""
        groups = [
            (tr("Heat {number}", number=number), [result.player for result in heat])
            for number, heat in enumerate(drawn.heats, start=1)
        ]
        return [
            ("" if index else heading, player)
            for heading, players in (*groups, (tr("Go on without racing"), drawn.byes))
            for index, player in enumerate(players)
        ]
