"""Adding another computer's profile to this one's. Doing it again changes nothing."""

import heapq
import sqlite3
from collections import Counter
from datetime import date

import msgspec
from msgspec.structs import replace

from eightoff.client.play.results import GameResult
from eightoff.client.play.solitaire import SavedGame
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.preferences import OF_THIS_COMPUTER
from eightoff.client.storage.profile import Profile
from eightoff.client.storage.rivals import friend_called, merge_friends

# `WHERE true` is how SQLite tells an upsert's ON from a join's.
_UNIONS = (
    "INSERT OR IGNORE INTO helped SELECT * FROM theirs.helped",
    "INSERT OR IGNORE INTO seen SELECT * FROM theirs.seen",
    "INSERT OR IGNORE INTO examined SELECT * FROM theirs.examined",
    "INSERT OR IGNORE INTO pars SELECT * FROM theirs.pars",
    "INSERT INTO listed_challenges SELECT * FROM theirs.listed_challenges WHERE true"
    " ON CONFLICT (key) DO UPDATE SET listing = excluded.listing"
    " WHERE json_extract(listing, '$.state') = 'waiting'"
    " AND json_extract(excluded.listing, '$.state') != 'waiting'",
    "INSERT INTO challenges SELECT * FROM theirs.challenges WHERE true ON CONFLICT (id) DO UPDATE"
    " SET own = max(own, excluded.own), tries = max(tries, excluded.tries),"
    " answer = coalesce(answer, excluded.answer)",
    # Each computer counts its own tries, so a puzzle that was missed there is due here.
    "INSERT INTO puzzles (puzzle, solved, missed_at)"
    " SELECT puzzle, solved, 0 * missed_at FROM theirs.puzzles WHERE true"
    " ON CONFLICT (puzzle) DO UPDATE SET solved = max(solved, excluded.solved),"
    " missed_at = coalesce(missed_at, excluded.missed_at)",
    "INSERT INTO raced SELECT * FROM theirs.raced WHERE true ON CONFLICT (key) DO UPDATE"
    " SET date = excluded.date, finished = excluded.finished, won = excluded.won"
    " WHERE julianday(excluded.date) > julianday(date)",
)
# A race that is here without its meetings is one against a rival who has been forgotten.
_NEW_OR_LATER_RACES = """
    SELECT DISTINCT race FROM theirs.meetings AS other
    WHERE race NOT IN (SELECT key FROM main.races)
    OR julianday(date) > (SELECT max(julianday(date)) FROM main.meetings WHERE race = other.race)
"""


def merge_profiles(ours: Profile, theirs: Profile) -> int:
    """All or nothing. Returns how many finished games were new."""
    added, their_clubs = 0, [_as_known_elsewhere(club, theirs) for club in theirs.clubs.all]
    with ours.database.transaction() as db:
        db.execute("ATTACH ? AS theirs", (str(theirs.database.path),))
        db.execute("BEGIN IMMEDIATE")  # so that no window's game comes between reading and writing
        for statement in _UNIONS:
            db.execute(statement)
        _merge_settings(db, ours, theirs)
        _merge_rivals(db)
        _merge_clubs(db, ours.clubs.all, their_clubs)
        results, new = _merge_results(db)
        _merge_games(db, results, new)
        added = len(new)
    with ours.database.transaction() as db:
        db.execute("DETACH theirs")
    return added


def _merge_settings(db: sqlite3.Connection, ours: Profile, theirs: Profile) -> None:
    """What has been chosen on this computer stands."""
    for name, value in db.execute("SELECT * FROM theirs.settings").fetchall():
        if name not in OF_THIS_COMPUTER:
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, value))
    here, there = ours.preferences, theirs.preferences
    unions = {
        "lessons_done": sorted(there.lessons_done | here.lessons_done),
        "hosting_keys": there.hosting_keys | here.hosting_keys,
    }
    for name, union in unions.items():
        db.execute("REPLACE INTO settings VALUES (?, ?)", (name, _text(union)))


def _merge_rivals(db: sqlite3.Connection) -> None:
    for name, friend in db.execute("SELECT * FROM theirs.aliases").fetchall():
        merge_friends(db, name, friend)
    for (race,) in db.execute(_NEW_OR_LATER_RACES).fetchall():
        db.execute("DELETE FROM main.meetings WHERE race = ?", (race,))
        db.execute("REPLACE INTO races SELECT * FROM theirs.races WHERE key = ?", (race,))
        meetings = db.execute("SELECT * FROM theirs.meetings WHERE race = ?", (race,)).fetchall()
        rows = [(friend_called(db, friend), *rest) for friend, *rest in meetings]
        db.executemany("INSERT INTO meetings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    db.execute("INSERT OR IGNORE INTO races SELECT * FROM theirs.races")


def _as_known_elsewhere(club: KnownClub, profile: Profile) -> KnownClub:
    """With what the club knows its member by, since another computer has a secret of its own."""
    return replace(club, own=False, number=0, device=profile.device_for(club.id))


def _merge_clubs(db: sqlite3.Connection, ours: list[KnownClub], theirs: list[KnownClub]) -> None:
    for club in theirs:
        merged = club
        if known := next((one for one in ours if one.is_same(club)), None):
            # Links may have been replaced, and the computer that was there last has the new ones.
            older, newer = sorted((club, known), key=lambda one: one.opened_at)
            # Who the player is in the club is taken whole from one side.
            who = known if known.member or not club.member else club
            own_link = newer if newer.member == who.member and newer.member_key else who
            merged = replace(
                older.with_news(newer),
                number=known.number,
                member=who.member,
                member_key=own_link.member_key,
                device=who.device,
            )
        elif not (club.key or club.organiser_key or club.member_key):
            continue
        row = merged.number or None, _text(replace(merged, number=0))
        db.execute("REPLACE INTO clubs VALUES (?, ?)", row)


def _merge_results(db: sqlite3.Connection) -> tuple[list[GameResult], list[GameResult]]:
    """Returns them all, and the new ones. They are stored anew, in the order of their playing."""
    ours, theirs = _results_in(db, "main"), _results_in(db, "theirs")
    unmatched, new = Counter(map(_bare, ours)), []
    for result in theirs:
        if unmatched[_bare(result)]:
            unmatched[_bare(result)] -= 1
        else:
            new.append(result)
    # An accuracy cannot be worked out again once the game's race file has gone.
    priced = {_bare(result): result for result in theirs if result.accuracy}
    completed = [one if one.accuracy else priced.get(_bare(one), one) for one in ours]
    merged = list(heapq.merge(completed, new, key=_when))
    if merged != ours:
        # Under new ids, by which an open window knows to read them all again.
        (last,) = db.execute("SELECT coalesce(max(id), 0) FROM main.results").fetchone()
        db.execute("DELETE FROM main.results")
        db.executemany("INSERT INTO results VALUES (?, ?)", enumerate(map(_text, merged), last + 1))
    return merged, new


def _results_in(db: sqlite3.Connection, schema: str) -> list[GameResult]:
    decoder = msgspec.json.Decoder(GameResult)
    rows = db.execute(f"SELECT result FROM {schema}.results ORDER BY id")
    return [decoder.decode(stored) for (stored,) in rows]


def _bare(result: GameResult) -> tuple[object, ...]:
    """Without what is worked out afterwards."""
    return result.day, result.began, result.number, result.rules, result.moves, result.time_ms


def _when(result: GameResult) -> tuple[date, float]:
    return result.day, result.began.timestamp() if result.began else 0


def _merge_games(db: sqlite3.Connection, results: list[GameResult], new: list[GameResult]) -> None:
    """A game that has ended on either computer is over. One that went two ways is kept twice."""
    ours = _games_in(db, "main")
    ended_there = set(map(_dealing, new))
    outdated = [slot for slot, game in ours.items() if _dealing(game) in ended_there]
    ended = set(map(_dealing, results))
    for game in _games_in(db, "theirs").values():
        if _dealing(game) in ended or any(_leads_to(game, own) for own in ours.values()):
            continue
        outdated += [slot for slot, own in ours.items() if _leads_to(own, game)]
        db.execute("INSERT INTO games (game, begun) VALUES (?, 1)", (_text(game),))
    db.executemany("DELETE FROM main.games WHERE id = ?", zip(outdated))


def _games_in(db: sqlite3.Connection, schema: str) -> dict[int, SavedGame]:
    query = f"SELECT id, game FROM {schema}.games WHERE begun AND NOT damaged ORDER BY id"
    rows = db.execute(query)
    return {slot: msgspec.json.decode(stored, type=SavedGame) for slot, stored in rows}


def _dealing(game: SavedGame | GameResult) -> tuple[object, ...]:
    """What a game shares with its result. Release 0.1.0 noted no time, so its games match none."""
    return game.number, game.rules, game.began or type(game)


def _leads_to(earlier: SavedGame, later: SavedGame) -> bool:
    same_game = (earlier.board, _dealing(earlier)) == (later.board, _dealing(later))
    return same_game and later.actions[: len(earlier.actions)] == earlier.actions


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
