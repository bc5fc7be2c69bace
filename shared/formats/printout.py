"""A tournament as a page to print: the coming heats, the standings, results and corrections."""

from importlib.resources import files

from msgspec.structs import asdict

from eightoff.shared.formats.templating import templates_in
from eightoff.shared.i18n.language import Language, language
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.standings import decimals_to_tell_apart, format_time
from eightoff.shared.text import isolated, name_key
from eightoff.shared.tournament.bracket import promoted
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Correction, Result, Round, Tournament


def as_html(tournament: Tournament, code: str = "en") -> bytes:
    templates = templates_in(files("eightoff.shared.formats"), language(code), _shown)
    page = templates.get_template("printable.html", globals={"names": names_in(tournament)})
    helpers = {"times_of": _times_of, "notes_on": _notes_on, "describe": _describe}
    return page.render(
        helpers,
        tournament=tournament,
        format=format_of(tournament.plan),
        draw=_draw(tournament),
        classes=sorted({row.class_name for row in tournament.standings} - {""}, key=name_key),
    ).encode()


def _shown(value: object) -> object:
    return value if hasattr(value, "__html__") else isolated(str(value))


def names_in(tournament: Tournament) -> dict[int, str]:
    """Also of the entries that were merged into others, which corrections may speak of."""
    names = tournament.names
    for merge in reversed(tournament.corrections):
        if merge.kind == "withdraw" and merge.into in names:
            names.setdefault(merge.player, names[merge.into])
    return names


def _draw(tournament: Tournament) -> list[Round]:
    """The heats to come, unless they would only be the standings over again."""
    if not (coming := tournament.next):
        return []
    everyone_together = coming.kind == "round" and not (coming.heat_number(0) or coming.byes)
    return [] if everyone_together else [coming, *tournament.later]


def _times_of(heat: tuple[Result, ...], words: Language) -> dict[int, str]:
    """Of those who did not finish too, since it is what parts those with as many cards up."""
    raced = {result.player: result.standing for result in heat if result.standing}
    decimals = decimals_to_tell_apart(raced.values())
    return {player: words.decimal(format_time(s.time_ms, decimals)) for player, s in raced.items()}


def _notes_on(heat: tuple[Result, ...], in_final: bool, words: Language) -> dict[int, str]:
    tr, moved_up = words.tr, promoted(heat)

    def notes(result: Result) -> str:
        state = result.standing.state if result.standing else ""
        # Only a correction leaves someone who raced without a place.
        disqualified = bool(state) and not (result.place or result.corrected)
        found = {
            tr("No-show"): not (result.place or disqualified),
            tr("Disqualified"): disqualified,
            tr("Unfinished"): state in ("racing", "out_of_time"),
            tr("Gave up"): state == "gave_up",
            tr("Winner") if in_final else tr("Advanced"): result.advanced,
            tr("Corrected"): result.corrected,
            tr("Moved up by a correction"): result.player in moved_up,
            _handicap(result.handicap, words): result.handicap != NO_HANDICAP,
        }
        return " · ".join(note for note, applies in found.items() if applies)

    return {result.player: notes(result) for result in heat}


def _handicap(given: Handicap, words: Language) -> str:
    cells = words.trn("{count} cell", "{count} cells", given.cells)
    delay = words.tr("starts {time} late", time=format_time(1000 * given.delay))
    parts = [cells] * (given.cells < NO_HANDICAP.cells) + [delay] * bool(given.delay)
    return words.tr("Handicap: {text}", text=", ".join(parts))


def _describe(correction: Correction, names: dict[int, str], words: Language) -> str:
    tr, facts = words.tr, asdict(correction) | {"who": names.get(correction.player, "?")}
    when = tr("After race {after}", **facts) if correction.after else tr("Before the first race")
    other = names.get(correction.into, "?")
    what = {
        "add": tr("{name} was added", **facts),
        "withdraw": tr("Two entries were merged as {name}", name=correction.name or facts["who"])
        if correction.into
        else tr("{who} was withdrawn", **facts),
        "disqualify": tr("{name} was disqualified", name=facts["who"]),
        "rename": tr("{name} and {other} swapped names", name=facts["who"], other=other)
        if correction.into
        else tr("A player was renamed {name}", **facts),
        "void": tr("Race {race} was voided", **facts),
        "place": tr("{who} was given place {place} in race {race}", **facts)
        if correction.place
        else tr("{who} was marked as a no-show in race {race}", **facts),
        "finish": tr("The organiser ended the tournament"),
    }
    return f"{when}: {what[correction.kind]}"
