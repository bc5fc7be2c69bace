"""The big screen's page and data, and the exports, under a tournament's code."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import replace

from eightoff.server.core.effects import NameRace
from eightoff.server.core.race import Race
from eightoff.server.rooms import views
from eightoff.server.rooms.room import Room
from eightoff.server.web import assets
from eightoff.server.web.page import HTML, JSON, NOT_FOUND, DeferredPage, Page, PageRequest, Site
from eightoff.shared.club import tally
from eightoff.shared.formats import exports, spreadsheets
from eightoff.shared.formats.club.standings import table_with
from eightoff.shared.i18n import language as i18n
from eightoff.shared.protocol.links import seat_link
from eightoff.shared.protocol.messages import TournamentView
from eightoff.shared.protocol.parts import Presence
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap
from eightoff.shared.race.ranking import Ranking
from eightoff.shared.race.standings import RacerState
from eightoff.shared.tournament.bracket import Stage
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.summary import Summary
from eightoff.shared.tournament.values import Tournament


class Runner(Struct, frozen=True):
    """A racer's progress, for the big screen."""

    player: int
    heat: int  # from 0
    home: int  # that would count, if the ranking goes by cards
    state: RacerState
    time_ms: int
    colour: int
    headway: int


class LiveRace(Struct, frozen=True):
    """The round that is on."""

    clock_ms: int  # negative in the countdown
    ends_at_ms: int | None
    ranking: Ranking
    runners: tuple[Runner, ...]


class BigScreen(Struct, frozen=True):
    """All that the page is told. It has no cards, and no deal that is being raced."""

    code: str
    link: str  # to the seat
    tournament: Tournament
    summary: Summary
    stages: list[Stage]
    presence: dict[int, Presence] = {}  # by player, as is the next
    handicaps: dict[int, Handicap] = {}  # for the round that is on or next
    race: LiveRace | None = None


class _Encoded(NamedTuple):
    """Every phone in the hall asks each second, so what is large is encoded once a change."""

    of: Summary  # which is made anew for each change
    of_tournament: dict[str, Raw]
    summary: Raw
    stages: Raw


_encoded: WeakKeyDictionary[Room, _Encoded] = WeakKeyDictionary()
_ranked: WeakKeyDictionary[Room, tuple[int | None, LiveRace]] = WeakKeyDictionary()  # by version


def big_screen(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    url = f"{request.origin()}/{room.code}"
    return DeferredPage.of(_big_screen, request.depth, request.language, url, room.state.title)


def _big_screen(depth: int, code: str, url: str, title: str) -> Page:
    import segno  # late, since most servers never hold a tournament

    qr = segno.make_qr(url, error="m").svg_inline(omitsize=True, border=3, light="#fff")
    words = i18n.language(code)
    preview = assets.preview(
        title or words.tr("Eight Off"), words.tr("Follow the tournament live.")
    )
    scripts = "phrases/races.js", "phrases/tournaments.js", "big_screen/page.js"
    return assets.document(depth, "big_screen/page.html", scripts, qr=qr, preview=preview)


def state(request: PageRequest, site: Site, room: Room) -> Page:
    view = _view(site, room)
    large = _encoded.get(room)
    if large is None or large.of is not view.summary:
        large = _encoded[room] = _encode(view)
    seats = [seat for row in view.tournament.standings if (seat := room.seats.get(row.player))]
    race = room.state.running_race
    shown = BigScreen(
        code=room.code,
        link=seat_link(request.origin(), room.code),
        tournament=replace(view.tournament, **large.of_tournament),
        summary=view.summary,
        stages=[],
        presence={seat.player: seat.presence for seat in seats},
        handicaps={seat.player: seat.handicap for seat in seats if seat.handicap != NO_HANDICAP},
        race=live_race(room, race, site.now) if race else None,
    )
    return Page(encode(replace(shown, summary=large.summary, stages=large.stages)), JSON)


def last_state(request: PageRequest, site: Site, code: str) -> Page:
    """The room is gone, but a round that was ended by closing it is still to be shown."""
    if (view := site.hub.last_view(code, site.now)) is None:
        return NOT_FOUND
    shown = BigScreen(
        code=code,
        link=seat_link(request.origin(), code),
        tournament=view.tournament,
        summary=view.summary,
        stages=format_of(view.tournament.plan).stages(view.tournament),
    )
    return Page(encode(shown), JSON, status=HTTPStatus.NOT_FOUND)


def _encode(view: TournamentView) -> _Encoded:
    tournament = view.tournament
    long_fields = ("standings", "played", "next", "later", "corrections")
    return _Encoded(
        of=view.summary,
        of_tournament={name: Raw(encode(getattr(tournament, name))) for name in long_fields},
        summary=Raw(encode(view.summary)),
        stages=Raw(encode(format_of(tournament.plan).stages(tournament))),
    )


def live_race(room: Room, race: Race, now: float) -> LiveRace:
    kept = _ranked.get(room)
    if kept is None or room.version is None or kept[0] != room.version:
        kept = _ranked[room] = room.version, ranked_afresh(room, race, now)
    return replace(kept[1], clock_ms=race.clock_ms(now), ends_at_ms=race.ends_at_ms)


def ranked_afresh(room: Room, race: Race, now: float) -> LiveRace:
    runners = tuple(
        Runner(
            player=player,
            heat=racer.heat,
            home=(race.if_stopped(player) or racer.standing).home,
            state=racer.standing.state,
            time_ms=racer.standing.time_ms,
            colour=racer.colour,
            headway=racer.headway,
        )
        for player, racer in race.racers.items()
    )
    ranking = views.ranking(room.state, race, views.field_of(race))
    return LiveRace(race.clock_ms(now), race.ends_at_ms, ranking, runners)


def standings(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    return _export(site, room, ".csv", spreadsheets.CONTENT_TYPE, request.language)


def results(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    return _export(site, room, ".json", JSON, "en")


def printout(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    return _export(site, room, ".html", HTML, request.language)


def races(request: PageRequest, site: Site, room: Room) -> DeferredPage:
    files, name = room.archive.to_be_named(), _file_name(_view(site, room).tournament, ".zip")
    build = partial(_zipped, files, name, request.language)
    return DeferredPage((room.state.id, "races", request.language), (files, name), lambda: build)


def _zipped(files: list[NameRace], name: str, language: str) -> Page:
    named = {file.race: file.run() for file in files}
    return Page(exports.as_zip(named, language), "application/zip", filename=name)


def _export(site: Site, room: Room, suffix: str, content_type: str, language: str) -> DeferredPage:
    tournament = replace(_view(site, room).tournament, starts_in_ms=None)
    club = room.event.club
    counts = tournament.season and not suffix.endswith(".csv")
    season = (club.packed(), club.evenings[room.state.id].evening.number) if counts else None

    def prepare() -> Callable[[], Page]:
        packed = msgspec.msgpack.encode(tournament)  # pickling it takes ten times as long
        return partial(_exported, packed, season, suffix, content_type, language)

    return DeferredPage((room.state.id, suffix, language), (tournament, season), prepare)


def _exported(
    packed: bytes, season: tuple[bytes, int] | None, suffix: str, content_type: str, language: str
) -> Page:
    """Guests have the code too, so the season's table is without the members who were not there."""
    table = table_with(tally.unpack(season[0]), season[1], complete=False) if season else None
    tournament = msgspec.msgpack.decode(packed, type=Tournament)
    name = _file_name(tournament, suffix)
    body = exports.as_file(name, tournament, language, table)
    return Page(body, content_type, filename="" if content_type == HTML else name)


def _file_name(tournament: Tournament, suffix: str) -> str:
    return exports.file_stem(tournament.plan.title, tournament.date, tournament.nth) + suffix


def _view(site: Site, room: Room) -> TournamentView:
    view = room.event.public_view(site.now)
    assert view is not None  # or the room would have no pages
    return view
