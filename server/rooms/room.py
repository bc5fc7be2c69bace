"""A room: its players, and the races that they hold one after another."""

from collections import deque
from collections.abc import Iterable
from math import inf
from typing import Literal

from eightoff.server.core.effects import CheckDeal, ConnectionId, Effect, FindDeal, Log, PackRace
from eightoff.server.core.lessons import GameLessons
from eightoff.server.core.outbox import Outbox
from eightoff.server.core.quota import Quota
from eightoff.server.core.race import Race
from eightoff.server.core.seats import Seat, hash_token
from eightoff.server.core.warm_ups import WarmUps
from eightoff.server.events import happenings
from eightoff.server.events.event import Admit, Dismiss, Event, Reseat, RoomRuling, Rulings
from eightoff.server.rooms import views
from eightoff.server.rooms.archive import Archive
from eightoff.server.rooms.publishing import Publisher
from eightoff.server.rooms.spectators import Spectators
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.parts import Phase
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.solver.solving import Verdict

UPDATE_SECONDS = 0.1
# Rooms whose progress is due within one such slot publish together, which costs less than each by
# itself, and no slot has so many that it holds up the moves.
_SLOT_SECONDS = 0.005
CHAT_HISTORY = 50

Ending = Literal["closed", "closed_on_purpose", "put_away"]


class Room:
    """Deals and runs the races that its event calls for. It changes only when it is called."""

    def __init__(self, event: Event, effects: list[Effect], quota: Quota, now: float) -> None:
        self.event, self.state, self.quota = event, event.state, quota
        self.code, self.seats = self.state.code, self.state.seats
        self.outbox = Outbox(self.seats, effects)
        self.spectators = Spectators(self.state, self.outbox)
        self.publisher = Publisher(event, self.outbox)
        self.archive = Archive(event, self.outbox)
        self.lessons = GameLessons(self.state, self.outbox)
        self.warm_ups = WarmUps(self.state, self.outbox)
        self.chat: deque[messages.Said] = deque(maxlen=CHAT_HISTORY)
        self.notices: dict[int, RefusedError] = {}  # for players to be told when they are back
        self.active_at = self._next_update = now
        self._publications = 0
        self._offers: tuple[str, ...] = ()
        self.ending: Ending | None = None
        self.unsaved = self._view_changed = False

    @property
    def closed(self) -> bool:
        return self.ending is not None

    def changed(self) -> None:
        """For anything but a move: the room is to be shown and stored again."""
        self._view_changed = self.unsaved = True

    @property
    def version(self) -> int | None:
        """Of all that the room shows. It has none while there is a change to publish."""
        race = self.state.race
        return None if self._view_changed or (race and race.changed) else self._publications

    def log(self, text: str) -> None:
        self.outbox.add(Log(f"Room {self.code}: {text}"))

    def follow(self, rulings: Rulings, now: float, asked_by: Seat | None = None) -> None:
        for ruling in rulings:
            match ruling:
                case Dismiss(seat, reason):
                    self.dismiss(seat, now, reason)
                case Admit(seat):
                    self._admit(seat, now)
                case Reseat(seat, to):
                    self.seats.move(seat, to)
                    self._welcome(seat, now)
                case RoomRuling.SHOW:
                    self.changed()
                case RoomRuling.START:
                    self.start(now)
                case RoomRuling.END_RACE:
                    self.end_race(now)
                case RoomRuling.CLOSE:
                    self.close(now, on_purpose=True)
                case messages.Report() if asked_by:
                    self.outbox.tell(asked_by, ruling)

    def tell_event(self, happening: happenings.Happening, now: float) -> None:
        self.follow(self.event.hear(happening, now), now)

    def join(
        self, hello: messages.Hello, connection: ConnectionId, offers: tuple[str, ...], now: float
    ) -> Seat:
        """Seat a newcomer, or give a returning player their seat back."""
        if self.seats and not self.seats.with_token(hello.token):
            self.quota.check_growth(self.state)
        seat = self.event.seat_for(hello)
        self.outbox.hang_up(seat, RefusedError("replaced"))
        race = self.state.race
        seat.connection = connection
        if hello.leaving:  # so that no race begins or waits for it
            seat.away_since, seat.stepped_out = now, True
        else:
            seat.away_since, seat.stepped_out = None, False
        if race and self.state.phase == "countdown":
            self.event.line_up(race, now)
        self.tell_event(happenings.Arrived(seat, resumed=hello.resume and not hello.leaving), now)
        if race and self.state.phase == "racing" and seat.player in race.absent:
            race.scratch(seat.player)  # who is here now, and may watch the others' boards
        self.changed()
        self.heard_from(seat, now)
        self._offers = offers
        self._welcome(seat, now)
        return seat

    def hand_over(self, seat: Seat, token: str, now: float) -> None:
        """The seat is kept for whoever says hello with this token, and for nobody else."""
        if (holder := self.seats.with_token(token)) is not seat:
            for loser in filter(None, (seat, holder)):
                self.outbox.hang_up(loser, RefusedError("replaced"))
                loser.token_hash, loser.away_since = b"", now
            seat.token_hash = hash_token(token)
        self.active_at = now
        self.changed()

    def _welcome(self, seat: Seat, now: float) -> None:
        welcome = messages.Welcome(
            messages.VERSION,
            self.code,
            seat.player,
            chat=tuple(self.chat),
            offers=self._offers,
            chat_length=self.state.limits.chat_length,
        )
        self.outbox.tell(seat, welcome)
        self.bring_up_to_date([seat], now)
        self.archive.hand_out([seat])
        if notice := self.notices.pop(seat.player, None):
            self.outbox.tell(seat, messages.Refused.of(notice))
        if self.state.altered and seat.player == self.seats.host:
            self.state.altered = False
            self.outbox.tell(seat, messages.Refused.of(RefusedError("room_damaged")))

    def _admit(self, seat: Seat, now: float) -> None:
        race = self.state.race
        if race and self.state.phase == "countdown":
            self.event.line_up(race, now)
        elif race and self.state.phase == "racing" and seat.player in race.racers:
            self.heard_from(seat, now)
            self.bring_up_to_date([seat], now)

    def heard_from(self, seat: Seat, now: float) -> None:
        """Its client knows that the server is running."""
        race = self.state.race
        if self.state.keeps_waiting(seat):
            return
        if race and self.state.phase == "racing" and seat.player in race.racers:
            self.unsaved |= race.outages.came_back(seat.player, race.clock_ms(now))

    def outage(self, down_at: float, now: float) -> None:
        """The server did not run, and everyone has as much time left as when it stopped."""
        state, gap = self.state, now - down_at
        self.active_at = min(self.active_at + gap, now)
        for seat in self.seats:
            if seat.away_since is not None:
                seat.away_since = min(seat.away_since + gap, now)
        if (race := state.race) and state.phase == "countdown":
            race.starts_at = now + messages.COUNTDOWN_SECONDS  # so that all can be back for it
        elif race and state.phase == "racing":
            race.note_outage(max(race.clock_ms(down_at), 0), race.clock_ms(now))
        # Thousands may lie idle, and to write them all anew would be another outage.
        if not state.between_races or any(seat.connection is not None for seat in self.seats):
            self.changed()
        self.tell_event(happenings.Outage(down_at), now)

    def bring_up_to_date(self, seats: list[Seat], now: float) -> None:
        self.publisher.bring_up_to_date(seats, now)
        if race := self.state.race:
            self._deal_to(race, {seat.player for seat in seats} - race.waiting, now)
            for seat in seats:
                self.spectators.bring_up_to_date(seat)

    def drop(self, seat: Seat, now: float) -> None:
        """The connection has gone, and the seat waits."""
        seat.connection, seat.away_since = None, now
        self.tell_event(happenings.Departed(seat), now)
        self.changed()

    def dismiss(self, seat: Seat, now: float, reason: RefusedError | None = None) -> None:
        if self.event.vacate(seat):
            self.outbox.hang_up(seat, reason)
            self.drop(seat, now)
            seat.token_hash, seat.stepped_out = b"", True
        else:
            self._unseat(seat, reason)

    def close(self, now: float, *, on_purpose: bool = False) -> None:
        """`on_purpose` is not just for lying idle, or after a look inside."""
        if self.event.lasting:  # whose races may be wanted again
            self.end_race(now)
            self.archive.finish()
            self.publish(now)  # so that everyone is left with the standings as they end
        self.tell_event(happenings.Closing(), now)
        self.ending = "closed_on_purpose" if on_purpose else "closed"
        for seat in list(self.seats):
            self._unseat(seat, RefusedError("room_closed"))

    def put_away(self) -> None:
        """It leaves the memory as it is, and comes back when someone asks for its code."""
        self.ending = "put_away"
        for seat in self.seats:
            self.outbox.hang_up(seat, RefusedError("put_away"))

    def _unseat(self, seat: Seat, reason: RefusedError | None) -> None:
        state = self.state
        self.outbox.hang_up(seat, reason)
        self.seats.remove(seat)
        self.publisher.forget(seat)
        self.changed()
        if state.race and state.phase == "countdown":
            state.race.scratch(seat.player)
        elif state.race:
            state.race.stop(seat.player, "gave_up")
        is_chosen = state.between_races and state.chosen_deal is not None
        if is_chosen and seat.handicap.cells < state.strictest_rules.cells:
            self.choose_deal(state.chosen_deal)

    def choose_deal(self, number: int | None) -> None:
        self.state.chosen_deal = number
        self.state.deal_check = "random" if number is None else "checking"
        if number is not None:
            self.outbox.add(CheckDeal(self.code, number, self.state.strictest_rules))

    def deal_checked(self, job: CheckDeal, verdict: Verdict, now: float) -> None:
        state = self.state
        if job.number != state.chosen_deal:
            return
        if job.rules == state.strictest_rules:
            state.deal_check = verdict
            self.changed()
            if state.phase == "dealing":
                self.start(now)
        elif state.phase == "dealing":  # a player with a handicap has left meanwhile
            self.choose_deal(job.number)

    def start(self, now: float) -> None:
        self.event.before_dealing()
        state, rules = self.state, self.state.strictest_rules
        if all(seat.watcher for seat in self.seats):
            self._call_off(RefusedError("nobody_races"), now)
        elif self.archive.packing:  # only the latest race can be packed anew after a crash
            self._enter("dealing", now)
        elif state.chosen_deal is None:
            self.outbox.add(FindDeal(self.code, rules, state.settings.grade))
            self._enter("dealing", now)
        # A host may choose a deal that nobody can win, but not one that a handicap puts in doubt.
        elif rules == state.settings.rules or state.deal_check == "winnable":
            self._count_down(state.chosen_deal, now)
        elif state.deal_check == "checking":
            self._enter("dealing", now)
        else:
            self._call_off(RefusedError("handicap_not_winnable", cells=rules.cells), now)

    def deal_found(self, number: int | None, now: float) -> None:
        try:
            if number is None:
                raise RefusedError("no_deal_found")
            if self.event.take_deal(number):
                self._count_down(number, now)
            else:
                self.start(now)
        except RefusedError as reason:
            self._call_off(reason, now)

    def packed(self, job: PackRace, data: bytes | None, now: float) -> None:
        self.archive.packed(job, data or job.run())  # never without it
        if job.over and self.state.phase == "dealing":
            self.start(now)

    def _call_off(self, reason: RefusedError, now: float) -> None:
        self.outbox.tell_all(messages.Refused.of(reason))
        self._enter("results" if self.state.race else "lobby", now)

    def _count_down(self, deal_number: int, now: float) -> None:
        state = self.state
        try:
            self.quota.check_new_race(state)
        except RefusedError as reason:
            self._call_off(reason, now)
            return
        number = state.race.number + 1 if state.race else 1
        state.race = Race(number, deal_number, state.settings, now + messages.COUNTDOWN_SECONDS)
        self.spectators = Spectators(state, self.outbox)
        self.publisher.new_race()
        self.event.line_up(state.race, now)
        for seat in self.seats:
            seat.ready = seat.bot
        self.log(f"race {number} starts, with {len(state.race.racers)} racers")
        # Everyone will have seen a chosen deal, so a rematch gets a fresh one.
        self.choose_deal(None)
        self._enter("countdown", now)

    def end_race(self, now: float) -> None:
        """If one is on."""
        race = self.state.race
        if race is None or self.state.phase != "racing":
            return
        self.lessons.keep_games(race)
        race.end(now)
        self.tell_event(happenings.RaceEnded(race), now)
        for player, points in race.points().items():
            if seat := self.seats.get(player):
                seat.score += points
        self.log(f"race {race.number}, on deal {race.shown_deal or 'of the day'}, is over")
        self._enter("results", now)
        if race.racers:
            self.archive.add(race, self.state.title)

    def advance(self, now: float) -> None:
        """Do all that has become due, through the time or through the last thing that happened."""
        if now >= self._idle_at:
            self._retire(now)
        if self.closed:
            return
        self.follow(self.event.due(now), now)
        if race := self.state.race:
            self._advance_race(race, now)
        if now >= self._next_update:
            self.publish(now)
        if now >= self.publisher.news_due_at:
            self.publisher.tell_held_back_news(now)

    @property
    def _idle_at(self) -> float:
        busy = self.state.phase in ("dealing", "countdown") or self.archive.packing
        if busy or self.event.when_idle == "stay":
            return inf
        return self.active_at + self.state.limits.idle_seconds

    def _retire(self, now: float) -> None:
        if self.event.when_idle == "close":
            self.close(now)
            return
        self.end_race(now)
        if not self.archive.packing:
            self.put_away()

    def _advance_race(self, race: Race, now: float) -> None:
        state = self.state
        if state.phase == "countdown" and now >= race.starts_at:
            started = race.start_those_due(now)
            race.in_last_minute = now >= race.last_minute_at
            self.active_at = now
            self._enter("racing", now)
            self._deal_to(race, started, now)
        elif state.phase == "racing" and race.waiting and (late := race.start_those_due(now)):
            shown = race.racers.keys() & late if race.waiting else race.racers
            race.changed.update(shown)  # for the onlookers
            self.changed()
            self.publish(now)
            self._deal_to(race, late, now)
        if state.phase == "racing" and (race.over or now >= race.deadline):
            self.end_race(now)
            self.follow(self.event.due(now), now)
        elif state.phase == "racing" and race.in_last_minute != (now >= race.last_minute_at):
            race.in_last_minute = not race.in_last_minute
            self._view_changed = True

    def _deal_to(self, race: Race, players: Iterable[int], now: float) -> None:
        for seat in filter(None, map(self.seats.get, race.racers.keys() & players)):
            if seat.connection is not None and not self.state.keeps_waiting(seat):
                race.outages.dealt(seat.player, race.clock_ms(now))
                self.outbox.tell(seat, views.snapshot(race, seat.player))

    def next_beat(self, now: float) -> float:
        """When the progress that a move has just made is to be published.

        After a lull, at once. Otherwise more moves are likely to follow, and can share its update.
        """
        if now >= self._next_update + UPDATE_SECONDS:
            return now
        if self._view_changed:  # which has waited already, and must not be put off
            return max(now, self._next_update)
        beat = now + UPDATE_SECONDS - now % _SLOT_SECONDS
        self._next_update = max(self._next_update, beat)
        return beat

    def next_deadline(self, now: float) -> float:
        race, deadlines = self.state.race, [self._idle_at, *self.event.deadlines(now)]
        if self.version is None:
            deadlines.append(self._next_update)
        if race and self.state.phase == "countdown":
            deadlines.append(race.starts_at)
        if race and self.state.phase == "racing":
            deadlines += (race.deadline, *map(race.start_of, race.waiting))
            deadlines.append(self.publisher.news_due_at)
            deadlines.append(inf if race.in_last_minute else race.last_minute_at)
        return min(deadlines)

    def _enter(self, phase: Phase, now: float) -> None:
        self.state.phase = phase
        self.changed()
        self.publish(now)

    def publish(self, now: float) -> None:
        """Tell everyone what has changed."""
        race = self.state.race
        if self._view_changed:
            self.publisher.tell_everything(now)
        elif race and race.changed:
            self.publisher.tell_progress(race, now)
        else:
            return
        self._view_changed = False
        self._publications += 1
        if race:
            self.spectators.publish(race)
            race.changed.clear()
        self._next_update = now + UPDATE_SECONDS
