"""What a seated player may ask of a room, and what comes of it."""

import msgspec
from msgspec.structs import asdict, replace

from eightoff.server import views
from eightoff.server.room import Room
from eightoff.server.seats import Seat
from eightoff.shared.protocol import (
    Ack,
    Act,
    Configure,
    EndRace,
    Leave,
    Ready,
    Rematch,
    Remove,
    Request,
    Said,
    Say,
    Start,
)
from eightoff.shared.refusals import RefusedError
from eightoff.shared.solver.grades import CELLS_NEEDED, grade_fits
from eightoff.shared.text import clean

_HOST_ONLY = (Configure, Start, EndRace, Remove)


def handle(room: Room, seat: Seat, request: Request, now: float) -> None:
    """Carry out a request, or raise `RefusedError` having changed nothing."""
    if isinstance(request, Act):
        _act(room, seat, request, now)
        return
    if isinstance(request, _HOST_ONLY) and seat.player != room.seats.host:
        raise RefusedError("not_host")
    if isinstance(request, (Configure, Start)) and not room.between_races:
        raise RefusedError("race_running")
    match request:
        case Say(text):
            _say(room, seat, clean(text))
            return
        case Ready(ready):
            seat.ready = ready or seat.bot
        case Configure():
            _configure(room, request)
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
        case Leave():
            room.unseat(seat)
        case _:
            raise RefusedError("bad_message", problem="you have a seat already.")
    room.view_changed = True


def _say(room: Room, seat: Seat, text: str) -> None:
    if not 0 < len(text) <= room.limits.chat_length:
        raise RefusedError("bad_chat", limit=room.limits.chat_length)
    said = Said(seat.player, seat.name, text)
    room.chat.append(said)
    room.tell_all(said)


def _configure(room: Room, request: Configure) -> None:
    changes = {name: value for name, value in asdict(request).items() if value is not msgspec.UNSET}
    check_again = "deal" in changes or "rules" in changes
    deal = changes.pop("deal", room.chosen_deal)
    settings = replace(room.settings, **changes)
    if settings.grade and not grade_fits(settings.grade, settings.rules):
        raise RefusedError("grade_needs_cells", cells=CELLS_NEEDED[settings.grade])
    room.settings = settings
    if check_again:
        room.choose_deal(deal)


def _rematch(room: Room, seat: Seat, number: int) -> None:
    race = room.race
    # A late press is for a race that has already begun, with this player in it.
    if race is None or race.number != number or room.phase not in ("racing", "results"):
        return
    racer = race.racers.get(seat.player)
    if racer and racer.racing:
        raise RefusedError("race_running")
    seat.ready = room.rematch_asked = True


def _act(room: Room, seat: Seat, act: Act, now: float) -> None:
    race = room.race
    snapshot = None
    try:
        if race is not None and act.race < race.number:
            raise RefusedError("race_over")
        if race is None or act.race > race.number or room.phase == "countdown":
            raise RefusedError("not_started")
        racer = race.racers.get(seat.player)
        if racer is None:
            raise RefusedError("not_racing")
        if act.seq <= racer.seq:
            room.tell(seat, Ack(act.race, act.seq, repeat=True))
            return
        racer.seq = act.seq
        ends_at_ms = race.ends_at_ms
        try:
            race.act(seat.player, act.action, race.clock_ms(now), room.limits.actions_per_game)
        except RefusedError:
            snapshot = views.snapshot(race, seat.player)
            raise
    except RefusedError as error:
        room.tell(
            seat, replace(views.refused(error), race=act.race, seq=act.seq, snapshot=snapshot)
        )
    else:
        room.tell(seat, Ack(act.race, act.seq))
        room.view_changed |= race.ends_at_ms != ends_at_ms
