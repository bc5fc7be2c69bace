"""A room to its record, and back from it after a restart."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import asdict

from eightoff.server.core.race import Race
from eightoff.server.core.records import (
    ActionRecord,
    RaceRecord,
    RoomRecord,
    SeatRecord,
    StoredRoom,
)
from eightoff.server.core.seats import Seat
from eightoff.server.rooms.room import Room
from eightoff.server.rooms.views import racer_views


def record_of(room: Room) -> RoomRecord:
    state = room.state
    record = RoomRecord(
        id=state.id,
        code=state.code,
        phase=state.phase,
        host=room.seats.host,
        next_player=room.seats.next_player,
        settings=state.settings,
        chosen_deal=state.chosen_deal,
        seats=tuple(msgspec.convert(seat, SeatRecord, from_attributes=True) for seat in room.seats),
        chat=tuple(room.chat),
        race=_record_of_race(state.race) if state.race else None,
        founder=state.founder,
    )
    return room.event.save(record)


def _record_of_race(race: Race) -> RaceRecord:
    outages = race.outages
    timing = race.starts_at, race.ends_at_ms, outages.spans.copy()
    heard = outages.known_ms.copy(), outages.back_ms.copy()
    racers = racer_views(race)
    return RaceRecord(
        race.number, race.deal_number, race.settings, *timing, racers, *heard, race.stopped_ms
    )


def restore(room: Room, stored: StoredRoom, down_at: float, now: float) -> None:
    """Fill in a new room. Everyone is away, and has as much time left as when it went down."""
    record, actions, room.archive.files = stored
    state = room.state
    state.phase, state.settings, state.founder = record.phase, record.settings, record.founder
    room.chat.extend(record.chat)
    room.seats.host, room.seats.next_player = record.host, record.next_player
    for seat in record.seats:
        room.seats.put(Seat(**asdict(seat), away_since=now, stepped_out=not seat.token_hash))
    room.choose_deal(record.chosen_deal)
    if record.race:
        race = state.race = _replay(record.race, actions)
        if state.phase != "countdown":
            race.start_those_due(now)
    room.event.load(record)
    room.outage(down_at, now)
    over = state.race if state.phase in ("dealing", "results") else None
    if over and over.racers and over.number not in room.archive.files:
        room.archive.add(over, room.event.title)
    if state.phase == "dealing":
        room.start(now)


def _replay(record: RaceRecord, actions: Iterable[ActionRecord]) -> Race:
    race = Race(record.number, record.deal, record.settings, record.starts_at)
    for racer in record.racers:
        race.enter(racer.standing.player, racer, racer.heat)
    for action in actions:
        race.racers[action.player].seq = action.seq
        race.act(action.player, action.action, action.time_ms)
    if record.stopped_ms is not None:
        race.send_up_the_rest(record.stopped_ms)
    for racer in record.racers:
        restored = race.racers[racer.standing.player]
        restored.stop(racer.standing.state)
        restored.out_for_good = racer.out_for_good
    if race.over:
        race.tell_the_story()
    race.ends_at_ms, outages = record.ends_at_ms, race.outages
    outages.spans, outages.back_ms = record.outages, record.back_ms
    outages.known_ms = dict.fromkeys(race.racers, 0) if record.known_ms is None else record.known_ms
    return race
