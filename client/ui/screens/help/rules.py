"""The rules on one page."""

from collections.abc import Callable, Iterator

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL, STRONG, Style
from eightoff.client.ui.parts.board import Picture
from eightoff.client.ui.screens.help.keys import KeysPage
from eightoff.client.ui.toolkit.dialogs import Dialog
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Icon, Label, Panel, Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import describe_variant
from eightoff.shared.engine.notation import parse_card
from eightoff.shared.engine.rules import STANDARD, Rules

_CARD = Box(0, 0, 60, 84)
_TEXT = Style(16.5)


def _pile(x: float, y: float, cards: str) -> Iterator[Widget]:
    for depth, card in enumerate(cards.split()):
        yield Picture(_CARD._replace(x=x, y=y + 21 * depth), parse_card(card))


class RulesPage(Dialog):
    """The basics, and the two rules that people get wrong."""

    first_focus = "close"

    def __init__(
        self, shell: Shell, rules: Rules = STANDARD, lessons: Callable[[], object] | None = None
    ) -> None:
        super().__init__(shell)
        self._rules, self._lessons = rules, lessons

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("How to play"), 860, 500)
        basics = {
            tr("The aim"): tr("Get every card up onto the four foundations, from ace to king."),
            tr("Columns"): self._building(),
            tr("Cells"): tr(
                "Each of the {count} cells holds any one card. Keep some free.",
                count=self._rules.cells,
            ),
        }
        for (name, text), box in zip(basics.items(), rows.top(104, 10).columns(3, 24), strict=True):
            lines = Cutter(box)
            yield Label(lines.top(28), name, STRONG, "accent")
            yield Paragraph(lines.rest, text, BODY)
        yield caption(rows.top(22), tr("Two rules that people get wrong"))
        footer = Cutter(rows.bottom(CONTROL), GAP)
        yield self.close_button(Cutter(footer.right(160)))
        yield Button(footer.right(160), "keys", tr("Keys"), KeysPage(self.shell).open, "keys")
        if self._lessons:
            text = tr("Learn it by playing")
            yield Button(footer.left(280), "lessons", text, self.then(self._lessons), "play")
        if variant := describe_variant(self._rules):
            yield Paragraph(
                footer.rest, tr("Your game differs: {variant}.", variant=variant), SMALL, "accent"
            )
        empty, runs = rows.top(rows.rest.h - 6).columns(2, 16)
        yield from self._empty_columns(empty)
        yield from self._runs(runs)

    def _building(self) -> str:
        if self._rules.build == "suit":
            return tr("Build downward in the same suit: a seven of spades on its eight.")
        return tr("Build downward in alternating colours: a seven of hearts on a black eight.")

    def _empty_columns(self, box: Box) -> Iterator[Widget]:
        kings_only = self._rules.empty == "kings"
        if kings_only:
            heading = tr("An empty column takes only a king")
            text = tr(
                "No other card may go there. The king may bring the cards that lie in order on it."
            )
        else:
            heading = tr("An empty column takes any card")
            text = tr("The card may bring the cards that lie in order on it.")
        yield from self._lesson(box, heading, text)
        x, y = box.centre.x, box.y + 26
        yield from _pile(x - 110, y, "KH QH JH" if self._rules.build == "suit" else "KH QS JH")
        yield Icon(Box(x - 46, y, 32, 84), "check", "good", 28)
        yield from _pile(x + 30, y, "9C")
        verdict = Box(x + 94, y, 32, 84)
        yield (
            Icon(verdict, "close", "bad", 28) if kings_only else Icon(verdict, "check", "good", 28)
        )

    def _runs(self, box: Box) -> Iterator[Widget]:
        if self._rules.empty == "kings":
            heading = tr("Free cells let you move more cards")
            text = tr(
                "Cards in order move together: one, and one more for each free cell. Empty "
                "columns add none."
            )
        else:
            heading = tr("Free space lets you move more cards")
            text = tr(
                "Move one card, and one more for each free cell. Each spare empty column "
                "doubles that."
            )
        yield from self._lesson(box, heading, text)
        x, y = box.centre.x, box.y + 26
        for left in (x - 130, x - 62):
            yield Panel(_CARD._replace(x=left, y=y), "well", 5)
        yield Icon(Box(x + 10, y, 40, 84), "next", "muted", 28)
        yield from _pile(x + 62, y, "8S 7S 6S" if self._rules.build == "suit" else "8S 7H 6S")

    def _lesson(self, box: Box, heading: str, text: str) -> Iterator[Widget]:
        yield Panel(box, "control", 12)
        lines = Cutter(box.inset(20))
        lines.top(150)
        yield Label(lines.top(30), heading, STRONG)
        yield Paragraph(lines.rest, text, _TEXT, "muted")
