"""What lies over the table when a game that was played alone is won."""

from collections.abc import Iterator, Sequence

from eightoff.client.play.results import GameResult, Par
from eightoff.client.play.solitaire import Solitaire
from eightoff.client.table.geometry import Cutter
from eightoff.client.ui.art.theme import BODY, GAP, HEADING, TITLE
from eightoff.client.ui.toolkit.forms import caption
from eightoff.client.ui.toolkit.widgets import Icon, Label, Paragraph, Widget
from eightoff.client.ui.words.language import say, tr
from eightoff.client.ui.words.progress_text import describe_par, percent
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.text import format_time


def is_perfect(solitaire: Solitaire, par: Par | None) -> bool:
    game = solitaire.game
    return bool(
        game.position.won and par and par.is_matched_by(game.moves, helped=solitaire.helped)
    )


def summary(
    rows: Cutter,
    solitaire: Solitaire,
    par: Par | None,
    result: GameResult | None,
    beat_best: bool,
    remarks: Sequence[Phrase],
) -> Iterator[Widget]:
    heading = tr("You won, with help") if solitaire.helped else tr("You won!")
    heading = tr("A new best on this deal!") if beat_best else heading
    header = Cutter(rows.top(48, 4))
    if is_perfect(solitaire, par):
        heading, remarks = tr("A perfect game!"), [Phrase("No win is shorter."), *remarks]
        yield from (Icon(box, "star", "accent", 40) for box in (header.left(56), header.right(56)))
    yield Label(header.rest, heading, TITLE, "accent", "centre")
    said = " ".join(map(say, remarks))
    yield Paragraph(rows.top(2 * BODY.line, GAP), said, BODY, "muted", "centre", middle=True)
    figures = {
        tr("Time"): format_time(solitaire.time_ms),
        tr("Moves"): str(solitaire.game.moves),
    }
    if result and not result.priced:
        figures[tr("Good moves")] = "…"
    elif result:
        figures[tr("Good moves")] = percent(result.accuracy.percent) if result.accuracy else "–"
    cells = rows.top(56, 2).columns(len(figures))
    for (name, figure), cell in zip(figures.items(), cells, strict=True):
        lines = Cutter(cell)
        yield caption(lines.top(20), name, "centre")
        yield Label(lines.rest, figure, HEADING, align="centre")
    yield Label(rows.top(22), describe_par(par), BODY, "muted", "centre")
