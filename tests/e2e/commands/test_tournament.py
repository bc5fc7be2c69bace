import asyncio
import csv
import json

import pytest
from websockets.sync.client import connect

from eightoff.shared.engine.boards import parse_board
from eightoff.shared.protocol.messages import GIVE_UP, VERSION, Act, Hello, Snapshot, Start
from eightoff.shared.protocol.wire import decode_report, encode
from eightoff.shared.system.race_reading import read_race
from tests.e2e.processes import run, wait_for
from tests.e2e.raw_clients import TOKEN, Raw, get
from tests.support import PATIENCE


@pytest.mark.parametrize("format_", ["series", "knockout"])
def test_33_bots_with_the_server_killed_in_the_middle(processes, tmp_path, format_):
    export = tmp_path / "standings.csv"
    flags = ["tournament", "--format", format_, "--rounds", 2, "--heat-size", 6, "--players", 33]
    flags += ["--auto", "--break", 1, "--export", export]
    server = processes.server(*flags)
    code = server.says(r"Room code: (\w+)")[1]
    bots = processes.start(
        "eightoff", "bot", server.url, "--room", code, "--count", 33, "--pace", 60, "--json"
    )

    def second_race_is_on():
        state = json.loads(get(server, f"/{code}/state.json"))
        played = len(state["tournament"]["played"])
        # A busy machine may look too late, when that race is over.
        runners = state["race"]["runners"] if state["race"] else []
        return played > 1 or (played and any(runner["home"] for runner in runners))

    wait_for(second_race_is_on, "the second race")
    server.kill()
    server.wait()
    again = processes.server(*flags, data=server.data)
    assert again.says(r"Room code: (\w+)")[1] == code
    assert (again.wait(PATIENCE), bots.wait(PATIENCE)) == (0, 0)
    exported = list(csv.DictReader(export.read_text("utf-8-sig").splitlines()))
    reported = json.loads(bots.output)["results"]
    assert len(exported) == 33
    assert [(r["Name"], int(r["Place"])) for r in exported] == [
        (r["name"], r["place"]) for r in reported
    ]
    assert all(row["finished"] for row in reported)


async def test_an_export_has_a_last_race_that_is_too_long_to_pack_at_once(processes, tmp_path):
    flags = ["--rounds", 1, "--players", 3, "--auto", "--break", 1]
    server = processes.server("tournament", *flags, "--export", tmp_path / "out.csv")
    url = f"{server.url}/{server.says(r'Room code: ([A-Z]+)')[1]}"

    async def play(name):
        player = await Raw.join(url, name, name * 16, max_queue=None)
        board = parse_board((await player.hear("game"))["game"]["board"])
        actions = [f"{board.columns[0][-1]}-e", "undo"] * 400
        for seq, action in enumerate([*actions, GIVE_UP], start=1):
            await player.send(type="act", race=1, seq=seq, action=action)
        await player.hear("goodbye")

    await asyncio.gather(*map(play, "ABC"))
    assert server.wait(PATIENCE) == 0
    race = read_race(tmp_path / "out-races" / "race-01.eightoff")
    assert sorted((one.name, len(one.actions)) for one in race.players) == [(n, 800) for n in "ABC"]


async def test_the_printed_key_and_no_other_gives_the_controls(processes):
    server = processes.server("tournament")
    code, key = server.says(r"Room code: (\w+)\nOrganiser's key: (\S+)").groups()
    url = f"{server.url}/{code}"
    first = await Raw.join(url, "First")
    assert (await first.hear("room"))["host"] is None
    with pytest.raises(Exception, match="1000"):
        await Raw.join(url, "Eve", "e" * 16, hello={"key": "wrong"})
    organiser = await Raw.join(url, "Olga", "o" * 16, hello={"key": key.lower()})
    assert (await organiser.hear("room"))["host"] == 2
    assert key not in await asyncio.to_thread(get, server, f"/{code}/state.json")


def test_the_big_screen_agrees_with_the_export(processes, browser, tmp_path):
    (names := tmp_path / "names.csv").write_bytes(
        "Navn;Klub\r\n<script>x</script>;A\r\nSøren;B\r\nÅse;B\r\n".encode("cp1252")
    )
    listed = run("entrants", names, command="eightoff-server").stdout
    assert listed == "<script>x</script>\nSøren\nÅse\n"
    server = processes.server("tournament", "--entrants", names, "--rounds", 1)
    code, key = server.says(r"Room code: (\w+)\nOrganiser's key: (\S+)").groups()
    bot = processes.start("eightoff", "bot", server.url, "--room", code, "--pace", 500, "--json")
    page = browser.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(f"http://127.0.0.1:{server.port}/{code}")
    for name in ("<script>x</script>", "Bot"):
        page.get_by_text(name, exact=True).first.wait_for()
    # The organiser races too, and so keeps the round open until the page has shown it.
    with connect(f"{server.url}/{code}", proxy=None, max_queue=None) as organiser:
        organiser.send(encode(Hello(VERSION, "Søren", TOKEN, key=key)))
        organiser.send(encode(Start()))
        page.wait_for_selector("body[data-view=live]")
        while not isinstance(decode_report(organiser.recv(PATIENCE)), Snapshot):
            pass
        organiser.send(encode(Act(1, 1, GIVE_UP)))
        page.wait_for_selector("body[data-view=standings]")
    shown = page.locator("[data-place]").evaluate_all("all => all.map(r => +r.dataset.place)")
    assert bot.wait(PATIENCE) == 0
    exported = csv.DictReader(get(server, f"/{code}/standings.csv").lstrip("\ufeff").splitlines())
    assert shown == [int(row["Place"]) for row in exported] == [1, 2, 3, 3]
    assert shown == [row["place"] for row in json.loads(bot.output)["results"]]
