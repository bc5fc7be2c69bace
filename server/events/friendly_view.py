"""What each player in a room of friends is told of the last race and the next."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eightoff.server.core.lessons import lesson_on_offer
from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat
from eightoff.server.core.state import RoomState
from eightoff.shared.i18n.language import Phrase, nth
from eightoff.shared.protocol.messages import FriendlyView
from eightoff.shared.protocol.parts import MatchScore
from eightoff.shared.protocol.race_settings import setup_view
from eightoff.shared.race import sharing
from eightoff.shared.race.summing_up import Placing, outcome_for
from eightoff.shared.text import some_of

_MOST_NAMES = 3


class NextRace(NamedTuple):
    """What keeps it from starting, once the others have asked for it."""

    awaited: list[Seat]
    lacks_a_rival: bool


def friendly_views(
    state: RoomState, match: MatchScore | None, next_race: NextRace, seats: Iterable[Seat]
) -> Iterator[FriendlyView]:
    handicaps = [seat.handicap for seat in state.seats]
    setup = setup_view(state.settings, state.deal_check, match, handicaps)
    race = state.race
    placings = race.placings() if race else []
    eager = [seat.name for seat in state.seats if seat.ready and not seat.bot]
    would_race_alone = next_race.lacks_a_rival and match is not None and match.winner is None
    for_chat = _for_chat(state, placings, match)
    for seat in seats:
        is_host = seat.player == state.seats.host
        title = None
        if race and state.between_races:
            title = _afterwards(seat, race, placings, match)
        elif race:
            title = _meanwhile(seat, race, placings)
        yield FriendlyView(
            setup=setup,
            title=title,
            waiting=_waiting(seat, state, next_race, eager),
            again=_again(seat, race, match),
            can_start=is_host and state.between_races and not would_race_alone,
            lesson=lesson_on_offer(state, seat),
            for_chat=for_chat,
        )


def _for_chat(
    state: RoomState, placings: list[Placing], match: MatchScore | None
) -> tuple[Phrase, ...]:
    race = state.race
    if not (race and placings) or state.running_race:
        return ()
    rules = race.settings.rules
    notes = {
        player: [Phrase("bot") if racer.bot else None, *racer.handicap.in_words(rules)]
        for player, racer in race.racers.items()
    }
    deal = race.deal_number if state.deal_is_out else None
    lines = sharing.race_lines(deal, rules, placings, notes)
    if match and match.wins:
        names = {seat.player: seat.name for seat in state.seats if match.wins_of(seat.player)}
        names |= {player: racer.name for player, racer in race.racers.items()}
        if match.winner in names:
            lines.append(_won_the_match(names[match.winner]))
        wins = [(name, match.wins_of(player)) for player, name in names.items()]
        lines.append(sharing.score_line(match.first_to, wins))
    return tuple(lines)


def _won_the_match(name: str) -> Phrase:
    return Phrase("{name} won the match", {"name": name})


def _meanwhile(seat: Seat, race: Race, placings: list[Placing]) -> Phrase:
    if seat.watcher:
        return Phrase("A race is on")
    if seat.player not in race.racers:
        return Phrase("A race is on. You play in the next one.")
    if race.racers[seat.player].standing.state != "finished":
        return Phrase("The others are still racing")
    place = next(one.place for one in placings if one.standing.player == seat.player)
    return Phrase("You finished {place}", {"place": nth(place)})


def _afterwards(
    seat: Seat, race: Race, placings: list[Placing], match: MatchScore | None
) -> Phrase:
    winner = match.winner if match else None
    if winner == seat.player:
        return Phrase("You won the match!")
    if winner in race.racers:
        return _won_the_match(race.racers[winner].name)
    return outcome_for(seat.player, placings)


def _waiting(seat: Seat, state: RoomState, next_race: NextRace, eager: list[str]) -> Phrase | None:
    if state.phase == "dealing":
        return Phrase("Finding a deal…")
    if state.race is None and seat.player != state.seats.host:
        return Phrase("The host starts the race.")
    if state.race is None:
        unready = sum(not (one.ready or one.watcher or one is seat) for one in state.seats)
        return Phrase("Not ready yet: {count}", {"count": unready}) if unready else None
    is_waiting = seat.ready or (seat.watcher and state.between_races) or next_race.lacks_a_rival
    if is_waiting and (others := [one.name for one in next_race.awaited if one is not seat]):
        return Phrase("The next race waits for {names}", {"names": some_of(others, _MOST_NAMES)})
    if next_race.lacks_a_rival:
        return Phrase("The next race waits for a rival.")
    if eager and not seat.ready:
        return Phrase("Ready for more: {names}", {"names": some_of(eager, _MOST_NAMES)})
    return None


def _again(seat: Seat, race: Race | None, match: MatchScore | None) -> Phrase:
    if race is None or seat.player not in race.racers:
        return Phrase("I am ready")
    if match is None:
        return Phrase("Rematch")
    return Phrase("Next race") if match.winner is None else Phrase("New match")
