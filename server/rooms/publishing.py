"""Tells a room's players what has changed: the room, the lanes, the banners, and what is next."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from math import inf
from operator import attrgetter

from eightoff.server.core.outbox import Outbox
from eightoff.server.core.race import Race, SeatedRacer
from eightoff.server.core.seats import Seat
from eightoff.server.events.event import Event
from eightoff.server.rooms import views
from eightoff.shared.protocol.messages import News, Report
from eightoff.shared.race.banners import Commentator, HeatState
from eightoff.shared.race.ranking import Ranking, reordered


class Publisher:
    """Remembers what has been told, so as to say each thing once."""

    def __init__(self, event: Event, outbox: Outbox) -> None:
        self._event, self._state, self._outbox = event, event.state, outbox
        self._own_views: dict[int, Report] = {}  # by player
        self._ranking: Ranking | None = None  # unless some have been told another
        self._commentators: defaultdict[int, Commentator] = defaultdict(Commentator)  # by heat
        self.news_due_at = inf  # when something may be worth telling, though nobody has moved

    def new_race(self) -> None:
        self._commentators.clear()
        self.news_due_at = inf

    def forget(self, seat: Seat) -> None:
        self._own_views.pop(seat.player, None)

    def bring_up_to_date(self, seats: list[Seat], now: float) -> None:
        for report in self._event.views(views.room_view(self._state, now), now, only_news=False):
            self._outbox.tell_some(seats, report)
        for seat in seats:
            self.forget(seat)
        self._tell_each(seats, now, update=False)
        self._ranking = None

    def tell_everything(self, now: float) -> None:
        room = views.room_view(self._state, now)
        self._ranking = room.race.ranking if room.race else None
        for report in self._event.views(room, now, only_news=True):
            self._outbox.tell_all(report, update=True)
        self._tell_each(self._state.seats, now, update=True)
        if race := self._state.race:
            self._tell_the_news(race, views.field_of(race), now)

    def tell_progress(self, race: Race, now: float) -> None:
        """It follows nearly every move, so the usual case is kept short."""
        told, field = self._ranking, views.field_of(race)
        stopped = [player for player in race.changed if not race.racers[player].racing]
        if told is None or told.by_cards or told.barred or stopped:
            ranking = views.ranking(self._state, race, field)
        else:
            ranking = reordered(told, field)
        self._ranking = ranking
        self._outbox.tell_all(
            views.progress(race, None if ranking == told else ranking), update=True
        )
        if stopped:
            newly_placed = set(ranking.places).difference(told.places if told else ())
            concerned = race.changed.union([player for player, _ in newly_placed])
            seats = map(self._state.seats.get, concerned)
            self._tell_each(filter(None, seats), now, update=True)
        self._tell_the_news(race, field, now)

    def tell_held_back_news(self, now: float) -> None:
        if race := self._state.race:
            self._tell_the_news(race, views.field_of(race), now)
        ends = (commentator.quiet_until for commentator in self._commentators.values())
        self.news_due_at = min((end for end in ends if end > now), default=inf)

    def _tell_each(self, seats: Iterable[Seat], now: float, *, update: bool) -> None:
        """What the event has to say to each person alone, if that has changed."""
        people = [seat for seat in seats if seat.connection is not None and not seat.bot]
        if not people:
            return
        for seat, view in zip(people, self._event.own_views(people, now), strict=True):
            if view != self._own_views.get(seat.player):
                self._own_views[seat.player] = view
                self._outbox.tell_some([seat], view, update=update)

    def _tell_the_news(self, race: Race, field: list[SeatedRacer], now: float) -> None:
        if self._state.phase != "racing" or not field:
            return
        heats = [field]
        if field[0].heat != field[-1].heat:
            heats = [list(heat) for _, heat in groupby(field, attrgetter("heat"))]
        for heat in heats:
            commentator = self._commentators[heat[0].heat]
            for text, about, to in commentator.follow(HeatState(heat, race.in_last_minute), now):
                self.news_due_at = min(self.news_due_at, commentator.quiet_until)
                colour = None if about is None else race.racers[about].colour
                people = (seat for seat in map(self._state.seats.get, to) if seat and not seat.bot)
                self._outbox.tell_some(people, News(race.number, text, colour), update=True)
