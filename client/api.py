"""The public Python API for writing a bot. `docs/technical/python.md` has an example.

What is named here keeps working in later versions.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any

from msgspec.structs import replace

from eightoff.client.network.invites import parse_invite
from eightoff.client.network.online_bots import BotGroup, OnlineBot
from eightoff.client.play.session import Session
from eightoff.shared.engine.game import Command, LooseAction, as_action
from eightoff.shared.engine.rules import Position
from eightoff.shared.errors import IllegalMoveError
from eightoff.shared.formats import racefiles
from eightoff.shared.protocol.messages import Start
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.recording import Recording

__all__ = ["Strategy", "run_bot"]

Strategy = Callable[[Position], Iterable[LooseAction]]
_MOST_UNANSWERED = 50  # actions; a quick strategy then goes at the server's pace


def run_bot(
    invite: str, name: str, strategy: Strategy, *, races: int | None = 1, hosting_key: str = ""
) -> list[Recording]:
    """Join a room, marked as a bot, and return the recordings of the races that it plays there.

    It stays for so many races, or with `None` for all, and returns sooner if the room closes or its
    tournament ends. With an invite that has no room code, it makes a room and races alone;
    a server may require its `hosting_key` for that.

    `strategy` is given each opening position, and yields its actions. It runs in a thread, so it
    may think or sleep. If it ends without a win the bot gives up, and if the race ends first it is
    left to itself. Raises `IllegalMoveError` at an illegal move, and `EightOffError` if the room
    turns the bot away.
    """
    server = parse_invite(invite)
    recordings: list[Recording] = []

    async def stay() -> None:
        async with BotGroup(hosting_key) as group:
            bot = await group.join(server, name, pace=None)
            while races is None or len(recordings) < races:
                if not server.code:
                    await bot.insist(lambda: bot.session.request(Start()), lambda s: s.can_play)
                await bot.until(lambda session: session.can_play or session.event_is_over)
                if not bot.session.can_play:
                    return
                recordings.append(await _race(bot, strategy))

    try:
        asyncio.run(stay())
    except RefusedError as error:
        if error.code != "room_closed":
            raise
    return recordings


async def _race(bot: OnlineBot, strategy: Strategy) -> Recording:
    session = bot.session
    assert session.game is not None
    number, opening = session.race_number, session.game.position
    owner = [racer.standing.player for racer in session.racers].index(session.player or 0)

    def done(session: Session) -> bool:
        own = session.standing
        return session.race_number != number or own is None or own.state != "racing"

    def steps() -> Iterator[LooseAction]:
        yield from strategy(opening)

    coming, end = steps(), asyncio.ensure_future(bot.until(done))
    try:
        while not end.done():
            await bot.until(lambda s: done(s) or (s.can_play and len(s.pending) < _MOST_UNANSWERED))
            step = asyncio.wrap_future(_next_in_a_thread(iter(()) if done(session) else coming))
            either: list[asyncio.Future[Any]] = [step, end]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if step.done() and session.can_play and not done(session):
                _take(session, step.result())
            step.cancel()
    finally:
        end.cancel()
    await bot.until(lambda s: s.race_number != number or all(racer.place for racer in s.racers))
    return replace(racefiles.parse_packed(await bot.fetch(number)), owner=owner)


def _next_in_a_thread(steps: Iterator[LooseAction]) -> Future[LooseAction | None]:
    """Not an executor's, since Ctrl-C and the program's end would wait for that."""
    step: Future[LooseAction | None] = Future()
    step.set_running_or_notify_cancel()

    def think() -> None:
        try:
            step.set_result(next(steps, None))
        except BaseException as error:
            step.set_exception(error)

    threading.Thread(target=think, daemon=True).start()
    return step


def _take(session: Session, step: LooseAction | None) -> None:
    assert session.game is not None
    if step is None or session.take_refusal("too_many_moves"):
        session.give_up(time.perf_counter())
        return
    action = as_action(step)
    session.game.act(action)  # for the reason, since a session ignores what is illegal
    if not session.act(action, time.perf_counter()) and isinstance(action, Command):
        raise IllegalMoveError("The host has turned undo off for this race.")
