"""A tournament as a page to print: the whole of it, or one sheet with how everyone stands."""

from functools import partial
from importlib.resources import files

from eightoff.shared.club.seasons import SCORING
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.formats.club.standings import EveningResult, SeasonTable
from eightoff.shared.formats.templating import templates_in
from eightoff.shared.i18n.language import Language, language
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.standings import decimals_to_tell_apart
from eightoff.shared.text import format_time, isolated, name_key
from eightoff.shared.tournament.bracket import promoted
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.naming import correction_text, names_in
from eightoff.shared.tournament.summary import names_of, summary_of
from eightoff.shared.tournament.values import Result, Round, Tournament


def as_html(tournament: Tournament, code: str = "en", table: SeasonTable | None = None) -> bytes:
    return _render(
        "printable.html",
        code,
        names=names_in(tournament),
        table=table,
        times_of=_times_of,
        notes_on=_notes_on,
        correction_text=correction_text,
        names_of=partial(names_of, tournament),
        tournament=tournament,
        summary=summary_of(tournament),
        format=format_of(tournament.plan),
        draw=_draw(tournament),
        classes=sorted({row.class_name for row in tournament.standings} - {""}, key=name_key),
    )


def as_sheet(evening: EveningResult | None, table: SeasonTable | None, code: str) -> bytes:
    """A whole document, which needs no other file."""
    return _render("sheet.html", code, evening=evening, table=table)


def _render(template: str, code: str, **values: object) -> bytes:
    templates = templates_in(files("eightoff.shared.formats"), language(code), _shown)
    return templates.get_template(template).render(values, SCORING=SCORING).encode()


def _shown(value: object) -> object:
    return value if hasattr(value, "__html__") else isolated(str(value))


def _draw(tournament: Tournament) -> list[Round]:
    """The heats to come, unless they would only be the standings over again."""
    if not (coming := tournament.next):
        return []
    everyone_together = coming.kind == "round" and not (coming.heat_number(0) or coming.byes)
    return [] if everyone_together else tournament.coming


def _times_of(heat: tuple[Result, ...], words: Language) -> dict[int, str]:
    """Of those who did not finish too, since it is what parts those with as many cards up."""
    raced = {result.player: result.standing for result in heat if result.standing}
    decimals = decimals_to_tell_apart(raced.values())
    return {player: words.decimal(format_time(s.time_ms, decimals)) for player, s in raced.items()}


def _notes_on(heat: tuple[Result, ...], in_final: bool, words: Language) -> dict[int, str]:
    tr, moved_up = words.tr, promoted(heat)

    def notes(result: Result) -> str:
        found = {
            words.say(result.remark): result.remark is not None,
            tr("Winner") if in_final else tr("Advanced"): result.advanced,
            tr("Corrected"): result.corrected,
            tr("Moved up by a correction"): result.player in moved_up,
            _handicap(result.handicap, words): result.handicap != NO_HANDICAP,
        }
        return " · ".join(note for note, applies in found.items() if applies)

    return {result.player: notes(result) for result in heat}


def _handicap(given: Handicap, words: Language) -> str:
    parts = map(words.say, given.in_words(STANDARD))
    return words.tr("Handicap: {text}", text=", ".join(parts))
