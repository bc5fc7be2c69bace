"""A whole tournament, by a client that knows only what the protocol's page says."""

import msgpack
from websockets.asyncio.client import connect

from eightoff.shared.engine.boards import parse_board
from eightoff.shared.solver.solving import solve
from tests.e2e.raw_clients import Raw


async def until(client, status):
    while (tournament := (await client.hear("tournament"))["tournament"])["status"] != status:
        pass
    return tournament


async def play(client, *, wins):
    game = await client.hear("game")
    moves = solve(parse_board(game["game"]["board"])).moves if wins else ["give_up"]
    for seq, move in enumerate(moves, start=1):
        await client.send(type="act", race=game["race"], seq=seq, action=str(move))


async def test_a_knockout_with_a_lookalike_and_a_latecomer(processes):
    server = processes.server()
    olga = await Raw.join(server.url, "Olga", hello={"tournament": True}, max_queue=None)
    url = f"{server.url}/{olga.code}"
    await olga.send(type="set_plan", plan={"format": "knockout", "heat_size": 2})
    await olga.send(type="enter", names=["Ann", "Joe", "Cy"])
    while len((await until(olga, "check_in"))["standings"]) < 3:
        pass
    async with connect(url, proxy=None) as jo:
        await jo.send(
            msgpack.packb({"type": "hello", "version": 1, "name": "Jo", "token": "j" * 16})
        )
        goodbye = msgpack.unpackb(await jo.recv())
    assert (goodbye["code"], goodbye["values"]) == ("name_like_listed", {"name": "Joe"})
    seats = {
        name: await Raw.join(url, name, name * 8, max_queue=None) for name in ("Ann", "Joe", "Cy")
    }

    async def race(winner, loser, then="break"):
        await olga.send(type="start")
        await play(seats[winner], wins=True)
        await play(seats[loser], wins=False)
        await until(olga, "running")
        return await until(olga, then)

    await race("Joe", "Cy")
    seats["Late"] = await Raw.join(url, "Late", "Late" * 8, max_queue=None)
    await olga.send(type="preview_entry", names=["Late"])
    preview = await olga.hear("entry_preview")
    assert (preview["before"]["kind"], preview["after"]["kind"]) == ("final", "round")
    await olga.send(type="enter", names=["Late"])
    await race("Late", "Ann")
    final = await race("Joe", "Late", then="finished")
    assert [row["name"] for row in final["standings"]] == ["Joe", "Late", "Ann", "Cy"]
    await olga.send(type="direct", what="close")
    assert (await olga.hear("goodbye"))["code"] == "room_closed"
    for seat in seats.values():
        await seat.socket.close()
