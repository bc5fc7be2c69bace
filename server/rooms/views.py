"""What players are shown of a room. It has no board but their own, and no deal too soon."""

from typing import TYPE_CHECKING

from eightoff.server.core.race import Race
from eightoff.shared.protocol.messages import (
    GameView,
    Goodbye,
    Progress,
    RacerView,
    RaceView,
    Refused,
    RoomView,
    SeatView,
    Snapshot,
)
from eightoff.shared.protocol.refusals import RefusedError

if TYPE_CHECKING:
    from eightoff.server.rooms.room import Room


def room_view(room: "Room", now: float) -> RoomView:
    seats = tuple(
        SeatView(
            s.player,
            s.name,
            s.bot,
            s.ready,
            s.away,
            s.score,
            not s.token_hash,
            s.watcher,
            s.handicap,
        )
        for s in room.seats
    )
    race = _race_view(room.race, room.deal_is_out, now) if room.race else None
    return RoomView(room.phase, room.seats.host, room.settings, room.deal_check, seats, race)


def racer_views(race: Race) -> tuple[RacerView, ...]:
    places, points = (race.places(), race.points()) if race.over else ({}, {})
    return tuple(
        RacerView(
            racer.name,
            racer.standing,
            racer.bot,
            places.get(player),
            points.get(player, 0),
            racer.heat,
            racer.handicap,
        )
        for player, racer in race.racers.items()
    )


def _race_view(race: Race, started: bool, now: float) -> RaceView:
    racers = racer_views(race)
    deal = race.deal_number if started else None
    return RaceView(race.number, race.settings, race.clock_ms(now), race.ends_at_ms, deal, racers)


def progress(race: Race) -> Progress:
    return Progress(race.number, tuple(race.racers[player].standing for player in race.changed))


def snapshot(race: Race, player: int) -> Snapshot:
    racer = race.racers[player]
    return Snapshot(race.number, racer.seq, GameView.of(racer.game))


def refused(error: RefusedError) -> Refused:
    return Refused(error.code, str(error), _as_text(error.values))


def goodbye(error: RefusedError, *, retry: bool = False) -> Goodbye:
    return Goodbye(error.code, str(error), _as_text(error.values), retry)


def _as_text(values: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}
