"""A tournament as a page to print: the standings, each round's results and the corrections."""

from importlib.resources import files

from msgspec.structs import asdict

from eightoff.shared.i18n.language import Language, language
from eightoff.shared.race.standings import decimals_to_tell_apart, format_time
from eightoff.shared.text import isolated
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Correction, Result, Tournament


def as_html(tournament: Tournament, code: str = "en") -> bytes:
    import jinja2  # late, since it would slow every start for the sake of a rare export

    environment = jinja2.Environment(
        autoescape=True,
        finalize=lambda value: isolated(str(value)),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    source = files("eightoff.shared.formats").joinpath("printable.html").read_text("utf-8")
    words, names = language(code), tournament.names
    page = environment.from_string(source, {"words": words, "tr": words.tr, "names": names})
    helpers = {"times_of": _times_of, "notes_on": _notes_on, "describe": _describe}
    return page.render(helpers, tournament=tournament, format=format_of(tournament.plan)).encode()


def _times_of(heat: tuple[Result, ...], words: Language) -> dict[int, str]:
    """Of those who did not finish too, since it is what parts those with as many cards up."""
    raced = {result.player: result.standing for result in heat if result.standing}
    decimals = decimals_to_tell_apart(raced.values())
    return {player: words.decimal(format_time(s.time_ms, decimals)) for player, s in raced.items()}


def _notes_on(result: Result, in_final: bool, words: Language) -> str:
    tr, state = words.tr, result.standing.state if result.standing else ""
    notes = {
        tr("No-show"): not (state or result.place),
        tr("Unfinished"): state in ("racing", "out_of_time"),
        tr("Gave up"): state == "gave_up",
        tr("Winner") if in_final else tr("Advanced"): result.advanced,
        tr("Corrected"): result.corrected,
    }
    return " · ".join(note for note, applies in notes.items() if applies)


def _describe(correction: Correction, names: dict[int, str], words: Language) -> str:
    tr, facts = words.tr, asdict(correction) | {"who": names.get(correction.player, "?")}
    when = tr("After race {after}", **facts) if correction.after else tr("Before the first race")
    what = {
        "add": tr("{name} was added", **facts),
        "withdraw": tr("{who} was withdrawn", **facts),
        "disqualify": tr("{name} was disqualified", name=facts["who"]),
        "rename": tr("A player was renamed {name}", **facts),
        "void": tr("Race {race} was voided", **facts),
        "place": tr("{who} was given place {place} in race {race}", **facts)
        if correction.place
        else tr("{who} was marked as a no-show in race {race}", **facts),
        "finish": tr("The organiser ended the tournament"),
    }
    return f"{when}: {what[correction.kind]}"
