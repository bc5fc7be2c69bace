"""What players are shown of a room. It has no board but their own, and no deal too soon."""

from collections.abc import Iterator

from msgspec.structs import replace

from eightoff.server.core.race import Race, SeatedRacer
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.protocol.messages import EndPreview, Progress, RoomView, Snapshot
from eightoff.shared.protocol.parts import ABSENCES, GameView, RacerView, RaceView, SeatView
from eightoff.shared.race.ranking import (
    NO_SHOW,
    Missing,
    Ranking,
    by_headway,
    closest_fight,
    ranking_of,
)
from eightoff.shared.race.standings import Standing
from eightoff.shared.race.summing_up import recap_of


def room_view(state: RoomState, now: float) -> RoomView:
    # One who asked to enter a tournament and went again has a seat only in case of a return.
    seats = (s for s in state.seats if not (s.watcher and s.asks_to_enter and s.away))
    return RoomView(
        phase=state.phase,
        host=state.seats.host,
        settings=state.settings,
        deal_check=state.deal_check,
        seats=tuple(map(_seat_view, seats)),
        race=_race_view(state, state.race, now) if state.race else None,
    )


def _seat_view(seat: Seat) -> SeatView:
    presence = seat.presence
    expected = presence == "not_here"
    return SeatView(
        player=seat.player,
        name=seat.name,
        colour=seat.colour,
        bot=seat.bot,
        ready=seat.ready,
        away=seat.away,
        score=seat.score,
        expected=expected,
        watcher=seat.watcher,
        handicap=seat.handicap,
        asks_to_enter=seat.asks_to_enter and not expected,
        new_device=seat.new_device and not expected,
        presence=presence,
    )


def racer_views(race: Race) -> tuple[RacerView, ...]:
    places, points = (race.places(), race.points()) if race.over else ({}, {})
    return tuple(
        RacerView(
            name=racer.name,
            standing=racer.standing,
            colour=racer.colour,
            headway=racer.headway,
            bot=racer.bot,
            place=places.get(player),
            points=points.get(player, 0),
            heat=racer.heat,
            handicap=racer.handicap,
            if_stopped=race.if_stopped(player),
            out_for_good=racer.out_for_good,
            ghost=racer.ghost,
        )
        for player, racer in race.racers.items()
    )


def _race_view(state: RoomState, race: Race, now: float) -> RaceView:
    has_one_winner = race.over and not any(racer.heat for racer in race.racers.values())
    return RaceView(
        number=race.number,
        settings=race.settings,
        clock_ms=race.clock_ms(now),
        ends_at_ms=race.ends_at_ms,
        deal=race.shown_deal if state.deal_is_out else None,
        racers=racer_views(race),
        ranking=ranking(state, race, field_of(race)),
        story=race.story,
        recap=recap_of(race.placings(), race.story) if has_one_winner else None,
    )


def field_of(race: Race) -> list[SeatedRacer]:
    """Those who can get a place, heat by heat and the furthest first."""
    if race.barred:
        return by_headway(r for player, r in race.racers.items() if player not in race.barred)
    return by_headway(race.racers.values())


def ranking(state: RoomState, race: Race, field: list[SeatedRacer]) -> Ranking:
    """By headway; but in the last minute, and once it is over, by what counts."""
    counted = None
    if race.in_last_minute or not state.running_race:
        counted = {p: race.if_stopped(p) or racer.standing for p, racer in race.racers.items()}
    return _ranking(state, race, field, counted)


def _ranking(
    state: RoomState, race: Race, field: list[SeatedRacer], counted: dict[int, Standing] | None
) -> Ranking:
    remarks, anyone_looks_on = {}, False
    for seat in state.seats:
        racer = race.racers.get(seat.player)
        if racer is None or racer.standing.state != "racing":
            anyone_looks_on = True
        elif seat.away_since is not None:
            remarks[seat.player] = ABSENCES["away"]
    barred = []
    for player in race.barred.keys() & race.racers.keys() if race.barred else ():
        remarks[player] = race.barred[player]
        barred.append(race.racers[player])
    made = ranking_of(field, counted, barred, remarks)
    if anyone_looks_on:
        return replace(made, missing=tuple(_missing(state, race)), fight=closest_fight(field))
    return made


def _missing(state: RoomState, race: Race) -> Iterator[Missing]:
    for player, heat in race.drawn.items():
        if player not in race.racers and (seat := state.seats.get(player)):
            why = race.barred.get(player) or ABSENCES.get(seat.presence, NO_SHOW)
            yield Missing(player, heat, why)


def end_preview(state: RoomState, race: Race, now: float) -> EndPreview:
    counted = {player: race.counted_at(player, race.clock_ms(now)) for player in race.racers}
    would_be = _ranking(state, race, field_of(race), counted)
    return EndPreview(race.number, would_be, tuple(counted.values()))


def progress(race: Race, new_ranking: Ranking | None) -> Progress:
    standings, headway = [], []
    for player in race.changed:
        racer = race.racers[player]
        standings.append(racer.standing)
        headway.append(racer.headway)
    counted = tuple(filter(None, map(race.if_stopped, race.changed))) if race.in_last_minute else ()
    return Progress(race.number, tuple(standings), tuple(headway), counted, new_ranking)


def snapshot(race: Race, player: int) -> Snapshot:
    racer = race.racers[player]
    return Snapshot(race.number, racer.seq, GameView.of(racer.game))
