import sqlite3
import threading
from contextlib import closing

import pytest

from eightoff.server.core.records import ActionRecord
from eightoff.server.runtime.storage.failures import BusyError, StorageError
from eightoff.server.runtime.storage.store import Store
from eightoff.server.runtime.storage.tables import ACTIONS_A_STATEMENT
from tests.scenarios.world import World


def test_only_old_races_of_closed_rooms_are_forgotten():
    world = World()
    (kept,) = world.race("Bo")
    kept.play("TC-e")
    (gone,) = world.race("Ann")
    gone.play("3D-e", "2C-f", "AC-up", *["undo", "redo"] * 1200)
    gone.leave()
    kept.play("7D-f")

    def forget(days):
        while world.store.forget_some_races(older_than_days=days):
            pass
        db = world.store._db
        actions = [action for (action,) in db.execute("SELECT action FROM actions ORDER BY id")]
        return db.execute("SELECT count(*) FROM races").fetchone()[0], actions

    races, actions = forget(1)
    assert (races, len(actions)) == (2, 2405)
    assert forget(-1) == (1, ["TC-e", "7D-f"])
    ((room, actions, _),) = world.store.open_rooms()
    assert (room.code, [a.action for a in actions]) == (kept.code, ["TC-e", "7D-f"])


@pytest.mark.parametrize("count", [1, ACTIONS_A_STATEMENT, ACTIONS_A_STATEMENT + 1, 100])
def test_a_commit_writes_all_its_actions_in_order_or_none(tmp_path, count):
    actions = [ActionRecord(1, 1, 1, seq, 10 * seq, "undo") for seq in range(1, count + 1)]
    stored = "SELECT room, race, player, seq, time_ms, action FROM actions ORDER BY id"
    with closing(Store(tmp_path)) as kept, closing(sqlite3.connect(kept.path)) as other:
        other.execute(
            f"CREATE TRIGGER spoil BEFORE INSERT ON actions WHEN new.seq = {count}"
            " BEGIN SELECT raise(ABORT, 'the last one fails'); END"
        )
        for action in actions:
            kept.add(action)
        with pytest.raises(StorageError):
            kept.commit()
        assert other.execute(stored).fetchall() == []
        other.execute("DROP TRIGGER spoil")
        kept.commit()
        assert other.execute(stored).fetchall() == actions


def test_a_folder_serves_one_server_at_a_time(tmp_path):
    with closing(Store(tmp_path)), pytest.raises(StorageError, match="Another server"):
        Store(tmp_path)
    Store(tmp_path).close()


def spoil_with_a_lock(kept, other):
    other.execute("BEGIN IMMEDIATE")


def spoil_by_forbidding_writes(kept, other):
    kept._db.execute("PRAGMA query_only = 1")


def spoil_by_filling(kept, other):
    kept._db.execute("PRAGMA max_page_count = 1")


def spoil_by_damage(kept, other):
    other.execute("PRAGMA writable_schema = 1")
    with other:
        other.execute("UPDATE sqlite_master SET sql = 'nonsense' WHERE name = 'notes'")
    other.execute("PRAGMA schema_version = 999")


@pytest.mark.parametrize(
    ("spoil", "remedy"),
    [
        (spoil_with_a_lock, "locked. .* Close the program"),
        (spoil_by_forbidding_writes, "readonly .* writable"),
        (spoil_by_filling, "full. .* Make room on the disk"),
        (spoil_by_damage, "malformed .* The file is damaged"),
    ],
)
def test_a_commit_that_fails_names_its_own_cause(tmp_path, spoil, remedy):
    with closing(Store(tmp_path)) as kept, closing(sqlite3.connect(kept.path)) as other:
        kept.wait_for_locks(False)
        spoil(kept, other)
        with pytest.raises(StorageError, match=remedy):
            kept.commit(long="x" * 100_000)


def test_a_commit_never_overlaps_a_checkpoint(tmp_path):
    began, may_end = threading.Event(), threading.Event()
    with closing(Store(tmp_path)) as kept:
        kept.wait_for_locks(False)
        kept._db.set_trace_callback(
            lambda sql: "checkpoint" in sql and (began.set(), may_end.wait())
        )
        (checkpoint := threading.Thread(target=kept.sync, args=(True,))).start()
        began.wait()
        with pytest.raises(BusyError):
            kept.commit(note=1)
        may_end.set()
        checkpoint.join()
        kept.commit(note=2)
        assert kept.notes() == {"note": 2}
