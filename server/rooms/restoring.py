"""A room to its record, and back from it after a restart."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import asdict, replace

from eightoff.server.core.effects import SetActionsAside
from eightoff.server.core.race import Race
from eightoff.server.core.records import (
    ActionRecord,
    RaceRecord,
    RoomRecord,
    SeatRecord,
    StoredRoom,
)
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.server.rooms.room import Room
from eightoff.server.rooms.views import racer_views
from eightoff.shared.protocol.refusals import RefusedError

_LAST_SEQ = 2**53  # that a message can hold
_UNNOTED_MS = 60_000  # far more than a server runs on without noting the time


def record_of(room: Room) -> RoomRecord:
    state = room.state
    return RoomRecord(
        id=state.id,
        code=state.code,
        phase=state.phase,
        host=room.seats.host,
        next_player=room.seats.next_player,
        settings=state.settings,
        chosen_deal=state.chosen_deal,
        seats=tuple(_record_of_seat(seat, state) for seat in room.seats),
        chat=tuple(room.chat),
        race=_record_of_race(state.race, state) if state.race else None,
        founder=state.founder,
        altered=state.altered,
        earlier_hosts=tuple(room.seats.earlier_hosts),
        club=room.event.club.number,
        event=room.event.save(),
    )


def _record_of_seat(seat: Seat, state: RoomState) -> SeatRecord:
    record = msgspec.convert(seat, SeatRecord, from_attributes=True)
    return replace(record, name="") if seat.player in state.named_by_event else record


def _record_of_race(race: Race, state: RoomState) -> RaceRecord:
    racers = (
        replace(racer, name="") if racer.standing.player in state.named_by_event else racer
        for racer in racer_views(race)
        if not racer.ghost
    )
    return RaceRecord(
        number=race.number,
        deal=race.deal_number,
        settings=race.settings,
        starts_at=race.starts_at,
        ends_at_ms=race.ends_at_ms,
        outages=race.outages.spans.copy(),
        racers=tuple(racers),
        known_ms=race.outages.known_ms.copy(),
        back_ms=race.outages.back_ms.copy(),
        stopped_ms=race.stopped_ms,
        absent=race.absent.copy(),
        open_ended=race.open_ended,
        action_bytes=sum(racer.stored for racer in race.racers.values()),
    )


def restore(room: Room, stored: StoredRoom, down_at: float, now: float) -> None:
    """Fill in a new room. Everyone is away, and has as much time left as when it went down."""
    record, actions, room.archive.files = stored
    state = room.state
    state.phase, state.settings, state.founder = record.phase, record.settings, record.founder
    state.altered = record.altered
    if record.altered:
        room.log("its record is damaged, but could be read")
    room.chat.extend(record.chat)
    room.seats.host, room.seats.next_player = record.host, record.next_player
    room.seats.earlier_hosts = list(record.earlier_hosts)
    for seat in record.seats:
        room.seats.put(Seat(**asdict(seat), away_since=now, stepped_out=not seat.token_hash))
    room.choose_deal(record.chosen_deal)
    if record.race:
        race = state.race = _lined_up(record.race)
        sound = _replay(race, actions, latest_ms=race.clock_ms(down_at) + _UNNOTED_MS)
        if state.phase in ("dealing", "results"):
            room.lessons.keep_games(race)
        _finish_restoring(race, record.race)
        for player in race.lacks_moves:
            state.last_games.pop(player, None)
        if state.phase == "racing":
            race.start_those_due(now)
        elif state.phase != "countdown":
            race.waiting.clear()
        if len(sound) < len(actions):
            _report_damage(room, race, actions, sound)
    room.event.load(record.event)
    room.outage(down_at, now)
    room.changed()
    over = state.race if state.phase in ("dealing", "results") else None
    if over and over.racers and over.number not in room.archive.files:
        room.archive.add(over, state.title)
    if state.phase == "dealing":
        room.start(now)


def _lined_up(record: RaceRecord) -> Race:
    race = Race(record.number, record.deal, record.settings, record.starts_at)
    for racer in record.racers:
        race.enter(racer.standing.player, racer, racer.heat)
    for player, delay in record.absent.items():
        race.expect(player, delay)
    return race


def _replay(race: Race, actions: Iterable[ActionRecord], latest_ms: int) -> list[ActionRecord]:
    """Returns those that were taken: each player's, up to any that is damaged."""
    sound, cut_short = [], set()
    for action in actions:
        if action.player not in cut_short and _take(race, action, latest_ms):
            sound.append(action)
        else:
            cut_short.add(action.player)
    return sound


def _take(race: Race, action: ActionRecord, latest_ms: int) -> bool:
    racer = race.racers.get(action.player)
    types = type(action.seq), type(action.time_ms), type(action.action)
    if racer is None or types != (int, int, str) or not 0 < action.seq <= _LAST_SEQ:
        return False
    # A move whose time cannot be right is as early as it can be.
    earliest_ms = max(racer.last_ms, 1000 * racer.handicap.delay)
    time_ms = action.time_ms if earliest_ms <= action.time_ms <= latest_ms else earliest_ms
    try:
        race.replay(action.player, action.action, time_ms)
    except RefusedError:
        return False
    racer.seq, racer.stored = action.seq, racer.stored_with(action.action)
    racer.allowance = max(racer.allowance, racer.stored)
    return True


def _finish_restoring(race: Race, record: RaceRecord) -> None:
    if record.stopped_ms is not None:
        race.send_up_the_rest(record.stopped_ms)
    for racer in record.racers:
        result, restored = racer.standing, race.racers[racer.standing.player]
        restored.stop(result.state)
        restored.out_for_good = racer.out_for_good
        if result.state != "racing" and result != restored.standing:
            restored.standing = result
            race.lacks_moves.add(result.player)
    if race.over:
        race.tell_the_story()
    race.ends_at_ms, race.open_ended, outages = record.ends_at_ms, record.open_ended, race.outages
    outages.spans, outages.back_ms = record.outages, record.back_ms
    outages.known_ms = dict.fromkeys(race.racers, 0) if record.known_ms is None else record.known_ms


def _report_damage(
    room: Room, race: Race, actions: list[ActionRecord], sound: list[ActionRecord]
) -> None:
    room.outbox.add(SetActionsAside(room.state.id, race.number, sound))
    room.log(f"a move of race {race.number} is damaged, and set aside. The results so far stand")
    for player in {action.player for action in set(actions).difference(sound)}:
        if (racer := race.racers.get(player)) and racer.racing:
            room.notices[player] = RefusedError("move_damaged")
