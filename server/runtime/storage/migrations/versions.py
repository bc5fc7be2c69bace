"""What makes each format version of the database from the one before."""

from eightoff.server.runtime.storage.migrations.v5_events import give_each_event_its_record
from eightoff.server.runtime.storage.migrations.v5_members import refer_to_members_by_number
from eightoff.shared.system.sqlite import Migration

# A released entry never changes: add another.
MIGRATIONS: tuple[Migration, ...] = (
    (
        "CREATE TABLE notes (name TEXT PRIMARY KEY, value)",
        "CREATE TABLE rooms (id INTEGER PRIMARY KEY, room TEXT NOT NULL)",
        "CREATE TABLE races (room INTEGER, number INTEGER, race TEXT NOT NULL,"
        " day REAL NOT NULL, after_action INTEGER NOT NULL, PRIMARY KEY (room, number))",
        "CREATE INDEX races_by_day ON races (day)",
        "CREATE INDEX races_by_action ON races (after_action)",
        # No index: a commit then writes one page, however many rooms it is for.
        "CREATE TABLE actions (id INTEGER PRIMARY KEY, room INTEGER, race INTEGER,"
        " player INTEGER, seq INTEGER, time_ms INTEGER, action TEXT)",
    ),
    ("CREATE TABLE files (room INTEGER, race INTEGER, data BLOB, PRIMARY KEY (room, race))",),
    (
        "CREATE TABLE shelf (id INTEGER PRIMARY KEY, code TEXT UNIQUE, room TEXT NOT NULL)",
        "CREATE TABLE set_aside (id INTEGER PRIMARY KEY, room, problem TEXT, day REAL)",
        "CREATE TABLE actions_set_aside AS SELECT * FROM actions WHERE 0",
    ),
    (
        "CREATE TABLE club (id INTEGER PRIMARY KEY, club TEXT NOT NULL)",
        # The tournaments that are there become the club's. Until the page of one has been written,
        # its row has only the date.
        "CREATE TABLE evenings (id INTEGER PRIMARY KEY, evening TEXT, date TEXT)",
        "INSERT INTO evenings SELECT id, NULL, date(coalesce((SELECT 86400 * min(day) FROM races"
        " WHERE races.room = kept.id), strftime('%s')), 'unixepoch', 'localtime') FROM"
        " (SELECT id, room FROM rooms UNION SELECT id, room FROM shelf) AS kept"
        " WHERE kept.room LIKE '%\"tournament\":{%'",
    ),
    (
        "CREATE TABLE files_set_aside AS SELECT * FROM files WHERE 0",
        give_each_event_its_record,
        refer_to_members_by_number,
    ),
    (
        # What is stored already counts towards the total, but against no address.
        "CREATE TABLE sizes (room INTEGER, part TEXT, number INTEGER, founder TEXT, bytes INTEGER,"
        " PRIMARY KEY (room, part, number)) WITHOUT ROWID",
    ),
    (
        # The club that is there becomes the server's own. Its keys are listed when it is next
        # written, and until then it is found because it is always in memory.
        "CREATE TABLE clubs (number INTEGER PRIMARY KEY, founder TEXT, unused_since TEXT)",
        "INSERT INTO clubs SELECT 1, NULL, NULL FROM club LIMIT 1",
        "CREATE INDEX clubs_by_founder ON clubs (founder)",
        "CREATE INDEX clubs_unused ON clubs (unused_since) WHERE unused_since IS NOT NULL",
        "CREATE TABLE club_keys (key BLOB PRIMARY KEY, club INTEGER) WITHOUT ROWID",
        "CREATE INDEX club_keys_by_club ON club_keys (club)",
        "ALTER TABLE evenings ADD COLUMN club INTEGER NOT NULL DEFAULT 1",
        "CREATE INDEX evenings_by_club ON evenings (club)",
        "CREATE TABLE days (club INTEGER, date TEXT, page TEXT, PRIMARY KEY (club, date))"
        " WITHOUT ROWID",
        "CREATE TABLE daily_moves (club INTEGER, date TEXT, member INTEGER, moves BLOB,"
        " PRIMARY KEY (club, date, member))",
        "CREATE INDEX daily_moves_by_date ON daily_moves (date)",
    ),
)
