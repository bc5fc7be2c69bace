"""A tournament's results as files: for a spreadsheet, for a program and for a printer."""

import csv
import io
import json
import zipfile
from collections.abc import Mapping

from msgspec.structs import asdict

from eightoff.shared.formats import racefiles
from eightoff.shared.formats.printout import as_html
from eightoff.shared.i18n.language import language
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Correction, Result, Round, Row, Tournament

JSON_FORMAT, JSON_VERSION = "eightoff-tournament", 1


def _as_text(name: str) -> str:
    """A spreadsheet would otherwise run a name like `=1+1` as a formula."""
    risky = name.startswith(("\t", "\r")) or name.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{name}" if risky else name


def as_csv(tournament: Tournament, code: str = "en") -> bytes:
    """The standings, as Excel expects them where that language is spoken."""
    words, text = language(code), io.StringIO()
    columns = format_of(tournament.plan).columns(tournament)
    separator = ";" if words.decimal_sign == "," else ","
    writer = csv.writer(text, delimiter=separator, lineterminator="\r\n")
    headings = (words.say(column.heading) for column in columns)
    writer.writerow([words.tr("Place"), words.tr("Name"), *headings, words.tr("Status")])
    for index, row in enumerate(tournament.standings):
        figures = (column.cells[index].text(words) for column in columns)
        writer.writerow([row.place, _as_text(row.name), *figures, words.say(row.remark)])
    return text.getvalue().encode("utf-8-sig")


def as_json(tournament: Tournament) -> bytes:
    """Everything, with a name beside each player's number and a label on each figure."""
    names = tournament.names

    def who(player: int) -> dict[str, object]:
        return {"player": player, "name": names.get(player)}

    def standing(row: Row) -> dict[str, object]:
        line = {"place": row.place, **who(row.player), "state": row.state}
        return line | format_of(tournament.plan).figures(row)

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


def as_file(name: str, tournament: Tournament, code: str) -> bytes:
    """In the format that the name's ending asks for; CSV if none."""
    if name.lower().endswith(".json"):
        return as_json(tournament)
    return (as_html if name.lower().endswith((".html", ".htm")) else as_csv)(tournament, code)


def as_zip(packed: Mapping[int, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in as_race_files(packed).items():
            archive.writestr(name, content)
    return data.getvalue()
