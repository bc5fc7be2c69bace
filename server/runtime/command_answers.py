"""A running server's answers to the commands that have left a request in its folder."""

import asyncio
from functools import partial

from eightoff.server.runtime.admin import inbox, requests
from eightoff.server.runtime.service import Service
from eightoff.server.runtime.storage.store import Store

_LOOK_SECONDS = 0.1


async def answer_commands(service: Service, store: Store) -> None:
    """Runs until it is cancelled."""

    async def carry_out(request: bytes) -> bytes:
        answer = service.change_clubs(partial(requests.carry_out, request, service.hub, store))
        while store.unsaved or service.stopped.is_set():
            await asyncio.sleep(_LOOK_SECONDS)
        return answer

    while True:
        await inbox.answer_requests(service.options.data, carry_out)
        await asyncio.sleep(_LOOK_SECONDS)
