"""Finding the profile's damaged rows, and taking them out before anything reads them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.json import decode

from eightoff.client.play.results import GameResult, Par
from eightoff.client.play.solitaire import SavedGame, Solitaire
from eightoff.client.storage.challenges import ListedChallenge
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.database import UNREADABLE, Database
from eightoff.client.storage.preferences import TYPES
from eightoff.client.storage.race_counts import RaceKind
from eightoff.shared.coaching.puzzles import Puzzle
from eightoff.shared.engine.deals import DealNumber, deal
from eightoff.shared.engine.rules import Rules
from eightoff.shared.errors import EightOffError
from eightoff.shared.formats.challenges import is_intact
from eightoff.shared.formats.racefiles import unpack
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.race.standings import Count

_Flag = Literal[0, 1]


def _check_setting(name: str, value: str) -> None:
    if name in TYPES:  # any other is a later release's
        decode(value, type=TYPES[name])


def _check_game(slot: int, stored: str, _begun: int, set_aside: int) -> None:
    if set_aside:
        return
    game = Solitaire.resume(decode(stored, type=SavedGame), slot)
    if game.number and game.game.start.columns != deal(game.number).columns:
        raise ValueError("another deal's cards")
    if game.try_number and len(game.rivals) != 1:
        raise ValueError("a challenge without its challenger")


def _check_result(_id: int, stored: str) -> None:
    decode(stored, type=GameResult)


def _check_par(_number: int, rules: str, par: str) -> None:
    decode(rules, type=Rules)
    decode(par, type=Par)


def _check_puzzle(_id: int, stored: str, *_: object) -> None:
    _position = decode(stored, type=Puzzle).position


def _check_challenge(_id: str, _own: int, _tries: int, answer: str | None) -> None:
    if answer is not None and not is_intact(answer):
        raise ValueError("a damaged answer")


def _check_listing(_key: str, stored: str) -> None:
    if not is_intact(decode(stored, type=ListedChallenge).code):
        raise ValueError("a damaged challenge")


def _check_club(_id: int, stored: str) -> None:
    decode(stored, type=KnownClub)


def _check_race(_key: str, file: bytes | None) -> None:
    if file is not None:
        unpack(file)


class _Table(NamedTuple):
    holds: Phrase  # as in "1 of your …"
    row: Any  # the types of its columns
    check: Callable[..., None] | None = None  # raises if what they hold makes no sense


_NOTES, _PUZZLES = Phrase("notes on deals"), Phrase("puzzles")
_TABLES = {
    "settings": _Table(Phrase("settings"), tuple[str, str], _check_setting),
    "games": _Table(Phrase("unfinished games"), tuple[int, str, _Flag, _Flag], _check_game),
    "results": _Table(Phrase("results"), tuple[int, str], _check_result),
    "helped": _Table(_NOTES, tuple[DealNumber]),
    "seen": _Table(_NOTES, tuple[str]),
    "pars": _Table(_NOTES, tuple[DealNumber, str, str], _check_par),
    "puzzles": _Table(_PUZZLES, tuple[int, str, _Flag, Count | None], _check_puzzle),
    "examined": _Table(_PUZZLES, tuple[str]),
    "challenges": _Table(
        Phrase("challenges"), tuple[str, _Flag, Count, str | None], _check_challenge
    ),
    "listed_challenges": _Table(Phrase("challenges"), tuple[str, str], _check_listing),
    "raced": _Table(Phrase("results"), tuple[str, RaceKind, str, _Flag, _Flag]),
    "races": _Table(Phrase("race files"), tuple[str, bytes | None], _check_race),
    "meetings": _Table(
        Phrase("races against rivals"),
        tuple[str, str, str, str, DealNumber | None, Literal[-1, 0, 1], Count, Count],
    ),
    "clubs": _Table(Phrase("links to clubs"), tuple[int, str], _check_club),
    "aliases": _Table(Phrase("rivals' other names"), tuple[str, str]),
}
HISTORY_TABLES = ("results", "pars")
SHORT_TABLES = tuple(name for name in _TABLES if name not in HISTORY_TABLES)


def remove_damaged_rows(database: Database, tables: Iterable[str] = tuple(_TABLES)) -> None:
    """They stay in a copy of the file, and `problems` says what they were."""
    with database.transaction() as db:
        damaged = [
            (name, rowid)
            for name in tables
            for rowid, *row in db.execute(f"SELECT rowid, * FROM {name}")
            if not _is_sound(row, _TABLES[name])
        ]
        if not damaged:
            return
        copy = database.keep_a_copy()
        for name, rowid in damaged:
            db.execute(f"DELETE FROM {name} WHERE rowid = ?", (rowid,))
        for kind, count in Counter(_TABLES[name].holds.text for name, _ in damaged).items():
            database.problems.append(
                EightOffError(
                    "Some of your saved data was damaged: {count} of your {kind}. Only what was "
                    "damaged is left out. The old file is kept as {path}.",
                    count=count,
                    kind=Phrase(kind),
                    path=copy,
                )
            )


def _is_sound(row: list[object], table: _Table) -> bool:
    try:
        msgspec.convert(row, table.row, builtin_types=[bytes])
        if table.check:
            table.check(*row)
    except UNREADABLE:
        return False
    return True
