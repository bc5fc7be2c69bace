"""What players are shown of a room. It has no board but their own, and no deal too soon."""

from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat
from eightoff.server.events.event import Event
from eightoff.shared.protocol.messages import Progress, RoomView, Snapshot
from eightoff.shared.protocol.parts import GameView, RacerView, RaceView, SeatView


def room_view(event: Event, now: float) -> RoomView:
    state = event.state
    # One who came to a tournament's door and went again has a seat only in case of a return.
    seats = tuple(_seat_view(s) for s in state.seats if not (s.watcher and _gave_up_asking(s)))
    race = _race_view(state.race, state.deal_is_out, now) if state.race else None
    room = state.phase, state.seats.host, state.settings, state.deal_check, seats, race
    return RoomView(*room, event.match, event.suggestion, event.awaited)


def _gave_up_asking(seat: Seat) -> bool:
    return seat.asks_to_enter and seat.away


def _seat_view(seat: Seat) -> SeatView:
    expected = not seat.token_hash or _gave_up_asking(seat)
    marks = seat.bot, seat.ready, seat.away, seat.score, expected, seat.watcher
    asks = seat.asks_to_enter and not expected
    new_device = seat.new_device and not expected
    return SeatView(seat.player, seat.name, *marks, seat.handicap, asks, seat.colour, new_device)


def racer_views(race: Race) -> tuple[RacerView, ...]:
    places, points = (race.places(), race.points()) if race.over else ({}, {})
    return tuple(
        RacerView(
            r.name, r.standing, r.bot, places.get(p), points.get(p, 0), r.heat, r.handicap,
            r.colour, r.headway, race.if_stopped(p), r.out_for_good,
        )
        for p, r in race.racers.items()
    )  # fmt: skip


def _race_view(race: Race, started: bool, now: float) -> RaceView:
    racers = racer_views(race)
    deal = race.deal_number if started else None
    clock = race.clock_ms(now), race.ends_at_ms
    return RaceView(race.number, race.settings, *clock, deal, racers, race.story)


def progress(race: Race) -> Progress:
    standings, headway = [], []
    for player in race.changed:
        standings.append((racer := race.racers[player]).standing)
        headway.append(racer.headway)
    counted = tuple(filter(None, map(race.if_stopped, race.changed))) if race.in_last_minute else ()
    return Progress(race.number, tuple(standings), tuple(headway), counted)


def snapshot(race: Race, player: int) -> Snapshot:
    racer = race.racers[player]
    return Snapshot(race.number, racer.seq, GameView.of(racer.game))
