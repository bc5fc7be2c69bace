"""What a member is shown once their attempt is over. `members` has who each player is."""

from collections.abc import Mapping

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.home.views import day_view, for_chat
from eightoff.shared.i18n.language import Phrase, nth
from eightoff.shared.protocol.messages import FriendlyView
from eightoff.shared.protocol.parts import RaceView


def places_of(club: Club, date: str, members: Mapping[int, int]) -> dict[int, int]:
    """By player. Not all who have played need be ghosts, so the places are the ledger's."""
    merged = club.merged()
    places = club.days.on(date).places(merged)
    current = {player: merged.get(member, member) for player, member in members.items()}
    return {player: places[member] for player, member in current.items() if member in places}


def as_the_day_stands(race: RaceView, places: Mapping[int, int]) -> RaceView:
    racers = {one.standing.player: one for one in race.racers}
    order, recap = race.ranking.order, race.recap
    if recap:  # nobody has won until the day is over
        leader = racers[order[0]].name
        recap = replace(recap, margin=Phrase("{name} is first so far", {"name": leader}))
    return replace(
        race,
        racers=tuple(replace(one, place=places.get(player)) for player, one in racers.items()),
        ranking=replace(race.ranking, places=tuple((p, places[p]) for p in order if p in places)),
        recap=recap,
    )


def afterwards(club: Club, date: str, place: int, lesson: int | None) -> FriendlyView:
    day = day_view(club, date)
    title = Phrase("You are the first to play")
    if (count := len(day.results)) > 1:
        title = Phrase("So far you are {place} of {count}", {"place": nth(place), "count": count})
    return FriendlyView(title=title, lesson=lesson, for_chat=for_chat(club, day))
