"""The big screen's page and data, and the exports, under a tournament's code."""

from collections.abc import Callable, Iterator
from functools import partial
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import replace

from eightoff.server.core.effects import NameRace
from eightoff.server.core.race import Race
from eightoff.server.rooms.room import Room
from eightoff.server.web import assets
from eightoff.server.web.page import HTML, JSON, Later, Page, PageRequest, Site
from eightoff.shared.formats import exports, spreadsheets
from eightoff.shared.i18n import language as i18n
from eightoff.shared.protocol.links import seat_link
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.standings import RacerState, places_in_heats
from eightoff.shared.tournament.bracket import Stage
from eightoff.shared.tournament.formats.format import Column
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.values import Tournament


class Runner(Struct, frozen=True):
    """A racer's progress, for the big screen."""

    player: int
    heat: int  # from 0
    place: int  # in the heat, by the cards that are up
    home: int
    state: RacerState
    time_ms: int | None  # of the finish
    colour: int | None
    headway: int
    if_stopped: tuple[int, int] | None  # in the last minute: the place and cards that would count


class BigScreen(Struct, frozen=True):
    """All that the page is told. It has no cards, and no deal that is being raced."""

    code: str
    invite: str
    tournament: Tournament
    checked_in: tuple[int, ...]
    columns: list[Column]  # this and the next four are the format's
    bracket: bool
    rounds_planned: int | None
    finalists: int
    stages: list[Stage]
    clock_ms: int | None = None  # while a round runs; negative in the countdown
    ends_at_ms: int | None = None
    runners: tuple[Runner, ...] = ()
    link: str = ""  # to the seat
    handicaps: dict[int, Handicap] = {}  # by player, for the round that is on or next

    @staticmethod
    def of(code: str, invite: str, tournament: Tournament, here: tuple[int, ...]) -> "BigScreen":
        kind = format_of(tournament.plan)
        columns = [column for column in kind.columns(tournament) if column.role != "detail"]
        planned, finalists = kind.rounds_planned(tournament.plan), kind.finalists(tournament.plan)
        shape = kind.eliminates, planned, finalists, kind.stages(tournament)
        return BigScreen(code, invite, tournament, here, columns, *shape)


# Every phone in the hall asks each second, so what is large is encoded once for each change.
_encoded: WeakKeyDictionary[Room, tuple[BigScreen, bytes, Raw, Raw]] = WeakKeyDictionary()


def big_screen(request: PageRequest, site: Site, room: Room) -> Later:
    url = f"{request.origin()}/{room.code}"
    return Later.of(_big_screen, request.depth, request.language, url, room.event.title)


def _big_screen(depth: int, code: str, url: str, title: str) -> Page:
    import segno  # late, since most servers never hold a tournament

    qr = segno.make_qr(url, error="m").svg_inline(omitsize=True, border=3, light="#fff")
    words = i18n.language(code)
    preview = assets.preview(
        title or words.tr("Eight Off"), words.tr("Follow the tournament live.")
    )
    return assets.document(depth, "big_screen/page.html", qr=qr, preview=preview)


def state(request: PageRequest, site: Site, room: Room) -> Page:
    address = request.origin().replace("https://", "wss://").removeprefix("http://")
    tournament, kept = _tournament(site, room), _encoded.get(room)
    if kept is None or kept[0].tournament != _untimed(tournament):
        shown = BigScreen.of(room.code, "", _untimed(tournament), ())
        parts = encode(shown.tournament), Raw(encode(shown.columns)), Raw(encode(shown.stages))
        kept = _encoded[room] = shown, *parts
    shown, untimed, columns, stages = kept
    entrants = (room.seats.get(r.player) for r in tournament.standings if r.state in ("in", "out"))
    seats = [seat for seat in entrants if seat]
    here = tuple(sorted(s.player for s in seats if s.token_hash and not s.asks_to_enter))
    handicaps = {seat.player: seat.handicap for seat in seats if seat.handicap != NO_HANDICAP}
    field = b'"starts_in_ms":'  # which no text can hold, since its quotes would be escaped
    timed = untimed.replace(field + b"null", field + encode(tournament.starts_in_ms), 1)
    shown = replace(shown, tournament=Raw(timed), columns=columns, stages=stages)
    shown = replace(shown, invite=f"{address}/{room.code}", checked_in=here, handicaps=handicaps)
    shown = replace(shown, link=seat_link(request.origin(), room.code))
    if (race := room.state.race) and room.state.phase in ("countdown", "racing"):
        runners = tuple(_runners(race))
        clock_ms = race.clock_ms(site.now)
        shown = replace(shown, clock_ms=clock_ms, ends_at_ms=race.ends_at_ms, runners=runners)
    return Page(encode(shown), JSON)


def standings(request: PageRequest, site: Site, room: Room) -> Later:
    return _export(site, room, ".csv", spreadsheets.CONTENT_TYPE, request.language)


def results(request: PageRequest, site: Site, room: Room) -> Later:
    return _export(site, room, ".json", JSON, "en")


def printout(request: PageRequest, site: Site, room: Room) -> Later:
    return _export(site, room, ".html", HTML, request.language)


def races(request: PageRequest, site: Site, room: Room) -> Later:
    files, name = room.archive.to_be_named(), _file_name(_tournament(site, room), ".zip")
    build = partial(_zipped, files, name, request.language)
    return Later((room.state.id, "races", request.language), (files, name), lambda: build)


def _zipped(files: list[NameRace], name: str, language: str) -> Page:
    named = {file.race: file.run() for file in files}
    return Page(exports.as_zip(named, language), "application/zip", filename=name)


def _export(site: Site, room: Room, suffix: str, content_type: str, language: str) -> Later:
    tournament = _untimed(_tournament(site, room))

    def prepare() -> Callable[[], Page]:
        packed = msgspec.msgpack.encode(tournament)  # pickling it takes ten times as long
        return partial(_exported, packed, suffix, content_type, language)

    return Later((room.state.id, suffix, language), tournament, prepare)


def _exported(packed: bytes, suffix: str, content_type: str, language: str) -> Page:
    tournament = msgspec.msgpack.decode(packed, type=Tournament)
    name = _file_name(tournament, suffix)
    body = exports.as_file(name, tournament, language)
    return Page(body, content_type, filename="" if content_type == HTML else name)


def _file_name(tournament: Tournament, suffix: str) -> str:
    return exports.file_stem(tournament.plan.title, tournament.date) + suffix


def _untimed(tournament: Tournament) -> Tournament:
    return replace(tournament, starts_in_ms=None)


def _tournament(site: Site, room: Room) -> Tournament:
    tournament = room.event.tournament(site.now)
    assert tournament is not None  # or the room would have no pages
    return tournament


def _runners(race: Race) -> Iterator[Runner]:
    counted = {p: race.if_stopped(p) or racer.standing for p, racer in race.racers.items()}
    would_be = places_in_heats((race.racers[p].heat, one) for p, one in counted.items())
    for player, place in race.places().items():
        racer = race.racers[player]
        standing = racer.standing
        finish = standing.time_ms if standing.state == "finished" else None
        if_stopped = (would_be[player], counted[player].home) if race.in_last_minute else None
        result = place, standing.home, standing.state, finish
        yield Runner(player, racer.heat, *result, racer.colour, racer.headway, if_stopped)
