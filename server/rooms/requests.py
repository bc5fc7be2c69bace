"""What a seated player may ask of a room, and what comes of it."""

from msgspec.structs import replace

from eightoff.server.core.records import ActionRecord
from eightoff.server.core.seats import Seat
from eightoff.server.events import orders
from eightoff.server.events.tournament import TournamentRoom
from eightoff.server.rooms import race_setup, views
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.messages import (
    Ack,
    Act,
    Configure,
    EndRace,
    Fetch,
    Leave,
    Order,
    Ready,
    Rematch,
    Remove,
    Request,
    Said,
    Say,
    SetHandicap,
    SetWatcher,
    Snapshot,
    Start,
    Watch,
)
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean

_HOST_ONLY = (Configure, SetHandicap, Start, EndRace, Remove, Order)
_BETWEEN_RACES = (Configure, SetHandicap, SetWatcher, Start)
# A host who sees the boards being misused must be able to close them at once.
_AT_ANY_TIME = (Configure(open_boards=False), Configure(open_boards=True))


def handle(room: Room, seat: Seat, request: Request, now: float) -> None:
    """Carry out any request but an action, or raise `RefusedError` having changed nothing."""
    if isinstance(request, _HOST_ONLY) and seat.player != room.seats.host:
        raise RefusedError("not_host")
    if isinstance(request, _BETWEEN_RACES) and not (room.between_races or request in _AT_ANY_TIME):
        raise RefusedError("race_running")
    match request:
        case Order() if isinstance(room, TournamentRoom):
            orders.carry_out(room, request, now)
        case Remove(player) if isinstance(room, TournamentRoom):
            orders.strike_off(room, player)
        case Order():
            raise RefusedError("bad_message", problem="this room has no tournament.")
        case Rematch() | Configure(deal=int()) if isinstance(room, TournamentRoom):
            raise RefusedError("bad_message", problem="a tournament chooses its own races.")
        case SetHandicap() | SetWatcher() if isinstance(room, TournamentRoom):
            raise RefusedError(
                "bad_message", problem="a tournament's entrants race on equal terms."
            )
        case Watch(number, players):
            room.gallery.watch(seat, number, players)
            return
        case Fetch(number):
            room.tell(seat, room.archive.fetch(seat, number, now))
            return
        case Say(text):
            _say(room, seat, clean(text))
            return
        case Ready(ready):
            seat.ready = ready or seat.bot
        case Configure():
            race_setup.configure(room, request)
        case SetHandicap(player, handicap):
            race_setup.set_handicap(room, player, handicap)
        case SetWatcher(watcher):
            race_setup.set_watcher(room, seat, watcher)
        case Start():
            room.start(now)
        case EndRace(number):
            if room.race and room.race.number == number and room.phase == "racing":
                room.end_race(room.race, now)
        case Rematch(number):
            _rematch(room, seat, number)
        case Remove(player):
            removed = room.seats.get(player)
            if removed is None:
                raise RefusedError("no_such_player")
            room.unseat(removed, RefusedError("removed"))
        case Leave(keep_seat=True):
            room.hang_up(seat, None)
            room.drop(seat, now)
            seat.stepped_out = True
        case Leave():
            room.leave(seat, now)
        case _:
            raise RefusedError("bad_message", problem="you have a seat already.")
    room.changed()


def _say(room: Room, seat: Seat, text: str) -> None:
    if not 0 < len(text) <= room.limits.chat_length:
        raise RefusedError("bad_chat", limit=room.limits.chat_length)
    said = Said(seat.player, seat.name, text)
    room.chat.append(said)
    room.unsaved = True
    room.tell_all(said)


def _rematch(room: Room, seat: Seat, number: int) -> None:
    race = room.race
    # A late press is for a race that has already begun, with this player in it.
    if race is None or race.number != number or room.phase not in ("racing", "results"):
        return
    racer = race.racers.get(seat.player)
    if racer and racer.racing:
        raise RefusedError("race_running")
    seat.ready = room.rematch_asked = True


def act(room: Room, seat: Seat, request: Act, now: float) -> bool:
    """Judge an action and answer it. Says whether it was a plain move, with no more to it."""
    race = room.race
    try:
        if race is not None and request.race < race.number:
            raise RefusedError("race_over")
        if race is None or request.race > race.number or room.phase == "countdown":
            raise RefusedError("not_started")
        racer = race.racers.get(seat.player)
        if racer is None:
            raise RefusedError("not_racing")
        if seat.player in race.waiting:
            raise RefusedError("not_started")
    except RefusedError as error:
        _refuse(room, seat, request, error, None)
        return False
    if request.seq <= racer.seq:
        room.tell(seat, Ack(request.race, request.seq, repeat=True))
        return True
    racer.seq = request.seq
    ends_at_ms = race.ends_at_ms
    time_ms = race.time_of(seat.player, now, seat.round_trip, request.at_ms)
    try:
        race.act(seat.player, request.action, time_ms, room.limits.actions_per_game)
    except RefusedError as error:
        _refuse(room, seat, request, error, views.snapshot(race, seat.player))
        return False
    stored = ActionRecord(room.id, race.number, seat.player, request.seq, time_ms, request.action)
    room.effects.append(stored)
    room.tell(seat, Ack(request.race, request.seq))
    if race.ends_at_ms != ends_at_ms:
        room.changed()
    return racer.racing


def _refuse(room: Room, seat: Seat, act: Act, error: RefusedError, game: Snapshot | None) -> None:
    room.tell(seat, replace(views.refused(error), race=act.race, seq=act.seq, snapshot=game))
