"""The player's puzzles: those that are ready, those that were missed, and those that are solved."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec

from eightoff.client.storage.database import UNREADABLE, Database
from eightoff.shared.coaching.puzzles import Level, Puzzle

_PUZZLES_BETWEEN = 3  # before one that was missed comes back


class PuzzleStore:
    """The puzzles that are ready, and the missed ones that will come back.

    Time is counted in puzzles that were tried, so it needs no clock.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, puzzles: Iterable[Puzzle], examined: Iterable[str] = ()) -> None:
        """`examined` are the race files that have now been searched for one."""
        with self._database.transaction() as db:
            rows = ((_text(puzzle),) for puzzle in puzzles)
            db.executemany("INSERT OR IGNORE INTO puzzles (puzzle) VALUES (?)", rows)
            db.executemany("INSERT OR IGNORE INTO examined VALUES (?)", zip(examined))

    def examined(self) -> set[str]:
        with self._database.transaction() as db:
            return {race for (race,) in db.execute("SELECT race FROM examined")}
        return set()

    def ready(self, level: Level | None) -> list[Puzzle]:
        """Those not yet tried. With no level, they are from the player's games."""
        untried = self._where("NOT solved AND missed_at IS NULL")
        return [puzzle for puzzle in untried if puzzle.level == level]

    def missed(self) -> list[Puzzle]:
        """Those that are due back, the longest ago first. At 0 are another computer's."""
        since = "(SELECT max(id) FROM puzzle_tries) - missed_at"
        return list(self._where(f"NOT solved AND (missed_at = 0 OR {since} >= {_PUZZLES_BETWEEN})"))

    @property
    def solved(self) -> int:
        with self._database.transaction() as db:
            return int(db.execute("SELECT count(*) FROM puzzles WHERE solved").fetchone()[0])
        return 0

    def tried(self, puzzle: Puzzle, *, solved: bool) -> None:
        """By the first answer."""
        self.add([puzzle])
        with self._database.transaction() as db:
            now = db.execute("INSERT INTO puzzle_tries DEFAULT VALUES").lastrowid
            db.execute("DELETE FROM puzzle_tries WHERE id < ?", (now,))
            update = "UPDATE puzzles SET solved = ?, missed_at = ? WHERE puzzle = ?"
            db.execute(update, (solved, None if solved else now, _text(puzzle)))

    def _where(self, condition: str) -> Iterator[Puzzle]:
        rows = []
        with self._database.transaction() as db:
            query = f"SELECT puzzle FROM puzzles WHERE {condition} ORDER BY missed_at, id"
            rows = db.execute(query).fetchall()
        for (stored,) in rows:
            with suppress(*UNREADABLE):
                yield msgspec.json.decode(stored, type=Puzzle)


def _text(puzzle: Puzzle) -> str:
    return msgspec.json.encode(puzzle).decode()
