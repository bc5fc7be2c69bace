"""The public Python API for writing a bot. `docs/python.md` has an example.

What is named here keeps working in later versions.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator

from eightoff.client.bot_runner import OnlineBot, Troupe
from eightoff.client.invites import parse_invite
from eightoff.client.session import Session
from eightoff.shared import racefiles
from eightoff.shared.errors import IllegalMoveError
from eightoff.shared.game import Action, Command
from eightoff.shared.moves import Move
from eightoff.shared.protocol import Start
from eightoff.shared.recording import Recording
from eightoff.shared.rules import Position

__all__ = ["Strategy", "run_bot"]

Strategy = Callable[[Position], Iterable[Move | Action]]


def run_bot(invite: str, name: str, strategy: Strategy, *, races: int = 1) -> list[Recording]:
    """Join a room, marked as a bot, play so many races, and return their recordings.

    `strategy` is given each opening position, and yields its moves. It runs in a thread, so it may
    think or sleep for as long as it likes. If it ends without a win, the bot gives up. With an
    invite that has no room code, the bot makes a room and races alone.

    Raises `IllegalMoveError` at an illegal move, and `EightOffError` if the room turns it away.
    """
    server = parse_invite(invite)

    async def stay() -> list[Recording]:
        async with Troupe() as troupe:
            bot = await troupe.join(server, name, pace=None)
            return [await _race(bot, strategy, start=not server.code) for _ in range(races)]

    return asyncio.run(stay())


async def _race(bot: OnlineBot, strategy: Strategy, *, start: bool) -> Recording:
    session = bot.session
    if start:
        await bot.insist(lambda: session.request(Start()), lambda session: session.can_play)
    await bot.until(lambda session: session.can_play)
    assert session.game is not None
    number, opening = session.race_number, session.game.position

    def playing() -> bool:
        return session.can_play and session.race_number == number

    def steps() -> Iterator[Move | Action]:
        yield from strategy(opening)

    coming = steps()
    while playing():
        step = await asyncio.to_thread(lambda: next(coming, None))
        if playing():
            _take(session, step)
    await bot.until(lambda s: s.race_number != number or all(r.place for r in s.racers))
    return racefiles.parse_race(racefiles.unpack(await bot.fetch(number)))


def _take(session: Session, step: Move | Action | None) -> None:
    assert session.game is not None
    if step is None:
        session.give_up(time.perf_counter())
        return
    action = (step,) if isinstance(step, Move) else step
    session.game.act(action)  # for the reason, since a session ignores what is illegal
    if not session.act(action, time.perf_counter()) and isinstance(action, Command):
        raise IllegalMoveError("The host has turned undo off for this race.")
