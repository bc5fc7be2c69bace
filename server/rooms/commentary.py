"""Tells a room how its race stands: the lanes when they change, and the banners."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter

from eightoff.server.core.outbox import Outbox
from eightoff.server.core.race import Race, SeatedRacer
from eightoff.server.core.state import RoomState
from eightoff.server.rooms import views
from eightoff.shared.protocol.messages import News
from eightoff.shared.race.banners import Commentator, Moment
from eightoff.shared.race.ranking import Ranking, reordered


class Commentary:
    """For one race. It is asked after nearly every move, so the usual case is kept short."""

    def __init__(self, state: RoomState, outbox: Outbox) -> None:
        self._state, self._outbox = state, outbox
        self._commentators: defaultdict[int, Commentator] = defaultdict(Commentator)  # by heat
        self.ranking: Ranking | None = None  # that everyone has been told

    def fresh_ranking(self, race: Race, field: list[SeatedRacer]) -> Ranking | None:
        """After some moves. Nothing if it is as it was."""
        told = self.ranking
        if told is None or told.by_cards or told.barred or _anyone_has_stopped(race):
            self.ranking = views.ranking(self._state, race, field)
        else:
            self.ranking = reordered(told, field)
        return None if self.ranking == told else self.ranking

    def tell_the_news(self, race: Race, field: list[SeatedRacer], now: float) -> None:
        if field and field[0].heat == field[-1].heat:
            self._tell_a_heat(race, field, now)
        else:
            for _, heat in groupby(field, attrgetter("heat")):
                self._tell_a_heat(race, list(heat), now)

    def _tell_a_heat(self, race: Race, heat: list[SeatedRacer], now: float) -> None:
        commentator = self._commentators[heat[0].heat]
        for text, about, to in commentator.follow(Moment(heat, race.in_last_minute), now):
            colour = None if about is None else race.racers[about].colour
            people = (seat for seat in map(self._state.seats.get, to) if seat and not seat.bot)
            self._outbox.tell_some(people, News(race.number, text, colour), update=True)


def _anyone_has_stopped(race: Race) -> bool:
    return any(race.racers[player].standing.state != "racing" for player in race.changed)
