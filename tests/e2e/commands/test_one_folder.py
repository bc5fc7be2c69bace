"""The window and the command have one folder, and each can meet the other's server there."""

import shutil
from contextlib import closing

from eightoff.client.network import hosting
from eightoff.server.runtime.storage.store import Store
from tests.e2e.processes import server_command
from tests.e2e.raw_clients import Raw
from tests.support import ROOT

SAMPLE = ROOT / "tests" / "data" / "versions" / "0.2.0" / "club" / "server"


def test_the_windows_old_folder_is_moved_once(home):
    shutil.copytree(SAMPLE, home / "hosted")
    first = server_command("season", "--json")
    assert "have moved" in first.stderr
    assert not (home / "hosted").exists()
    for flags in (["--hosted"], ["--data", home / "hosted"], ["--data", SAMPLE]):
        again = server_command("season", "--json", *flags)
        assert (again.stdout, again.stderr) == (first.stdout, "")


def test_the_old_folder_stays_while_a_server_is_in_it(home):
    with closing(Store(home / "hosted")):
        refused = server_command("season")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (2, 1)
    assert "an earlier Eight Off" in refused.stderr
    assert (home / "hosted" / "server.sqlite3").exists()


async def test_the_window_uses_the_commands_server_which_stays_public(home, processes, tmp_path):
    (key_file := tmp_path / "key").write_text("a long enough key")
    server = processes.server("--hosting-key-file", key_file, data=home / "server")
    assert hosting.ensure_server().nearby.port == int(server.port)
    ann = await Raw.join(server.url, hello={"owner_key": hosting.owner_key()})
    await ann.send(type="open_up", owner_key=hosting.owner_key(), way="address", url="https://a.b")
    assert (await ann.hear("refused"))["code"] == "not_the_owner"
    assert "Another server is using" in server_command("--port", 0).stderr


def test_the_command_says_when_the_windows_server_has_the_folder(home):
    process, _ = hosting.spawn_server(home / "server", "--personal", "--port=0")
    try:
        refused = server_command("--port", 0)
    finally:
        process.terminate()
        process.wait()
    assert (refused.returncode, len(refused.stderr.splitlines())) == (2, 1)
    assert "window started is using" in refused.stderr
