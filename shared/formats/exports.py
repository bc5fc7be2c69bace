"""A tournament's results as files: for a spreadsheet, for a program and for a printer."""

import csv
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

from msgspec.structs import asdict

from eightoff.shared.formats import racefiles
from eightoff.shared.race.standings import decimals_to_tell_apart, format_time
from eightoff.shared.tournament.values import Correction, Result, Round, RoundKind, Row, Tournament

JSON_FORMAT, JSON_VERSION = "eightoff-tournament", 1

_WORDS = {  # English, Danish
    "tournament": ("Tournament", "Turnering"),
    "series": ("Series", "Serie"),
    "knockout": ("Knockout", "Cup"),
    "provisional": ("Provisional standings", "Foreløbig stilling"),
    "final_standings": ("Final standings", "Slutstilling"),
    "players": ("Players", "Spillere"),
    "place": ("Place", "Placering"),
    "name": ("Name", "Navn"),
    "total": ("Total", "I alt"),
    "discarded_rounds": ("Discarded rounds", "Fratrukne runder"),
    "discarded_points": ("Discarded points", "Fratrukne point"),
    "discard_note": ("Points in brackets are discarded.", "Point i parentes tæller ikke med."),
    "game": ("Eight Off", "Otte kabale"),
    "winner": ("Winner", "Vinder"),
    "points_note": (
        "A place gives that many points, and the lowest total wins. "
        "A round that is missed gives the number of entrants plus one.",
        "Placeringen giver lige så mange point, og den laveste sum vinder. "
        "En runde, man ikke er med i, giver antallet af deltagere plus én.",
    ),
    "time_note": (
        "For those who did not finish, the time is when that many cards were first up.",
        "For dem, der ikke kom i mål, viser tiden, hvornår så mange kort første gang var oppe.",
    ),
    "reached": ("Round reached", "Nåede til runde"),
    "status": ("Status", "Status"),
    "round": ("Round {}", "Runde {}"),
    "qualifying": ("Qualifying", "Kvalifikation"),
    "final": ("Final", "Finale"),
    "race_off": ("Round {}, race-off", "Runde {}, omkamp"),
    "heat": ("Heat", "Heat"),
    "byes": ("Byes", "Oversiddere"),
    "deal": ("Deal", "Udlæg"),
    "race": ("Race", "Løb"),
    "cards": ("Cards", "Kort"),
    "moves": ("Moves", "Træk"),
    "time": ("Time", "Tid"),
    "in": ("", ""),
    "out": ("Knocked out", "Slået ud"),
    "withdrawn": ("Withdrawn", "Udgået"),
    "disqualified": ("Disqualified", "Diskvalificeret"),
    "no_show": ("No-show", "Udeblevet"),
    "racing": ("Unfinished", "Ikke i mål"),
    "finished": ("", ""),
    "gave_up": ("Gave up", "Gav op"),
    "out_of_time": ("Unfinished", "Ikke i mål"),
    "advanced": ("Advanced", "Videre"),
    "corrected": ("Corrected", "Rettet"),
    "corrections": ("Corrections", "Rettelser"),
    "undone": ("undone", "fortrudt"),
    "before": ("Before the first race", "Før første løb"),
    "after": ("After race {}", "Efter løb {}"),
    "did_add": ("{name} was added", "{name} blev tilføjet"),
    "did_withdraw": ("{who} was withdrawn", "{who} udgik"),
    "did_disqualify": ("{who} was disqualified", "{who} blev diskvalificeret"),
    "did_rename": ("A player was renamed {name}", "En deltager blev omdøbt til {name}"),
    "did_void": ("Race {race} was voided", "Løb {race} blev kasseret"),
    "did_place": (
        "{who} was given place {place} in race {race}",
        "{who} blev rettet til nr. {place} i løb {race}",
    ),
    "did_no_show": (
        "{who} was marked as a no-show in race {race}",
        "{who} blev noteret som udeblevet i løb {race}",
    ),
    "did_finish": ("The organiser ended the tournament", "Arrangøren afsluttede turneringen"),
}


@dataclass(frozen=True)
class _Language:
    danish: bool

    def word(self, key: str) -> str:
        return _WORDS[key][self.danish]

    def decimal(self, text: str) -> str:
        return text.replace(".", ",") if self.danish else text

    def number(self, value: float | None) -> str:
        return "" if value is None else self.decimal(f"{value:.2f}".rstrip("0").rstrip("."))

    def title(self, round_: Round) -> str:
        return self.word(round_.kind).format(round_.number)

    def times(self, heat: tuple[Result, ...]) -> dict[int, str]:
        """Of those who did not finish too, since it is what parts those with as many cards up."""
        raced = {result.player: result.standing for result in heat if result.standing}
        decimals = decimals_to_tell_apart(raced.values())
        return {p: self.decimal(format_time(s.time_ms, decimals)) for p, s in raced.items()}

    def notes(self, result: Result, kind: RoundKind) -> str:
        state = result.standing.state if result.standing else "in" if result.place else "no_show"
        keys = (
            [state]
            + ["winner" if kind == "final" else "advanced"] * result.advanced
            + ["corrected"] * result.corrected
        )
        return " · ".join(filter(None, map(self.word, keys)))

    def correction(self, correction: Correction, names: dict[int, str]) -> str:
        kind = "no_show" if correction.kind == "place" and not correction.place else correction.kind
        when = self.word("after" if correction.after else "before").format(correction.after)
        who = names.get(correction.player, "?")
        return f"{when}: " + self.word(f"did_{kind}").format(who=who, **asdict(correction))


def _rounds_scored(tournament: Tournament) -> int:
    return max((len(row.points) for row in tournament.standings), default=0)


def _as_text(name: str) -> str:
    """A spreadsheet would otherwise run a name like `=1+1` as a formula."""
    risky = name.startswith(("\t", "\r")) or name.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{name}" if risky else name


def as_csv(tournament: Tournament, language: str = "en") -> bytes:
    """The standings, as Excel expects them where that language is spoken."""
    say = _Language(language == "da")
    series, rounds = tournament.plan.format == "series", _rounds_scored(tournament)

    def scores(row: Row) -> list[str]:
        if not series:
            return [str(row.reached)]
        return [
            *map(say.number, row.points),
            *[""] * (rounds - len(row.points)),
            say.number(sum(row.points[index] for index in row.discarded)),
            # With a letter, since Excel reads "1, 2" or "1 2" as a number or a date.
            " ".join(f"R{index + 1}" for index in sorted(row.discarded)),
            say.number(row.total),
        ]

    headings = [say.word("reached")]
    if series:
        headings = [say.word("round").format(index + 1) for index in range(rounds)]
        headings += map(say.word, ("discarded_points", "discarded_rounds", "total"))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if say.danish else ",", lineterminator="\r\n")
    writer.writerow([say.word("place"), say.word("name"), *headings, say.word("status")])
    for row in tournament.standings:
        writer.writerow([row.place, _as_text(row.name), *scores(row), say.word(row.state)])
    return text.getvalue().encode("utf-8-sig")


def as_json(tournament: Tournament) -> bytes:
    """Everything, with a name beside each player's number and a label on each figure."""
    names = tournament.names

    def who(player: int) -> dict[str, object]:
        return {"player": player, "name": names.get(player)}

    def standing(row: Row) -> dict[str, object]:
        line = {"place": row.place, **who(row.player), "state": row.state}
        if tournament.plan.format == "knockout":
            return {**line, "round_reached": row.reached}
        rounds = [
            {"round": index + 1, "points": points, "discarded": index in row.discarded}
            for index, points in enumerate(row.points)
        ]
        return {**line, "rounds": rounds, "total": row.total}

    def result(result: Result) -> dict[str, object]:
        raced = result.standing
        return {
            "place": result.place,
            **who(result.player),
            "state": raced.state if raced else "no_show",
            "cards": raced.home if raced else None,
            "moves": raced.moves if raced else None,
            "time_ms": raced.time_ms if raced else None,
            "advanced": result.advanced,
            "corrected": result.corrected,
        }

    def round_(round_: Round, played: bool) -> dict[str, object]:
        heats = [
            {"heat": number, "players": [result(r) if played else who(r.player) for r in heat]}
            for number, heat in enumerate(round_.heats, 1)
        ]
        line = {**asdict(round_), "heats": heats, "byes": list(map(who, round_.byes))}
        return {**line, "race_file": _race_file_name(round_.race)} if round_.race else line

    def correction(correction: Correction) -> dict[str, object]:
        kind = correction.kind
        line: dict[str, object] = {"kind": kind}
        if kind not in ("void", "finish"):
            line |= who(correction.player)
        if kind in ("add", "rename"):
            line["name_given"] = correction.name
        if kind in ("void", "place"):
            line["race"] = correction.race
        if kind == "place":
            line["place"] = correction.place or None
        return {**line, "after_races": correction.after, "undone": correction.undone}

    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "plan": asdict(tournament.plan),
        "status": tournament.status,
        "provisional": tournament.status != "finished",
        "standings": list(map(standing, tournament.standings)),
        "rounds": [round_(each, played=True) for each in tournament.played],
        "next_round": round_(tournament.next, played=False) if tournament.next else None,
        "corrections": list(map(correction, tournament.corrections)),
        "announcement": tournament.announcement,
    }
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _race_file_name(race: int) -> str:
    return f"race-{race:02}{racefiles.SUFFIX}"


def as_race_files(packed: Mapping[int, bytes]) -> dict[str, bytes]:
    """From the races as the server has them, by number, to files by name."""
    return {_race_file_name(n): racefiles.unpack(data).encode() for n, data in packed.items()}


def as_file(name: str, tournament: Tournament, language: str) -> bytes:
    """In the format that the name's ending asks for; CSV if none."""
    if name.lower().endswith(".json"):
        return as_json(tournament)
    return (as_html if name.lower().endswith((".html", ".htm")) else as_csv)(tournament, language)


def as_zip(packed: Mapping[int, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in as_race_files(packed).items():
            archive.writestr(name, content)
    return data.getvalue()


def as_html(tournament: Tournament, language: str = "en") -> bytes:
    """A page to print: the standings, each round's results and the corrections."""
    import jinja2  # late, since it would slow every start for the sake of a rare export

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    source = files("eightoff.shared.formats").joinpath("printable.html").read_text(encoding="utf-8")
    page = environment.from_string(source).render(
        tournament=tournament,
        say=_Language(language == "da"),
        names=tournament.names,
        rounds=_rounds_scored(tournament),
    )
    return page.encode()
