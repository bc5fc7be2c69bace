"""The big screen's page and data, and the exports, by their paths under a tournament's code."""

from typing import NamedTuple

import msgspec

from eightoff.server.events.tournament import TournamentRoom
from eightoff.server.web.assets import render_page
from eightoff.shared.formats import exports
from eightoff.shared.tournament.values import BigScreen, Runner

_HTML = "text/html; charset=utf-8"


class Page(NamedTuple):
    content_type: str
    body: bytes


def page(room: TournamentRoom, name: str, origin: str, language: str, now: float) -> Page | None:
    """`origin` is where the others in the hall reach this server, such as `http://10.0.0.5:8808`."""
    match name:
        case "":
            return Page(_HTML, render_page(f"{origin}/{room.code}").encode())
        case "state.json":
            invite = origin.replace("https://", "wss://").removeprefix("http://") + f"/{room.code}"
            return Page("application/json", msgspec.json.encode(_big_screen(room, invite, now)))
        case "standings.csv":
            return Page("text/csv; charset=utf-8", exports.as_csv(room.tournament(now), language))
        case "results.json":
            return Page("application/json", exports.as_json(room.tournament(now)))
        case "races.zip":
            return Page("application/zip", room.archive.as_zip())
        case "print":
            return Page(_HTML, exports.as_html(room.tournament(now), language))
    return None


def _big_screen(room: TournamentRoom, invite: str, now: float) -> BigScreen:
    checked_in = tuple(seat.player for seat in room.seats if seat.token_hash)
    race, tournament = room.race, room.tournament(now)
    if race is None or room.running is None:
        return BigScreen(room.code, invite, tournament, checked_in)
    runners = []
    for player, place in race.places().items():
        racer = race.racers[player]
        standing = racer.standing
        finish = standing.time_ms if standing.state == "finished" else None
        runners.append(Runner(player, racer.heat, place, standing.home, standing.state, finish))
    return BigScreen(
        room.code,
        invite,
        tournament,
        checked_in,
        race.clock_ms(now),
        race.ends_at_ms,
        tuple(runners),
    )
