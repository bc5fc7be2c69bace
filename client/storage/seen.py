"""The deals whose cards the player has seen, so that no challenge on one is a first try."""

from collections.abc import Callable, Iterable
from hashlib import sha256

from eightoff.client.storage.database import Database
from eightoff.shared.engine.rules import Position


class SeenDeals:
    """Knows a deal by its columns, so under any rules, and also as a board with no number."""

    def __init__(self, database: Database, earlier: Callable[[], Iterable[Position]]) -> None:
        """`earlier` gives those that a profile has traces of from before they were noted."""
        self._database = database
        self._last: Position | None = None
        with database.transaction() as db:
            if db.execute("SELECT 1 FROM chores WHERE name = 'fill seen'").fetchone():
                rows = [(_key(opening),) for opening in earlier()]
                db.executemany("INSERT OR IGNORE INTO seen VALUES (?)", rows)
                db.execute("DELETE FROM chores WHERE name = 'fill seen'")

    def note(self, opening: Position) -> None:
        """Cheap enough for every frame."""
        if opening != self._last:
            self._last = opening
            with self._database.transaction() as db:
                db.execute("INSERT OR IGNORE INTO seen VALUES (?)", (_key(opening),))

    def __contains__(self, opening: Position) -> bool:
        query = "SELECT 1 FROM seen WHERE cards = ?"
        with self._database.transaction() as db:
            return bool(db.execute(query, (_key(opening),)).fetchone())
        return False


def _key(opening: Position) -> str:
    return sha256(b"\xff".join(map(bytes, opening.columns))).hexdigest()[:16]
