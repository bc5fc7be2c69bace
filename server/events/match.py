"""A match: races among friends, until one of them has won so many."""

from msgspec.structs import replace

from eightoff.server.core.race import Race
from eightoff.shared.protocol.parts import MatchScore


def played_to(first_to: int, so_far: MatchScore | None) -> MatchScore | None:
    """A match that is on keeps its wins when its length is changed, unless those would end it."""
    if not first_to:
        return None
    if so_far and so_far.winner is None and not so_far.is_lost_by(first_to=first_to):
        return replace(so_far, first_to=first_to)
    return MatchScore(first_to)


def after(race: Race, score: MatchScore) -> MatchScore:
    """A tie, or a race against nobody, is a win for nobody."""
    first = [player for player, place in race.places().items() if place == 1]
    if len(first) != 1 or len(race.racers) < 2:
        return score
    wins = dict(score.wins) | {first[0]: score.wins_of(first[0]) + 1}
    return replace(score, wins=tuple(wins.items()))
