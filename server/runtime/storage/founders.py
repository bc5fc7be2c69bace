"""For a server's owner: which addresses have stored how much, and deleting what one has."""

import sqlite3
from collections import Counter
from contextlib import closing, suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from eightoff.server.runtime.storage import clubs, sizes, tables
from eightoff.server.runtime.storage.failures import not_saved
from eightoff.server.runtime.storage.migrations.versions import MIGRATIONS
from eightoff.server.runtime.storage.reading import reading
from eightoff.server.runtime.storage.store import FILE_NAME, claimed
from eightoff.shared.system.sqlite import open_database

Network = IPv4Network | IPv6Network
_ROOMS_BY_TABLE = {"rooms": "id", "shelf": "id", "races": "room", "files": "room", "sizes": "room"}


def stored_in(folder: Path) -> tuple[int, Counter[str]]:
    """In bytes: all of it, and that of each founder."""
    with reading(folder) as db:
        return sizes.of_database(db)[0], sizes.by_founder(db)


def clubs_by_founder(folder: Path) -> Counter[str]:
    """How many each has started, but for the server's owner."""
    query = "SELECT founder, count(*) FROM clubs WHERE founder IS NOT NULL GROUP BY founder"
    with reading(folder) as db:
        return Counter(dict(db.execute(query)))


def forget_all_from(folder: Path, network: Network) -> tuple[int, int]:
    """Its clubs, and its rooms but for other clubs' evenings. Says how many of each.

    The server must be stopped.
    """
    known = {*stored_in(folder)[1], *clubs_by_founder(folder)}
    founders = [(one,) for one in known if _is_in(one, network)]
    path = str(folder / FILE_NAME)
    try:
        with claimed(folder), closing(open_database(path, MIGRATIONS)) as db:
            db.text_factory = tables.lenient_text
            counts = _delete(db, founders)
            with suppress(sqlite3.Error):  # with no space for that, the server reuses the pages
                db.execute("VACUUM")
            return counts
    except sqlite3.Error as error:
        raise not_saved(path, error) from None


def _delete(db: sqlite3.Connection, founders: list[tuple[str]]) -> tuple[int, int]:
    with db:
        db.execute("CREATE TEMP TABLE wanted (founder TEXT PRIMARY KEY)")
        db.executemany("INSERT INTO wanted VALUES (?)", founders)
        db.execute("CREATE TEMP TABLE going (room INTEGER PRIMARY KEY)")
        numbers = [n for (n,) in db.execute("SELECT number FROM clubs WHERE founder IN wanted")]
        rooms = set[int]()
        for number in numbers:
            clubs.write(db, dropped := clubs.dropping(db, number))
            rooms |= {-number, *dropped.rooms}  # as the sizes have its moves
        db.executemany("INSERT INTO going VALUES (?)", [(room,) for room in rooms])
        db.execute(
            "INSERT OR IGNORE INTO going SELECT room FROM sizes"
            " WHERE founder IN wanted AND room NOT IN (SELECT id FROM evenings)"
        )
        for table, column in _ROOMS_BY_TABLE.items():
            db.execute(f"DELETE FROM {table} WHERE {column} IN going")
        # The very last row stays, so that the numbering of actions never begins again.
        db.execute("DELETE FROM actions WHERE room IN going AND id < (SELECT max(id) FROM actions)")
        return len(numbers), db.execute("SELECT count(*) FROM going WHERE room >= 0").fetchone()[0]


def _is_in(founder: str, network: Network) -> bool:
    try:
        return ip_network(founder).overlaps(network)
    except ValueError:  # the server's own computer, or an address that was not known
        return False
