"""A room to its record, and back from it after a restart."""

from collections.abc import Iterable

from eightoff.server.core.race import Race
from eightoff.server.core.records import (
    ActionRecord,
    RaceRecord,
    RoomRecord,
    SeatRecord,
    StoredRoom,
)
from eightoff.server.core.seats import Seat
from eightoff.server.events.tournament import TournamentRoom
from eightoff.server.rooms import views
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol.messages import COUNTDOWN_SECONDS


def record_of(room: Room) -> RoomRecord:
    return RoomRecord(
        room.id,
        room.code,
        room.phase,
        room.seats.host,
        room.seats.next_player,
        room.settings,
        room.chosen_deal,
        room.rematch_asked,
        room.made_by_person,
        tuple(
            SeatRecord(
                s.player, s.name, s.token_hash, s.bot, s.ready, s.score, s.watcher, s.handicap
            )
            for s in room.seats
        ),
        tuple(room.chat),
        _record_of_race(room.race) if room.race else None,
        room.record() if isinstance(room, TournamentRoom) else None,
    )


def _record_of_race(race: Race) -> RaceRecord:
    return RaceRecord(
        race.number,
        race.deal_number,
        race.settings,
        race.starts_at,
        race.ends_at_ms,
        race.outages.copy(),
        views.racer_views(race),
    )


def restore(room: Room, stored: StoredRoom, down_at: float, now: float) -> None:
    """Fill in a new room. Everyone is away, and has as much time left as when it went down."""
    record, actions, room.archive.files = stored
    room.phase, room.settings = record.phase, record.settings
    room.rematch_asked, room.made_by_person = record.rematch_asked, record.made_by_person
    room.chat.extend(record.chat)
    room.seats.host, room.seats.next_player = record.host, record.next_player
    for s in record.seats:
        room.seats.put(
            Seat(
                s.player,
                s.name,
                s.token_hash,
                s.bot,
                s.ready,
                s.score,
                s.watcher,
                s.handicap,
                away_since=now,
                stepped_out=not s.token_hash,
            )
        )
    room.choose_deal(record.chosen_deal)
    if record.race:
        race = room.race = _replay(record.race, actions)
        if room.phase == "countdown":
            race.starts_at = now + COUNTDOWN_SECONDS  # afresh, so that all can be back for it
        else:
            race.start_those_due(now)
        if room.phase == "racing":
            race.note_outage(max(race.clock_ms(down_at), 0), race.clock_ms(now))
        elif room.phase != "countdown" and race.racers and race.number not in room.archive.files:
            room.archive.add(race)
    if isinstance(room, TournamentRoom) and record.tournament:
        room.load(record.tournament, down_at, now)
    if room.phase == "dealing":
        room.start(now)
    room.changed()


def _replay(record: RaceRecord, actions: Iterable[ActionRecord]) -> Race:
    race = Race(record.number, record.deal, record.settings, record.starts_at)
    for racer in record.racers:
        race.enter(racer.standing.player, racer.name, racer.bot, racer.heat, racer.handicap)
    for action in actions:
        race.racers[action.player].seq = action.seq
        race.act(action.player, action.action, action.time_ms)
    for racer in record.racers:
        if racer.standing.state != "racing":
            race.stop(racer.standing.player, racer.standing.state)
    race.ends_at_ms, race.outages = record.ends_at_ms, record.outages
    return race
