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
from eightoff.shared.race.ranking import Ranking


class Commentary:
    """For one race."""

    def __init__(self, state: RoomState, outbox: Outbox) -> None:
        self._state, self._outbox = state, outbox
        self._commentators: defaultdict[int, Commentator] = defaultdict(Commentator)  # by heat
        self.ranking: Ranking | None = None  # that everyone has been told

    def fresh_ranking(self, race: Race, field: list[SeatedRacer]) -> Ranking | None:
        """Nothing if it is as it was."""
        before, self.ranking = self.ranking, views.ranking(self._state, race, field)
        return None if self.ranking == before else self.ranking

    def tell_the_news(self, race: Race, field: list[SeatedRacer], now: float) -> None:
        for heat, racers in groupby(field, attrgetter("heat")):
            moment = Moment(list(racers), race.in_last_minute)
            for text, about, to in self._commentators[heat].follow(moment, now):
                colour = None if about is None else race.racers[about].colour
                people = (seat for seat in map(self._state.seats.get, to) if seat and not seat.bot)
                self._outbox.tell_some(people, News(race.number, text, colour), update=True)
