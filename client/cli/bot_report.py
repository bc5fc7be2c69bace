"""Bot races, as the terminal shows them."""

import asyncio
import contextlib
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from eightoff.client.bots.pacing import Pace
from eightoff.client.network.hosting import spawn_server
from eightoff.client.network.invites import Invite
from eightoff.client.network.online_bots import BotGroup, OnlineBot
from eightoff.client.play.session import Session
from eightoff.shared.formats import racefiles
from eightoff.shared.i18n.language import language
from eightoff.shared.protocol.codes import normalise_code
from eightoff.shared.race.headway import DONE
from eightoff.shared.race.standings import Standing, decimals_to_tell_apart
from eightoff.shared.system.commandline import on_stop_signals
from eightoff.shared.system.files import write_file
from eightoff.shared.text import clean, format_time, isolated
from eightoff.shared.tournament.values import Tournament

_DEMO_PLAYERS: dict[str, Pace] = {"Bot 1": 15.0, "Bot 2": 14.0, "Bot 3": 13.0, "Bot 4": 11.0}


def run_bots(
    invite: Invite,
    count: int,
    room_size: int,
    deal: int | None,
    pace: Pace,
    save: Path | None,
    as_json: bool,
    hosting_key: str,
) -> None:
    async def race_once() -> list[Session]:
        players = [(f"Bot {number}", pace) for number in range(1, count + 1)]
        rooms = [players[first : first + room_size] for first in range(0, count, room_size)]
        async with BotGroup(hosting_key) as group:
            hosts = await asyncio.gather(*(group.race_once(invite, room, deal) for room in rooms))
            for host in hosts:
                if save:
                    name = normalise_code(host.session.code) + racefiles.SUFFIX
                    await _save(host, save / name)
            return [host.session for host in hosts]

    sessions = asyncio.run(_stay(invite, count, pace) if invite.code else race_once())
    if as_json:
        print(json.dumps({"results": [row for session in sessions for row in _results(session)]}))
    else:
        for session in sessions:
            if session.tournament:
                for row in session.tournament.standings:
                    print(f"{row.place or '-':>5}  {isolated(clean(row.name))}")
            else:
                Console().print(_table(session))


async def _save(bot: OnlineBot, path: Path) -> None:
    write_file(path, racefiles.unpack(await bot.fetch(bot.session.race_number)).encode())


async def _stay(invite: Invite, count: int, pace: Pace) -> list[Session]:
    """Play whatever the room plays, until it closes or we are told to stop."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    on_stop_signals(lambda: loop.call_soon_threadsafe(stop.set))
    async with BotGroup() as group:
        sessions = [(await group.join(invite, "Bot", pace)).session for _ in range(count)]
        while not stop.is_set() and not all(
            s.status == "ended" or s.event_is_over for s in sessions
        ):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 0.2)
    return [max(sessions, key=lambda s: (s.race.number, s.race.clock_ms) if s.race else (0, 0))]


def run_demo(deal: int | None, save: Path | None) -> None:
    async def watch(server: Invite) -> None:
        async with BotGroup() as group:
            race = asyncio.create_task(group.race_once(server, [*_DEMO_PLAYERS.items()], deal))
            with Live(auto_refresh=False) as live:
                while not race.done():
                    await asyncio.wait([race], timeout=0.1)
                    if group.bots:
                        live.update(_table(group.bots[0].session), refresh=True)
            if not live.console.is_terminal:
                print()  # which Rich leaves out there
            host = race.result()
            if save:
                await _save(host, save)

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        process, addresses = spawn_server(Path(folder), "--bind", "127.0.0.1", "--port", "0")
        try:
            asyncio.run(watch(addresses[0]))
        finally:
            process.terminate()
            process.wait()


def _results(session: Session) -> Iterator[dict[str, object]]:
    if session.tournament:
        yield from _tournament_results(session.tournament, session.code)
        return
    racers = session.race.racers if session.race else ()
    for racer in sorted(racers, key=lambda racer: racer.place or 0):
        yield _result(
            racer.name, racer.place, session.standings[racer.standing.player], session.code
        )


def _tournament_results(tournament: Tournament, code: str) -> Iterator[dict[str, object]]:
    """The place in the tournament, with the figures of the entrant's last race."""
    results = (result for played in tournament.played for heat in played.heats for result in heat)
    last = {result.player: result.standing for result in results if result.standing}
    for row in tournament.standings:
        yield _result(row.name, row.place, last.get(row.player, Standing(row.player)), code)


def _result(name: str, place: int | None, standing: Standing, code: str) -> dict[str, object]:
    finished = standing.state == "finished"
    return {
        "name": name,
        "place": place,
        "finished": finished,
        "seconds": standing.time_ms / 1000 if finished else None,
        "moves": standing.moves,
        "home": standing.home,
        "room": code,
    }


def _table(session: Session) -> Table:
    race = session.race
    deal = f"deal {race.deal}" if race and race.deal else "get ready"
    table = Table(title=Text(clean(f"Room {session.code}: {deal}")), box=None, min_width=40)
    for heading in ("Place", "Name", "", "Cards up", "Moves", "Time"):
        table.add_column(heading, justify="left" if heading == "Name" else "right")
    names = {racer.standing.player: racer.name for racer in race.racers} if race else {}
    decimals = decimals_to_tell_apart(session.standings.values())
    places, remarks = dict(session.ranking.places), dict(session.ranking.remarks)
    for player in session.ranking.order:
        standing = session.standings[player]
        time = format_time(standing.time_ms, decimals) if standing.state == "finished" else ""
        table.add_row(
            str(places.get(player, "")),
            Text(isolated(clean(names[player]))),
            ProgressBar(DONE, session.headway[player], width=26),
            str(standing.home),
            str(standing.moves),
            time or language("en").say(remarks.get(player)).lower(),
        )
    return table
