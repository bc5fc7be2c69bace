"""One race: an authoritative game for each player, and the clock that ends it."""

from bisect import bisect_right
from math import inf

from msgspec.structs import replace

from eightoff.server.core.action_log import ActionLog
from eightoff.server.core.outages import Outages
from eightoff.server.core.seats import Seat
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Action, Command, Game, format_action, parse_action
from eightoff.shared.errors import EightOffError
from eightoff.shared.formats.racefiles import ACTION_OVERHEAD, MAX_ACTIONS, room_for_actions
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol.messages import GIVE_UP, PLAY_ON
from eightoff.shared.protocol.parts import RacerView, Settings
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.headway import HeadwayMeter
from eightoff.shared.race.racer import Racer
from eightoff.shared.race.recording import Recording, attempt_of, recording_of
from eightoff.shared.race.standings import LAST_MINUTE_MS, RacerState, Standing, places_in_heats
from eightoff.shared.race.story import Story, Track, story_of
from eightoff.shared.race.summing_up import Placing

MOST_ROUND_TRIP_MS = 250
ALLOWANCE_BYTES = 48_000  # of the database, set aside for a racer at a time: about 1,000 moves
_ROW_BYTES = 32  # that an action takes there, besides its text


class SeatedRacer(Racer):
    """A racer, with what the room knows of the player."""

    def __init__(self, game: Game, player: int, who: Seat | RacerView, heat: int) -> None:
        super().__init__(game, Standing(player))
        self.name = who.name
        self.bot = who.bot
        self.handicap = who.handicap
        self.colour = who.colour
        self.heat = heat
        self.out_for_good = False  # by another's act, or for having seen the others' cards
        self.ghost = False  # an earlier attempt, which the room's event plays and keeps
        self.moved = False  # by their own hand, unlike the cards that go up at the end
        self.seq = 0  # of the last action that was dealt with, accepted or not
        self.stored, self.allowance = 0, ALLOWANCE_BYTES  # for its actions, in the database
        self.lines = bytearray()  # its actions, as text
        self.headways = bytearray()  # after each of them
        self.headway = 0
        self._meter = HeadwayMeter(game.start)

    def stored_with(self, text: str) -> int:
        """What `stored` would be with that action."""
        # Twice, since a long text can leave half of the database's page empty.
        return self.stored + _ROW_BYTES + 2 * len(text.encode())

    def log(self, action: Action) -> None:
        self.lines += format_action(action).encode() + b"\n"
        self.headway = self._meter.read(self.game.position)
        self.headways.append(self.headway)


class Race:
    """Knows players, not connections. Times are in ms from the start signal."""

    def __init__(self, number: int, deal_number: int, settings: Settings, starts_at: float) -> None:
        self.number = number
        self.deal_number = deal_number
        self.number_is_secret = False  # others are yet to play the same deal
        self.settings = settings
        self.starts_at = starts_at
        self.ends_at_ms = settings.time_limit * 1000 or None
        self.outages = Outages()
        self.racers: dict[int, SeatedRacer] = {}
        self.drawn: dict[int, int] = {}  # all who are meant to be in it, each with their heat
        self.barred: dict[int, Phrase] = {}  # who get no place in it, and why
        self.absent: dict[int, int] = {}  # who may still join it, each with a delay in seconds
        self.waiting: set[int] = set()  # whose start is yet to come, of the racers and the absent
        self.changed: set[int] = set()  # whose standing the room has yet to be told
        self.in_last_minute = False
        self.stopped_ms: int | None = None  # when the clock or the host stopped it
        self.open_ended = False  # no finish gives it a deadline
        self.lacks_moves: set[int] = set()  # whose result stands, but whose moves were damaged
        self.story: Story | None = None
        self._in_grace = False
        self._if_stopped: dict[int, tuple[object, Standing]] = {}  # each after what it rests on
        self._opening = Game.begin(deal(deal_number, settings.rules))

    @property
    def shown_deal(self) -> int | None:
        return None if self.number_is_secret else self.deal_number

    def enter(self, player: int, who: Seat | RacerView, heat: int = 0) -> None:
        start = who.handicap.opening(self._opening.start)
        game = self._opening if start is self._opening.start else Game.begin(start)
        self.racers[player] = SeatedRacer(game, player, who, heat)
        self.absent.pop(player, None)
        self.waiting.add(player)

    def expect(self, player: int, delay: int) -> None:
        """One who is away, and from whom the deal is kept for as long as if they were here."""
        self.absent[player] = delay
        self.waiting.add(player)

    def scratch(self, player: int) -> None:
        """A player who has not seen the cards leaves without a trace."""
        self.racers.pop(player, None)
        self.absent.pop(player, None)
        self.waiting.discard(player)
        self.changed.discard(player)

    def start_of(self, player: int) -> float:
        racer = self.racers.get(player)
        return self.starts_at + (racer.handicap.delay if racer else self.absent[player])

    def start_those_due(self, now: float) -> list[int]:
        """And those who have stopped, from whom there is nothing left to keep."""
        stopped = {p for p in self.waiting if p in self.racers and not self.racers[p].racing}
        due = [p for p in self.waiting if now >= self.start_of(p) or p in stopped]
        self.waiting.difference_update(due)
        return due

    def was_dealt(self, player: int) -> bool:
        """Whether the cards have been sent to this player."""
        return player in self.outages.known_ms

    def clock_ms(self, now: float) -> int:
        return round((now - self.starts_at) * 1000)

    @property
    def deadline(self) -> float:
        return inf if self.ends_at_ms is None else self.starts_at + self.ends_at_ms / 1000

    @property
    def last_minute_at(self) -> float:
        return self.deadline - LAST_MINUTE_MS / 1000

    @property
    def over(self) -> bool:
        return not any(racer.racing for racer in self.racers.values())

    def time_of(self, player: int, now: float, round_trip: float, claimed_ms: int | None) -> int:
        """When an action that arrives now is taken to have been made."""
        arrival = self.clock_ms(now)
        time_ms = arrival - min(round(round_trip * 1000), MOST_ROUND_TRIP_MS)
        if claimed_ms is not None and self.outages.spans:
            believed = self.outages.believed(player, claimed_ms, arrival)
            time_ms = time_ms if believed is None else believed
        racer = self.racers[player]
        return max(time_ms, racer.last_ms, 1000 * racer.handicap.delay)

    def note_outage(self, down_ms: int, up_ms: int) -> None:
        down_ms = max([down_ms] + [racer.last_ms for racer in self.racers.values()])
        up_ms = max(up_ms, down_ms)
        self.outages.add(down_ms, up_ms)
        if self.ends_at_ms is not None:
            self.ends_at_ms += up_ms - down_ms

    def act(self, player: int, text: str, time_ms: int, most_actions: float = inf) -> None:
        """Check an action and apply it, or raise `RefusedError`."""
        racer = self.racers[player]
        if text == PLAY_ON:
            if self.over:
                raise RefusedError("race_over")
            self._play_on(player)
            return
        if not racer.racing:
            raise RefusedError("race_over")
        if text == GIVE_UP:
            racer.stop("gave_up", time_ms)
            self.changed.add(player)
            return
        if len(racer.actions) >= most_actions:
            raise RefusedError("too_many_moves", limit=most_actions)
        in_file = len(racer.lines) + len(text) + ACTION_OVERHEAD * (len(racer.actions) + 1)
        if most_actions < inf and in_file > room_for_actions(len(self.racers)):
            raise RefusedError("too_many_moves", limit=len(racer.actions))
        try:
            action = parse_action(text)
            if not self.settings.undo and isinstance(action, Command):
                raise RefusedError("undo_not_allowed")
            racer.act(action, time_ms)
        except RefusedError:
            raise
        except EightOffError as error:
            raise RefusedError("illegal_move", problem=error) from None
        racer.log(action)
        racer.moved = True
        self.changed.add(player)
        may_begin_grace = not (racer.racing or self._in_grace or self.open_ended)
        if may_begin_grace and self._every_heat_has_a_finish():
            self._begin_the_grace(time_ms)

    def replay(self, player: int, text: str, time_ms: int) -> None:
        """A stored action. Whoever kept the race open then may have been scratched since."""
        if text == PLAY_ON:
            self._play_on(player)
        else:
            self.act(player, text, time_ms)

    def _begin_the_grace(self, finish_ms: int) -> None:
        """It runs from when all could hear of the finish, and all have their cards."""
        self._in_grace = True
        delays = [other.handicap.delay for other in self.racers.values() if other.racing]
        starts = [1000 * delay for delay in (*delays, *self.absent.values())]
        begins_ms = max(finish_ms, self.outages.heard_ms, max(starts, default=0))
        grace_ends = begins_ms + self.settings.grace * 1000
        if self.ends_at_ms is None or grace_ends < self.ends_at_ms:
            self.ends_at_ms = grace_ends

    def _play_on(self, player: int) -> None:
        racer = self.racers[player]
        if racer.standing.state not in ("gave_up", "racing"):
            raise RefusedError("race_over")
        if racer.out_for_good:
            raise RefusedError("out_for_good")
        racer.play_on()
        self.changed.add(player)

    def _every_heat_has_a_finish(self) -> bool:
        """Or is over. A quick heat must not cut a slow one short."""
        racers = [racer for player, racer in self.racers.items() if player not in self.barred]
        finished = {racer.heat for racer in racers if racer.standing.state == "finished"}
        return all(racer.heat in finished for racer in racers if racer.racing)

    def stop(self, player: int, state: RacerState) -> None:
        """For good."""
        if self.absent.pop(player, None) is not None:
            self.waiting.discard(player)
        if racer := self.racers.get(player):
            racer.out_for_good = racer.standing.state != "finished"
            if racer.racing:
                racer.stop(state)
                self.changed.add(player)

    def bar(self, barred: dict[int, Phrase]) -> None:
        """These and no others get no place, though their moves stay in the race's file."""
        if barred != self.barred:
            self.barred = barred
            if self.story:
                self.tell_the_story()
            if self._in_grace and not self._every_heat_has_a_finish():
                self._call_off_the_grace()

    def _call_off_the_grace(self) -> None:
        """The finish that began it does not count, and must not cost the others their time."""
        self._in_grace = False
        if self.ends_at_ms is None or not self.settings.time_limit:
            self.ends_at_ms = None
        else:
            down_ms = sum(up - down for down, up in self.outages.spans)
            self.ends_at_ms = max(self.ends_at_ms, 1000 * self.settings.time_limit + down_ms)

    def shown_cards(self, player: int) -> bool:
        """The player is about to see the others' games. Says whether that bars playing on."""
        racer = self.racers.get(player)
        bars = racer and racer.standing.state == "gave_up" and not racer.out_for_good
        if racer and bars and not self.over:
            racer.out_for_good = True
            return True
        return False

    def if_stopped(self, player: int) -> Standing | None:
        """In the last minute: what would count at the deadline, unless that is the standing."""
        if not (self.in_last_minute and self.ends_at_ms) or player in self.waiting:
            return None
        racer, known = self.racers[player], self._if_stopped.get(player)
        basis = len(racer.actions), racer.standing, self.ends_at_ms
        if known is None or known[0] != basis:  # everyone's is asked for at each move and poll
            known = self._if_stopped[player] = basis, self.counted_at(player, self.ends_at_ms)
        return None if known[1] == racer.standing else known[1]

    def counted_at(self, player: int, end_ms: int) -> Standing:
        """The standing that would count, were the race stopped at that time."""
        racer = self.racers[player]
        if self._has_cards_sent_up(player, end_ms):
            return racer.standing_if_stopped(end_ms)
        return racer.standing

    def _has_cards_sent_up(self, player: int, end_ms: int) -> bool:
        racer = self.racers[player]
        dealt, fits = end_ms >= 1000 * racer.handicap.delay, len(racer.actions) < MAX_ACTIONS
        return dealt and fits and not racer.ghost and player not in self.lacks_moves

    def end(self, now: float) -> None:
        """If that stops anyone, everyone's cards that can go straight up are sent there."""
        if not self.over:
            self.send_up_the_rest(min(self.clock_ms(now), self.ends_at_ms or 2**53))
        for player, racer in self.racers.items():
            if racer.racing:
                self.stop(player, "out_of_time")
        self.waiting.clear()
        self.in_last_minute = False
        self.tell_the_story()

    def send_up_the_rest(self, end_ms: int) -> None:
        self.stopped_ms = end_ms
        for player, racer in self.racers.items():
            if self._has_cards_sent_up(player, end_ms) and (play := racer.send_up_the_rest(end_ms)):
                racer.log(play)

    def tell_the_story(self) -> None:
        if not (self.lacks_moves or any(racer.heat for racer in self.racers.values())):
            ranked = ((player, self.racers[player]) for player in self.places())
            self.story = story_of({p: Track(r.times_ms, r.headways) for p, r in ranked})

    def places(self) -> dict[int, int]:
        """Each in the racer's own heat."""
        racers = (racer for player, racer in self.racers.items() if player not in self.barred)
        return places_in_heats((racer.heat, racer.standing) for racer in racers)

    def placings(self) -> list[Placing]:
        racers = ((self.racers[player], place) for player, place in self.places().items())
        return [Placing(place, racer.name, racer.standing) for racer, place in racers]

    @property
    def action_count(self) -> int:
        return sum(len(racer.actions) for racer in self.racers.values())

    def outline(self, title: str) -> Recording:
        """The race as its file has it, but for the actions, which are in `logs`."""
        attempts = [
            attempt_of(
                Racer(r.game, r.standing, gave_up_ms=r.gave_up_ms),
                r.name,
                bot=r.bot,
                ghost=r.ghost,
                handicap=r.handicap,
                heat=r.heat,
                colour=r.colour,
            )
            for r in self.racers.values()
        ]
        recording = recording_of(self._opening.start, self.shown_deal, attempts)
        return replace(recording, title=title, race=self.number, undo=self.settings.undo)

    def logs(self) -> list[ActionLog]:
        return [ActionLog(r.times_ms.tobytes(), bytes(r.lines)) for r in self.racers.values()]

    def points(self) -> dict[int, int]:
        """One for each rival beaten: with two players, the score is the races won."""
        by_player = self.places()
        ordered = sorted(by_player.values())
        return {p: len(ordered) - bisect_right(ordered, place) for p, place in by_player.items()}
