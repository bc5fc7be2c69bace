"""A player's side of a room, with no I/O: the window and the bots both play through this."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, islice
from typing import TypedDict, Unpack

from msgspec.structs import replace

from eightoff.client.play.chat_log import ChatLog
from eightoff.client.play.conversation import Conversation, as_error
from eightoff.client.play.warm_up import WarmUpGame
from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.game import Action, Command, Game, format_action, parse_action
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.errors import EightOffError, IllegalMoveError
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.links import public_url
from eightoff.shared.protocol.parts import RacerView, RaceView, SeatView
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.race.ranking import Ranking
from eightoff.shared.race.recording import Recording, attempt_of, racer_after, recording_of
from eightoff.shared.race.standings import Standing
from eightoff.shared.solver.solving import Verdict
from eightoff.shared.tournament.summary import Summary
from eightoff.shared.tournament.values import Tournament

_MOST_NEWS = 3


class HelloOptions(TypedDict, total=False):
    """The fields of a `Hello` that depend on the way in."""

    resume: bool
    any_name: bool
    bot: bool
    private: bool
    tournament: bool
    key: str
    watcher: bool
    is_not: tuple[str, ...]
    owner_key: str
    device: str
    member_key: str
    hosting_key: str


class Session(Conversation):
    """Shows each move at once: `game` is the confirmed game with the pending actions on top."""

    def __init__(self, name: str, token: str, **hello: Unpack[HelloOptions]) -> None:
        super().__init__()
        self.player: int | None = None
        self.room: messages.RoomView | None = None
        self.tournament: Tournament | None = None
        self.summary: Summary | None = None  # of the tournament
        self.prospects = messages.Prospects()  # in a tournament; and the next among friends
        self.friendly = messages.FriendlyView()
        self.next_round_at: float | None = None
        self.public_address = messages.PublicAddress()
        self.server_is_personal = False  # a window started it
        self.entry_preview: messages.EntryPreview | None = None
        self.end_preview: messages.EndPreview | None = None
        self.ranking = Ranking(order=())
        self.news: deque[messages.News] = deque(maxlen=_MOST_NEWS)  # for the player to be shown
        self.standings: dict[int, Standing] = {}
        self.headway: dict[int, int] = {}  # by player
        self.if_stopped: dict[int, Standing] = {}  # in the last minute, where that differs
        self.chat_log = ChatLog()
        self.warm_up = WarmUpGame(self.request)
        self.too_late_for = 0  # the race whose end came before the player's last moves did
        self.game: Game | None = None
        self.pending: deque[messages.Act] = deque()
        self.boards: dict[int, tuple[Position | None, Verdict]] = {}  # of those being watched
        self.race_files: dict[int, bytes] = {}  # by race, as `racefiles.unpack` takes them
        self._watching: messages.Watch | None = None
        self._hello = messages.Hello(
            messages.VERSION, name, token, edition=messages.EDITION, **hello
        )
        self._in_step = False  # whether this connection has brought the server's game yet
        self._confirmed: Game | None = None
        # Kept in case the server lost power, and with it the last that it acknowledged.
        self._acknowledged_acts: list[messages.Act] = []
        self._seq = 0
        self._stopped = False  # ahead of the standings, which say so a moment later
        self._starts_at = 0.0

    @property
    def chat(self) -> Sequence[messages.Said]:
        return self.chat_log.lines

    @property
    def race(self) -> RaceView | None:
        return self.room.race if self.room else None

    @property
    def race_number(self) -> int:
        """0 before the first."""
        return self.race.number if self.race else 0

    @property
    def racers(self) -> tuple[RacerView, ...]:
        return self.race.racers if self.race else ()

    @property
    def seats(self) -> tuple[SeatView, ...]:
        return self.room.seats if self.room else ()

    @property
    def seat(self) -> SeatView | None:
        return next((seat for seat in self.seats if seat.player == self.player), None)

    @property
    def is_kept_waiting(self) -> bool:
        """For the organiser's yes, until which the seat's race is not this player's."""
        seat, tournament = self.seat, self.tournament
        if not (seat and seat.asks_to_enter and tournament):
            return False
        return tournament.plan.approval or not seat.watcher

    @property
    def own_rules(self) -> Rules:
        """In the next race, with any handicap."""
        rules = self.room.settings.rules if self.room else STANDARD
        return self.seat.handicap.rules(rules) if self.seat else rules

    @property
    def daily(self) -> str:
        """The date, if this is an attempt at a club's daily race."""
        return self.room.daily if self.room else ""

    @property
    def has_chat(self) -> bool:
        return not (self.tournament or self.daily)

    @property
    def is_host(self) -> bool:
        return self.room is not None and self.room.host == self.player

    @property
    def standing(self) -> Standing | None:
        """The player's own, in the latest race."""
        return self.standings.get(self.player or 0)

    @property
    def race_is_on(self) -> bool:
        """From its countdown to its end."""
        return self.room is not None and self.room.phase in ("countdown", "racing")

    @property
    def can_play(self) -> bool:
        standing = self.standing
        if self.status == "ended" or self._stopped or self.game is None or standing is None:
            return False
        return standing.state == "racing" and not self.game.position.won

    @property
    def racer(self) -> RacerView | None:
        own = (racer for racer in self.racers if racer.standing.player == self.player)
        return None if self.is_kept_waiting else next(own, None)

    @property
    def can_play_on(self) -> bool:
        """Whether the player has given up, and may take that back."""
        own, on = self.racer, self.room is not None and self.room.phase == "racing"
        if not (own and on and self.game):
            return False
        return self.standings[own.standing.player].state == "gave_up" and not own.out_for_good

    @property
    def can_watch(self) -> bool:
        """Whether a race is on whose boards the server will show."""
        if self.room is None or self.room.phase != "racing" or self.is_kept_waiting:
            return False
        standing = self.standing
        return standing.state != "racing" if standing else self.room.settings.open_boards

    def watch(self, players: Sequence[int]) -> None:
        """Have `boards` follow these players, and no others."""
        wish = messages.Watch(self.race_number, tuple(players))
        if self.race and wish != self._watching:
            self._watching = wish
            self.boards = {p: board for p, board in self.boards.items() if p in players}
            self.request(wish)

    def clock_ms(self, now: float) -> int:
        """The race's clock, which is negative during the countdown."""
        return round((now - self._starts_at) * 1000)

    def left_ms(self, now: float) -> int | None:
        """Until the deadline, if the race has one."""
        ends_at_ms = self.race.ends_at_ms if self.race else None
        return None if ends_at_ms is None else ends_at_ms - max(self.clock_ms(now), 0)

    @property
    def event_is_over(self) -> bool:
        """Whether no more races can come."""
        return self.tournament is not None and self.tournament.status == "finished"

    @property
    def can_extend(self) -> bool:
        """Whether this is the organiser of a round that has a deadline to put off."""
        has_deadline = self.race_is_on and self.race and self.race.ends_at_ms
        return bool(has_deadline and self.is_host and self.tournament)

    def take_refusal(self, code: str) -> RefusedError | None:
        """One with this code, if any has come; all of those are then forgotten."""
        found = [r for r in self.refusals if isinstance(r, RefusedError) and r.code == code]
        for refusal in found:
            self.refusals.remove(refusal)
        return next(iter(found), None)

    def take_race_files(self) -> dict[int, bytes]:
        files, self.race_files = self.race_files, {}
        return files

    def take_entry_preview(self) -> messages.EntryPreview | None:
        preview, self.entry_preview = self.entry_preview, None
        return preview

    def own_recording(self) -> Recording | None:
        """Of this player alone, on this client's clock; if it has seen the whole of the game."""
        if not (self.game and self.game.plays and self.race and (own := self.racer)):
            return None
        acts = [
            act
            for act in (*self._acknowledged_acts, *self.pending)
            if act.action not in messages.RACE_ACTIONS
        ]
        times = accumulate((act.at_ms or 0 for act in acts), max, initial=1000 * own.handicap.delay)
        try:
            timed = zip(islice(times, 1, None), (act.action for act in acts), strict=True)
            racer = racer_after(self.game.start, timed)
        except EightOffError:
            return None
        racer.stop("gave_up")
        attempt = attempt_of(racer, own.name, handicap=Handicap(delay=own.handicap.delay))
        recording = recording_of(self.game.start, self.race.deal, [attempt])
        whole = racer.game == self.game
        return replace(recording, owner=0, race=self.race.number) if whole else None

    def act(self, action: Action, now: float) -> bool:
        """Play at once and tell the server when possible. An illegal action does nothing."""
        if not (self.can_play and self.game and self.race):
            return False
        if isinstance(action, Command) and not self.race.settings.undo:
            return False
        try:
            self.game = self.game.act(action)
        except IllegalMoveError:
            return False
        self._submit(self.race, format_action(action), now)
        return True

    def give_up(self, now: float) -> None:
        if self.can_play and self.race:
            self._stopped = True
            self._submit(self.race, messages.GIVE_UP, now)

    def play_on(self, now: float) -> None:
        if self.can_play_on and self.race:
            self._stopped = False
            self._submit(self.race, messages.PLAY_ON, now)

    def say(self, text: str) -> None:
        """Now, or when there is a connection again."""
        self.chat_log.unconfirmed.append(text)
        self.request(messages.Say(text))

    def leave(self, *, keep_seat: bool = False, wrong_name: bool = False) -> None:
        self.request(messages.Leave(keep_seat, wrong_name))
        self.end(None)

    def _first_message(self) -> messages.Hello:
        self._in_step = False
        # A key is good for one run of the server, and the seat keeps the controls.
        again = replace(self._hello, resume=True, key="", owner_key="", hosting_key="")
        return self._hello if self.player is None else again

    def _take(self, report: messages.Report, now: float) -> None:
        number = self.race_number
        match report:
            case messages.Ack(race, seq, repeat=False) if race == number:
                self._acknowledged(seq)
            case messages.Progress(race) if race == number:
                self._see_progress(report)
            case messages.RoomView():
                self._see_room(report, now)
            case messages.Snapshot(race) if race == number:
                self._rebase(report)
                self._in_step = True
                for act in self.pending:
                    self.request(act)
            case messages.News(race) if race == number:
                self.news.append(report)
            case messages.FriendlyView():
                self.friendly = report
            case messages.Prospects():
                self.prospects = report
            case messages.EndPreview():
                self.end_preview = report
            case messages.TournamentView(tournament, summary):
                wait_ms = tournament.starts_in_ms
                self.tournament, self.summary = tournament, summary
                self.next_round_at = None if wait_ms is None else now + wait_ms / 1000
            case messages.BoardView(race, player, rules, board, verdict) if race == number:
                self.boards[player] = parse_board(board, rules) if board else None, verdict
            case messages.RaceFile(race, data):
                self.race_files[race] = data
            case messages.EntryPreview():
                self.entry_preview = report
            case messages.PublicAddress(url=url):
                self.public_address = replace(report, url=url and public_url(url))
            case messages.Said():
                self.chat_log.hear(report, self.player)
            case messages.Welcome(_, code, player, chat, offers, chat_length):
                self.chat_log.longest_line = chat_length
                self.server_is_personal = "open_up" in offers
                self.public_address = messages.PublicAddress()
                self.status, self.code, self.player = "online", code, player
                self.chat_log.catch_up(chat, player)
                for text in self.chat_log.unconfirmed:
                    self.request(messages.Say(text))
                self._watching = None  # a restarted server has forgotten it
            case messages.Refused(request="say"):
                self.chat_log.settle_one()
            case messages.Refused(snapshot=messages.Snapshot(race) as snapshot) if race == number:
                if report.code == "race_over":
                    self._came_too_late(self.pending)
                self._rebase(snapshot)
                if report.code == "race_over":
                    self._stopped, self.game = True, self._confirmed
                    self._acknowledged_acts = [
                        act for act in self._acknowledged_acts if act.seq != report.seq
                    ]
                    self.pending.clear()
                if report.code not in ("illegal_move", "race_over"):  # the board shows those
                    self.refusals.append(as_error(report))
        self.warm_up.hear(report)

    def _came_too_late(self, unheard: Iterable[messages.Act]) -> None:
        own = self.standing
        if own and own.state == "finished":
            return
        for act in unheard:
            if act.action not in messages.RACE_ACTIONS:
                self.too_late_for = act.race

    def _see_progress(self, progress: messages.Progress) -> None:
        players = [standing.player for standing in progress.standings]
        self.standings.update(
            (s.player, s) for s in progress.standings if s.player in self.standings
        )
        self.headway.update(zip(players, progress.headway, strict=False))
        for player in players:
            self.if_stopped.pop(player, None)
        self.if_stopped.update((standing.player, standing) for standing in progress.if_stopped)
        self.ranking = progress.ranking or self.ranking

    def _see_room(self, room: messages.RoomView, now: float) -> None:
        race = room.race
        if race is None or self.race is None or race.number != self.race.number:
            self.game = self._confirmed = None
            self._came_too_late(self.pending)
            self.pending.clear()
            self.boards.clear()
            self.news.clear()
            self._acknowledged_acts.clear()
            self._seq, self._stopped, self._in_step = 0, False, False
            self._starts_at = now - (race.clock_ms if race else 0) / 1000
        elif (starts_at := now - race.clock_ms / 1000) < self._starts_at or not self._in_step:
            # A view that was slow on its way must not set the clock back.
            self._starts_at = starts_at
        self.room = room
        racers = {racer.standing.player: racer for racer in self.racers}
        self.standings = {p: racer.standing for p, racer in racers.items()}
        self.headway = {p: r.headway for p, r in racers.items()}
        self.ranking = race.ranking if race else Ranking(order=())
        self.if_stopped = {p: racer.if_stopped for p, racer in racers.items() if racer.if_stopped}

    def _submit(self, race: RaceView, action: str, now: float) -> None:
        self._seq += 1
        self.pending.append(messages.Act(race.number, self._seq, action, self.clock_ms(now)))
        if self._in_step:
            self.request(self.pending[-1])

    def _acknowledged(self, seq: int) -> None:
        while self.pending and self.pending[0].seq <= seq and self._confirmed:
            self._acknowledged_acts.append(self.pending.popleft())
            action = self._acknowledged_acts[-1].action
            if not self.pending:
                self._confirmed = self.game
            elif action not in messages.RACE_ACTIONS:
                self._confirmed = self._confirmed.act(parse_action(action))

    def _rebase(self, snapshot: messages.Snapshot) -> None:
        """Take the server's game, and lay on it what the server has yet to judge."""
        game = self._confirmed = snapshot.game.replay()
        self._seq = max(self._seq, snapshot.seq)
        known = [*self._acknowledged_acts, *self.pending]
        self._acknowledged_acts = [act for act in known if act.seq <= snapshot.seq]
        own = self.standing
        unheard = [act for act in known if act.seq > snapshot.seq]
        returning = any(act.action == messages.PLAY_ON for act in unheard)
        self.pending = deque(unheard if returning or (own and own.state == "racing") else ())
        if not self.pending:
            self._came_too_late(unheard)
        for act in self.pending:
            if act.action not in messages.RACE_ACTIONS:
                with suppress(IllegalMoveError):  # the server will refuse it as well
                    game = game.act(parse_action(act.action))
        self.game = game
