import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from eightoff.server.runtime.storage.backup import back_up, restore_from
from eightoff.server.runtime.storage.store import FILE_NAME, Store
from eightoff.shared.errors import EightOffError
from tests.scenarios.club import ClubWorld
from tests.support import DATA, copy_folder


def stored(folder, mark):
    with closing(Store(folder)) as store:
        store.commit(mark=mark)
    return folder


def mark_in(folder):
    with closing(Store(folder)) as store:
        return store.notes()["mark"]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.name.endswith(("lock", "-shm"))}


def change(database, statement):
    with closing(sqlite3.connect(database)) as db:
        db.execute(statement)
        db.commit()


@pytest.fixture
def data(tmp_path):
    return stored(tmp_path / "æ 100% #1", "present")


@pytest.fixture
def backup(tmp_path):
    (tmp_path / "stick").mkdir()
    back_up(stored(tmp_path / "earlier", "backed up"), tmp_path / "stick" / "backup")
    return tmp_path / "stick" / "backup"


def test_a_backup_has_what_is_committed_and_leaves_a_running_server_alone(data, backup):
    with closing(Store(data)) as store, closing(sqlite3.connect(data / FILE_NAME)) as writing:
        store.commit(mark="only in the log")
        writing.execute("UPDATE notes SET value = 'not committed'")
        before = contents(data)
        back_up(data, backup)
        assert contents(data) == before
    assert restore_from(backup, data / "new").kept is None
    assert (mark_in(data / "new"), list(backup.parent.iterdir())) == ("only in the log", [backup])


def test_a_backup_does_not_upgrade(tmp_path, backup):
    data = copy_folder(DATA / "versions" / "0.1.0" / "server", tmp_path / "old")
    back_up(data, backup)
    for path in (data / FILE_NAME, backup):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_backup_makes_no_database(tmp_path):
    with pytest.raises(EightOffError, match="no such database"):
        back_up(tmp_path / "none", tmp_path / "backup")
    assert list(tmp_path.iterdir()) == []


def test_a_failed_backup_leaves_the_last_one(data, backup):
    before = contents(backup.parent)
    with (data / FILE_NAME).open("r+b") as file:
        file.seek(4096)
        file.write(b"x" * 4096)
    with pytest.raises(EightOffError, match=r"damaged|malformed"):
        back_up(data, backup)
    assert contents(backup.parent) == before


@pytest.fixture
def club(tmp_path):
    world = ClubWorld(store=Store(tmp_path / "club"))
    with closing(world.store):
        world.evening(["Ann", "Bo"])
        world.race("Cy")[0].play("3D-e")
    return tmp_path / "club"


def test_no_backup_is_made_that_a_server_could_not_start_on(club, tmp_path):
    change(club / FILE_NAME, "UPDATE club SET club = 'x'")
    with pytest.raises(EightOffError, match="club's records are damaged"):
        back_up(club, tmp_path / "backup")
    assert not (tmp_path / "backup").exists()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE evenings SET evening = replace(evening, 'Friday', 'Fridax')",
        "UPDATE shelf SET room = 'x'",
        "UPDATE shelf SET room = replace(room, ',52,', ',50,')",
        "UPDATE rooms SET room = 'x'",
        "UPDATE files SET data = substr(data, 2)",
        "UPDATE actions SET action = 'KS-up' WHERE id = (SELECT max(id) FROM actions)",
    ],
)
def test_a_backup_with_a_damaged_record_says_so_and_replaces_none_that_has_it_whole(
    club, tmp_path, damage
):
    good = tmp_path / "good"
    assert back_up(club, good) == set()
    before = good.read_bytes()
    change(club / FILE_NAME, damage)
    with pytest.raises(EightOffError, match=r"is damaged.*another name"):
        back_up(club, good)
    assert good.read_bytes() == before
    for _ in ("tonight", "tomorrow night"):
        (named,) = back_up(club, tmp_path / "other")
    assert restore_from(tmp_path / "other", tmp_path / "restored").damaged == {named}


@pytest.mark.parametrize("name", [FILE_NAME, f"{FILE_NAME}-wal", "list", f"other/{FILE_NAME}", "."])
def test_a_backup_replaces_nothing_but_a_backup(data, name):
    (data / "list").write_text("Ann\nBo\n")
    stored(data / "other", "another server's")
    before = contents(data)
    with pytest.raises(EightOffError, match="not a backup"):
        back_up(data, data / name)
    assert contents(data) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "No such file|cannot find|not found"),
        (lambda file: file.write_bytes(b""), "not the database of an eightoff server"),
        (lambda file: file.write_text("Ann\n" * 999), "not a database"),
        (lambda file: os.truncate(file, file.stat().st_size - 4096), "damaged|malformed"),
        (lambda file: os.truncate(file, file.stat().st_size - 10), "damaged|malformed"),
        (lambda file: change(file, "DROP TABLE rooms"), "not the database of an eightoff server"),
        (lambda file: change(file, "PRAGMA user_version = 0"), "not the database of an eightoff"),
        (lambda file: change(file, "PRAGMA user_version = 99"), "newer eightoff"),
        (lambda file: change(file, "DROP TABLE shelf"), "no such table"),
        (lambda file: change(file, "INSERT INTO club VALUES (1, '{')"), "records are damaged"),
    ],
)
def test_what_cannot_be_restored_changes_nothing(data, backup, spoil, cause):
    spoil(backup)
    before = contents(data)
    with pytest.raises(EightOffError, match=cause):
        restore_from(backup, data)
    assert contents(data) == before


def test_what_was_there_is_kept_each_time_even_if_it_is_damaged(data, backup):
    first = restore_from(backup, data).kept
    (data / FILE_NAME).write_text("damaged")
    second = restore_from(backup, data).kept
    assert (mark_in(first.parent), second.read_text()) == ("present", "damaged")
    assert mark_in(data) == "backed up"


def test_a_restore_that_fails_at_the_end_puts_everything_back(data, backup, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    before = contents(data)
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(EightOffError, match="Access is denied"):
        restore_from(backup, data)
    assert contents(data) == before


def test_a_copy_of_a_stopped_servers_file_is_restored_and_nothing_is_left_beside_it(data, tmp_path):
    other = stored(tmp_path / "other", "copied")
    before = contents(other)
    restore_from(other / FILE_NAME, data)
    assert (mark_in(data), contents(other)) == ("copied", before)
