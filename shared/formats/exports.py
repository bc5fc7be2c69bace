"""A tournament's results as files: for a spreadsheet, for a program and for a printer."""

import io
import json
import re
import zipfile
from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from eightoff.shared.errors import InputError
from eightoff.shared.formats import racefiles, spreadsheets
from eightoff.shared.formats.club import standings
from eightoff.shared.formats.club.standings import SeasonTable
from eightoff.shared.formats.printout import as_html
from eightoff.shared.i18n.language import language
from eightoff.shared.race.handicaps import NO_HANDICAP
from eightoff.shared.text import clean, nth_that_day
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.naming import names_in
from eightoff.shared.tournament.values import Correction, Result, Round, StandingsRow, Tournament

JSON_FORMAT, JSON_VERSION = "eightoff-tournament", 1
DAMAGED_ENDING = "-damaged.txt"
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]')
_A_DEVICE_ON_WINDOWS = re.compile(r"(CON|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_MOST_NAME_BYTES = 180  # of the 255 that a file system allows, to leave room for date and ending


def file_stem(title: str, date: str, nth: int = 1) -> str:
    """Such as `Juleturnering 2026-12-25`: a name that every system allows, less its ending."""
    name = clean(_NOT_IN_A_FILE_NAME.sub(" ", title)).encode()[:_MOST_NAME_BYTES]
    day = nth_that_day(date, nth)
    stem = f"{name.decode(errors='ignore').strip('. ') or 'Eight Off'} {day}".strip()
    return f"_{stem}" if _A_DEVICE_ON_WINDOWS.match(stem) else stem


def as_csv(tournament: Tournament, code: str = "en") -> bytes:
    """The standings, as Excel expects them where that language is spoken."""
    words, rows = language(code), tournament.standings
    columns: list[tuple[str, Sequence[str | float | None]]] = [
        (words.tr("Place"), [row.place for row in rows]),
        (words.tr("Name"), [row.name for row in rows]),
        *(
            (words.say(column.heading), [cell.value for cell in column.cells])
            for column in format_of(tournament.plan).columns(tournament)
        ),
        (words.tr("Status"), [words.say(row.remark) for row in rows]),
        (words.tr("Tournament"), [tournament.plan.title] * len(rows)),
        (words.tr("Date"), [tournament.date] * len(rows)),
    ]
    if any(row.class_name for row in rows):
        columns += [
            (words.tr("Class"), [row.class_name for row in rows]),
            (words.tr("Place in class"), [row.class_place for row in rows]),
        ]
    if any(row.guest for row in rows):
        columns.append((words.tr("Guest"), [words.tr("Yes") if r.guest else "" for r in rows]))
    lines = zip(*([heading, *cells] for heading, cells in columns), strict=True)
    return spreadsheets.as_csv(lines, words)


def as_json(tournament: Tournament, table: SeasonTable | None = None) -> bytes:
    """Everything, with a name beside each player's number and a label on each figure."""
    names = names_in(tournament)

    def who(player: int) -> dict[str, object]:
        return {"player": player, "name": names.get(player)}

    def standing(row: StandingsRow) -> dict[str, object]:
        line = {"place": row.place, **who(row.player), "state": row.state}
        line |= {"class": row.class_name or None, "class_place": row.class_place}
        return line | {"guest": row.guest} | format_of(tournament.plan).figures(row)

    def result(result: Result) -> dict[str, object]:
        raced = result.standing
        return {
            "place": result.place,
            **who(result.player),
            "state": raced.state if raced else "no_show",
            "cards": raced.home if raced else None,
            "moves": raced.moves if raced else None,
            "time_ms": raced.time_ms if raced else None,
            "barred": result.barred,
            "advanced": result.advanced,
            "corrected": result.corrected,
            "handicap": None if result.handicap == NO_HANDICAP else asdict(result.handicap),
        }

    def round_(round_: Round, played: bool) -> dict[str, object]:
        heats = [
            {"heat": number, "players": [result(r) if played else who(r.player) for r in heat]}
            for number, heat in enumerate(round_.heats, round_.turn or 1)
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
        if correction.is_swap:
            line["swapped_with"] = who(correction.into)
        elif correction.is_merge:
            line |= {"merged_into": who(correction.into), "name_given": correction.name}
        if kind in ("void", "place"):
            line["race"] = correction.race
        if kind == "place":
            line["place"] = correction.place or None
        return {**line, "after_races": correction.after, "undone": correction.undone}

    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "title": tournament.plan.title,
        "date": tournament.date or None,
        "season": tournament.season or None,
        "plan": asdict(tournament.plan),
        "status": tournament.status,
        "provisional": tournament.status != "finished",
        "standings": list(map(standing, tournament.standings)),
        "rounds": [round_(each, played=True) for each in tournament.played],
        "next_round": round_(tournament.next, played=False) if tournament.next else None,
        "later_turns": [round_(each, played=False) for each in tournament.later],
        "corrections": list(map(correction, tournament.corrections)),
        "announcement": tournament.announcement,
        "season_table": standings.as_data(table) if table else None,
    }
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _race_file_name(race: int) -> str:
    return f"race-{race:02}{racefiles.SUFFIX}"


def as_race_files(packed: Mapping[int, bytes], code: str) -> dict[str, bytes]:
    """From the races as the server has them, by number, to files by name.

    In place of a damaged one there is a note, in the language with this code.
    """
    files = {}
    for number, data in packed.items():
        name = _race_file_name(number)
        try:
            files[name] = racefiles.unpack(data).encode()
        except InputError:
            note = language(code).tr("The moves of this race are damaged. Its results still count.")
            files[f"{name}{DAMAGED_ENDING}"] = f"{note}\n".encode()
    return files


def as_file(
    name: str, tournament: Tournament, code: str, table: SeasonTable | None = None
) -> bytes:
    """In the format that the name's ending asks for; CSV if none."""
    if _is_csv(name):
        return as_csv(tournament, code)
    if name.lower().endswith(".json"):
        return as_json(tournament, table)
    return as_html(tournament, code, table)


def as_files(
    name: str, tournament: Tournament, code: str, table: SeasonTable | None
) -> dict[str, bytes]:
    """By name. A CSV holds one table, so the season's goes beside it."""
    files = {name: as_file(name, tournament, code, table)}
    if table and _is_csv(name):
        files[f"{name.rsplit('.', 1)[0]}-season.csv"] = standings.as_csv(table, code)
    return files


def _is_csv(name: str) -> bool:
    return not name.lower().endswith((".json", ".html", ".htm"))


def as_zip(packed: Mapping[int, bytes], code: str) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in as_race_files(packed, code).items():
            archive.writestr(name, content)
    return data.getvalue()
