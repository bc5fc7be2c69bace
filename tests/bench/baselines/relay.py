"""The baseline: websockets and msgpack, with no rules and no disk.

It acknowledges each move, and sends each room what has changed ten times a second.
"""

import asyncio
import random
from contextlib import suppress

import msgpack
import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

rooms = {}


async def update(members, changed):
    await asyncio.sleep(random.random() / 10)
    while True:
        await asyncio.sleep(0.1)
        if changed:
            progress = {"type": "progress", "race": 1, "standings": list(changed.values())}
            broadcast(members, msgpack.packb(progress))
            changed.clear()


async def talk(socket):
    if socket.request.path not in rooms:
        room = [], {}
        rooms[socket.request.path] = (*room, asyncio.create_task(update(*room)))
    members, changed, _ = rooms[socket.request.path]
    members.append(socket)
    player = len(members)
    await socket.send(msgpack.packb({"type": "welcome", "player": player}))
    with suppress(ConnectionClosed):
        async for frame in socket:
            seq = msgpack.unpackb(frame)["seq"]
            changed[player] = [player, 0, seq, 0, "racing"]
            await socket.send(msgpack.packb({"type": "ack", "race": 1, "seq": seq}))


async def main():
    async with serve(talk, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main())
