"""The backup and restore commands, beside real servers."""

import asyncio
import re

from tests.e2e.processes import server_command as command
from tests.e2e.raw_clients import Raw


async def play(player, numbers):
    for seq in numbers:
        await player.send(type="act", race=1, seq=seq, action="3D-e" if seq % 2 else "undo")
        assert (await player.hear("ack", "error"))["type"] == "ack"


async def test_a_race_goes_on_from_its_backup_and_from_what_that_replaced(processes, tmp_path):
    server, file = processes.server(), tmp_path / "backup.sqlite3"
    ann = await Raw.join(server.url)
    await ann.start()
    await play(ann, [1, 2, 3])
    done = await asyncio.to_thread(command, "--data", server.data, "backup", file)
    assert (done.returncode, done.stderr) == (0, "")
    refused = await asyncio.to_thread(command, "restore", file, "--data", server.data)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (2, 1)
    assert "server is using" in refused.stderr
    await play(ann, [4, 5])
    server.kill()
    server.wait()
    assert (server.data / "server.sqlite3-wal").exists()

    said = command("restore", file, "--data", server.data).stdout
    assert [path.name for path in server.data.glob("server.sqlite3*")] == ["server.sqlite3"]
    kept = re.search("kept as (.*)", said)[1]
    assert command("restore", kept, "--data", tmp_path / "undone").returncode == 0
    for folder, last in ((server.data, 3), (tmp_path / "undone", 5)):
        again = await Raw.join(f"{processes.server(data=folder).url}/{ann.code}")
        assert (await again.hear("game"))["seq"] == last
        await play(again, [last + 1])
