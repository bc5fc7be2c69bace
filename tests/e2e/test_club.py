"""The window's way to a real club: its server, its backup, and another computer."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from eightoff.client.network import hosting
from eightoff.client.network.connection import BackgroundConnection
from eightoff.client.play.club_session import ClubSession
from eightoff.server.runtime.storage.tables import MUST_WIPE
from eightoff.shared.errors import EightOffError
from eightoff.shared.protocol.club_messages import AddMembers, RemoveMember
from eightoff.shared.system.folders import data_folder
from tests.e2e.processes import wait_for
from tests.scenarios.people.searching import bytes_in


@contextmanager
def own_club():
    process, addresses = hosting.spawn_server(data_folder() / "server", "--personal", "--port=0")
    session = ClubSession(hosting.owner_key)
    connection = BackgroundConnection(addresses[0], session, lambda: None)
    try:
        wait_for(lambda: connection.poll() and session.club, "the club")
        yield session, connection
    finally:
        connection.close()
        process.terminate()
        process.wait()


def test_the_club_goes_into_one_file_and_comes_back_on_another_computer(tmp_path, monkeypatch):
    file, other = tmp_path / "Klubbens kopi æøå.sqlite3", tmp_path / "notes.sqlite3"
    with own_club() as (session, connection):
        session.request(AddMembers(("Åse", "Bo")))
        wait_for(lambda: connection.poll() and session.members, "the members")
        hosting.back_up(hosting.local_clubs()[0].id, file)
    monkeypatch.setenv("EIGHTOFF_HOME", str(tmp_path / "another"))
    other.write_text("Milk, eggs")
    with pytest.raises(EightOffError, match=r"That did not work\. Cannot restore .*notes"):
        hosting.restore(other)
    hosting.restore(file)
    with own_club() as (elsewhere, _):
        assert elsewhere.club == session.club


def test_a_removed_name_leaves_the_disk_at_once_and_the_file_is_then_rebuilt():
    folder = data_folder() / "server"

    def is_rebuilt():
        with closing(sqlite3.connect(folder / "server.sqlite3")) as db:
            return not db.execute("SELECT 1 FROM notes WHERE name = ?", (MUST_WIPE,)).fetchall()

    with own_club() as (session, connection):
        session.request(AddMembers(("Zenobia", "Bo")))
        wait_for(lambda: connection.poll() and session.members, "the members")
        assert "Zenobia" in bytes_in(folder)
        session.request(RemoveMember(1))
        wait_for(lambda: connection.poll() and session.removals, "the removal")
        assert "Zenobia" not in bytes_in(folder)
        wait_for(is_rebuilt, "the rebuilding")
