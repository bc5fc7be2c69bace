"""The big screen's page and data, and the exports, under a tournament's code."""

from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eightoff.server.core.race import SeatedRacer
from eightoff.server.rooms.room import Room
from eightoff.server.web import assets
from eightoff.server.web.page import HTML, JSON, Page, PageRequest, Site
from eightoff.shared.formats import exports
from eightoff.shared.formats.printout import as_html
from eightoff.shared.race.standings import RacerState
from eightoff.shared.tournament.formats.format import Column
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Tournament


class Runner(Struct, frozen=True):
    """A racer's progress, for the big screen."""

    player: int
    heat: int  # from 0
    place: int  # in the heat, as things stand
    home: int
    state: RacerState
    time_ms: int | None  # of the finish


class BigScreen(Struct, frozen=True):
    """All that the page is told. It has no cards, and no deal that is being raced."""

    code: str
    invite: str
    tournament: Tournament
    checked_in: tuple[int, ...]
    columns: list[Column]  # this and the next two are the format's
    bracket: bool
    rounds_planned: int | None
    clock_ms: int | None = None  # while a round runs; negative in the countdown
    ends_at_ms: int | None = None
    runners: tuple[Runner, ...] = ()

    @staticmethod
    def of(code: str, invite: str, tournament: Tournament, here: tuple[int, ...]) -> "BigScreen":
        kind = format_of(tournament.plan)
        columns = [column for column in kind.columns(tournament) if column.role != "detail"]
        planned = kind.rounds_planned(tournament.plan)
        return BigScreen(code, invite, tournament, here, columns, kind.eliminates, planned)


def big_screen(request: PageRequest, site: Site, room: Room) -> Page:
    qr = _qr_code(f"{request.origin()}/{room.code}")
    return assets.document(request, "big_screen/page.html", qr=qr)


def state(request: PageRequest, site: Site, room: Room) -> Page:
    address = request.origin().replace("https://", "wss://").removeprefix("http://")
    here = tuple(seat.player for seat in room.seats if seat.token_hash)
    shown = BigScreen.of(room.code, f"{address}/{room.code}", _tournament(site, room), here)
    if (race := room.state.race) and room.state.phase in ("countdown", "racing"):
        runners = tuple(_runner(race.racers[p], place) for p, place in race.places().items())
        clock_ms = race.clock_ms(site.now)
        shown = replace(shown, clock_ms=clock_ms, ends_at_ms=race.ends_at_ms, runners=runners)
    return Page(msgspec.json.encode(shown), JSON)


def standings(request: PageRequest, site: Site, room: Room) -> Page:
    table = exports.as_csv(_tournament(site, room), request.language)
    return Page(table, "text/csv; charset=utf-8")


def results(request: PageRequest, site: Site, room: Room) -> Page:
    return Page(exports.as_json(_tournament(site, room)), JSON)


def races(request: PageRequest, site: Site, room: Room) -> Page:
    return Page(room.archive.as_zip(), "application/zip")


def printout(request: PageRequest, site: Site, room: Room) -> Page:
    return Page(as_html(_tournament(site, room), request.language), HTML)


def _tournament(site: Site, room: Room) -> Tournament:
    tournament = room.event.tournament(site.now)
    assert tournament is not None  # or the room would have no pages
    return tournament


def _runner(racer: SeatedRacer, place: int) -> Runner:
    standing = racer.standing
    finish = standing.time_ms if standing.state == "finished" else None
    return Runner(standing.player, racer.heat, place, standing.home, standing.state, finish)


@lru_cache(maxsize=16)
def _qr_code(url: str) -> str:
    import segno  # late, since most servers never hold a tournament

    return segno.make_qr(url, error="m").svg_inline(omitsize=True, border=3, light="#fff")
