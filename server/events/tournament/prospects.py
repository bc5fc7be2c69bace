"""What is next for each player in a tournament, and what the round is waiting for."""

from collections.abc import Iterator, Mapping, Sequence

from eightoff.server.core.lessons import lesson_on_offer
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.server.events.tournament.register import Register
from eightoff.shared.i18n.language import Phrase, nth
from eightoff.shared.protocol.messages import Prospects
from eightoff.shared.race.sharing import decimal
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.summary import in_class, place_shown
from eightoff.shared.tournament.values import Round, StandingsRow, Tournament


def next_heat(tournament: Tournament, state: RoomState) -> Round | None:
    """The one that the devices are wanted for. While a round's last is on, it is not known."""
    if state.running_race:
        return tournament.later[0] if tournament.later else None
    return tournament.next


def in_the_season(register: Register) -> dict[int, Phrase]:
    """By player, once the evening is over and the season's table has it."""
    club = register.club
    season = club.season_of(register.state.id)
    if register.outcome.next or not season or club.behind:
        return {}
    table = {line.member: line for line in club.tally.tables.get(season, ())}
    lines = {}
    for row in register.outcome.standings:
        member = register.person_of(row.player)
        if member and not row.guest and (line := table.get(member.id)):
            points = decimal(f"{line.points:.1f}")
            values: dict[str, int | str | Phrase] = {"place": nth(line.place), "count": len(table)}
            lines[row.player] = Phrase(
                "In the season: {place} of {count}, with {points} points",
                values | {"points": points},
            )
    return lines


def prospects_for(
    seats: Sequence[Seat], tournament: Tournament, state: RoomState, season: Mapping[int, Phrase]
) -> Iterator[Prospects]:
    rows = {row.player: row for row in tournament.standings}
    parts = _parts(tournament, tournament.next, state) if tournament.next else {}
    waiting = _waiting(tournament, has_organiser=state.seats.host is not None)
    wanted = next_heat(tournament, state) or tournament.next
    due = set(wanted.players if wanted else ())
    yet_to_race = _yet_to_race({seat.player for seat in seats if seat.player in rows}, tournament)
    yet_to_race.difference_update(state.race.racers if state.race else ())
    for seat in seats:
        row, is_host = rows.get(seat.player), seat.player == state.seats.host
        lesson = lesson_on_offer(state, seat)
        if tournament.next is None:
            lines = *_lines(row, None, tournament), *filter(None, [season.get(seat.player)])
            yield Prospects(lines, waiting, lesson=lesson)
        elif seat.asks_to_enter:
            yield Prospects((_awaiting_approval(row, tournament),), may_be_another=not is_host)
        else:
            is_guest = row is not None and not is_host
            yield Prospects(
                _lines(row, parts.get(seat.player), tournament),
                waiting,
                races_again=row is not None and row.state == "in",
                can_pass_on=is_guest and tournament.plan.in_turns and seat.player not in due,
                may_be_another=is_guest and seat.player in yet_to_race,
                lesson=lesson,
            )


def _yet_to_race(players: set[int], tournament: Tournament) -> set[int]:
    for one in reversed(tournament.played):
        if not players:  # which in a long series spares nearly all of its rounds
            break
        players = players.difference(one.players)
    return players


def _awaiting_approval(row: StandingsRow | None, tournament: Tournament) -> Phrase:
    if row or tournament.plan.approval:
        return Phrase("You can race once the organiser has said yes.")
    return Phrase("You watch, unless the organiser lets you in")


def _lines(
    row: StandingsRow | None, part: Phrase | None, tournament: Tournament
) -> tuple[Phrase, ...]:
    if row is None:
        return (Phrase("You are not entered"),)
    lines = [Phrase("You are checked in")] if tournament.status == "check_in" else []
    if said := row.remark or part:
        lines.append(said)
    if place := place_shown(row, tournament):
        lines.append(Phrase("Your standing: {place}", {"place": nth(place)}))
        lines += filter(None, [in_class(row.class_place, row.class_name)])
    return tuple(lines)


def _parts(tournament: Tournament, coming: Round, state: RoomState) -> dict[int, Phrase | None]:
    """Each entrant's part in the round that is on, or to come."""
    parts: dict[int, Phrase | None] = {}
    for one in tournament.rounds:
        if (one.number, one.kind) != (coming.number, coming.kind):
            continue
        parts.update(dict.fromkeys(one.byes, Phrase("You go on without racing this round")))
        for index, heat in enumerate(one.heats):
            if one is coming:
                part = _inside(tournament, coming, index)
            elif one.race:
                part = Phrase("You have had your turn in this round")
            else:
                part = Phrase("Your turn comes in heat {number}", {"number": one.turn})
            parts.update((result.player, part) for result in heat)
    if state.race and state.phase == "racing":
        missing = set(coming.players) - state.race.racers.keys()
        parts.update(dict.fromkeys(missing, Phrase("This round started without you")))
    for row in tournament.standings:
        if row.player not in parts:
            parts[row.player] = _outside(row, tournament, coming)
    return parts


def _inside(tournament: Tournament, coming: Round, heat: int) -> Phrase | None:
    if coming.kind == "final":
        return Phrase("You are in the final")
    if coming.kind == "race_off":
        return Phrase("You are in the race-off")
    if tournament.plan.in_turns:
        return None if tournament.status == "running" else Phrase("It is your turn")
    if len(coming.heats) > 1:
        return Phrase("You are in heat {number}", {"number": heat + 1})
    if format_of(tournament.plan).eliminates:  # in which some may well sit a round out
        return Phrase("You race in this round")
    return None


def _outside(row: StandingsRow, tournament: Tournament, coming: Round) -> Phrase:
    """Of an entrant who is in none of the round's heats."""
    planned = format_of(tournament.plan).rounds_planned(tournament.plan)
    is_last = any(one.kind == "final" for one in tournament.rounds)
    if planned and coming.kind == "race_off" and row.reached:
        return Phrase("You are in the final")
    if is_last or (planned and coming.kind == "race_off"):
        return Phrase("You did not reach the final")
    if planned and coming.number >= planned:
        return Phrase("You sit this one out")
    return Phrase("You race in the next round")


def _waiting(tournament: Tournament, *, has_organiser: bool) -> Phrase | None:
    status, plan = tournament.status, tournament.plan
    if status == "running" or tournament.starts_in_ms is not None:
        return None
    if status == "finished":
        return Phrase("The tournament is over.")
    if status == "paused":
        return Phrase("Paused")
    if status == "too_few":
        return Phrase("Paused: fewer than two players")
    timed = status == "break" and plan.break_seconds > 0
    if timed and not plan.in_turns:
        return Phrase("Waiting a moment for those on their way back")
    if timed or not has_organiser:
        return Phrase("Waiting for more players")
    return Phrase("The organiser starts it")
