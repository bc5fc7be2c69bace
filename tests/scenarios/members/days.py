"""Several clubs through some short days, with all that can go wrong in them.

What the server sends once it has committed is noted, and the ledgers are held to that at the end.
"""

from dataclasses import dataclass, field
from datetime import date, timedelta
from math import inf

from eightoff.server.core.effects import FindDeal, Judge, PrepareLesson, Send
from eightoff.server.events.members.daily import DailyRace
from eightoff.server.events.members.live import MembersRace
from eightoff.server.runtime.storage.clubs import all_days
from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game, parse_action
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import Removed
from eightoff.shared.protocol.home_messages import HomeView, SayWho
from eightoff.shared.protocol.wire import decode_request, encode
from tests.scenarios.members import arithmetic
from tests.scenarios.members.cast import MembersDevice, Secretary
from tests.scenarios.members.family import Family
from tests.scenarios.mishaps import DEALS, UnluckyWorld

DAY_SECONDS, TIME_LIMIT, STEPS = 120, 40, 1200
DAILY_DEALS, LIVE_DEALS = DEALS[:10], DEALS[10:14]
CLUBS = ("Holm", "Ibsen", "Juhl")


@dataclass
class Attempt:
    """As the player's devices saw it."""

    room: str
    opening: Game
    began_at: float
    outages: int  # so far, as it began
    acknowledged: dict = field(default_factory=dict)  # each action and its time, by `seq`
    undisturbed: bool = True
    lengthened: bool = False  # by an outage, also one after its last move
    tokens: set = field(default_factory=set)


class SimulatedClub(Family):
    def __init__(self, world, name, zone):
        super().__init__(world, name=name, time_zone=zone)
        self.name, self._offset = name, world.rng.uniform(0, 300)
        self.attempts, self.live_races, self.told_deals = {}, {}, set()
        self.removed, self.latest_date = set(), ""

    @property
    def is_awake(self):
        """For a while nobody is there, so that the club leaves the server's memory."""
        return self.world.now >= self.world.ends_at or (self.world.now + self._offset) % 400 < 290

    @property
    def on_server(self):
        return self.world.hub.clubs.opened_by(self.key).club


class Days(UnluckyWorld):
    ZONES = {"Pacific/Auckland": 55, "Europe/Copenhagen": 5, "America/Anchorage": -45}  # noqa: RUF012

    def __init__(self, seed):
        self.now, self.ends_at = 1000.0, inf
        super().__init__(seed, daily_seconds=TIME_LIMIT, away_seconds=20)
        self._sent, self._outages = {}, 0
        self._rooms = []
        self.clubs = [SimulatedClub(self, *pair) for pair in zip(CLUBS, self.ZONES, strict=True)]
        self._by_number = {club.on_server.number: club for club in self.clubs}
        self.cast = []
        for club in self.clubs:
            self.cast.append(Secretary(self, club))
            for name in (f"{club.name} {letter}." for letter in "ABCD"[: self.rng.randint(2, 4)]):
                for kind in ("phone", "laptop")[: self.rng.choice([1, 1, 2])]:
                    self.cast.append(MembersDevice(self, club, name, f"{name} {kind}"))

    def date_in(self, zone):
        days = (min(self.now, self.ends_at) - 1000 + self.ZONES.get(zone, 0)) // DAY_SECONDS
        return str(date(2027, 1, 29) + timedelta(days))

    def delay(self):
        return self.rng.expovariate(1 / self.rng.choice([0.01, 0.15]))

    def answer_to(self, job):
        if isinstance(job, Judge):
            return dict.fromkeys(job.boards, "unknown")
        if isinstance(job, PrepareLesson):
            return messages.GameLesson(job.race, job.game.start.rules, (), Phrase(), ())
        if isinstance(job, FindDeal):
            room = self.hub.rooms.get(job.room)
            is_daily = room and isinstance(room.event, DailyRace)
            return self.rng.choice(DAILY_DEALS if is_daily else LIVE_DEALS)
        return super().answer_to(job)

    def _note_an_outage(self):
        self._outages += 1
        for attempt in (one for club in self.clubs for one in club.attempts.values()):
            attempt.lengthened |= self.now <= attempt.began_at + TIME_LIMIT + 0.001

    def crash(self):
        self._note_an_outage()
        super().crash()

    def sleep(self, seconds, meanwhile):
        self._note_an_outage()
        super().sleep(min(seconds, 3 * DAY_SECONDS), meanwhile)

    def received(self, link, frame):
        match decode_request(frame):
            case messages.Act(seq=seq, action=action):
                self._sent[link.id, seq] = action
            case SayWho(name):  # which was on its way as that member was removed
                link.player.club.removed.discard(name)
        super().received(link, frame)

    def perform(self, effects):
        hub = self.hub
        super().perform(effects)
        if hub is not self.hub:  # it died before the commit
            self._rooms = []
        rooms, self._rooms = self._rooms, list(self.hub.rooms.values())
        for room in rooms:  # also one that its race's end has closed
            race = room.state.race
            if isinstance(room.event, MembersRace) and race and race.over and race.racers:
                members = room.event.members.by_player
                places = {
                    members[player]: place
                    for player, place in reversed(race.places().items())
                    if player in members and race.racers[player].moved
                }
                club = self._by_number[room.event.club.number]
                club.live_races.setdefault((room.state.id, race.number), places)

    def _send(self, effects):
        for effect in effects:
            for link in map(self.links.get, effect.to) if isinstance(effect, Send) else ():
                if club := link and getattr(link.player, "club", None):
                    self._look_at(effect.report, link, club)
        super()._send(effects)

    def _look_at(self, report, link, club):
        frame = encode(report)
        assert not any(f"{name} ".encode() in frame for name in CLUBS if name != club.name)
        assert not any(name.encode() in frame for name in club.removed) or type(report) is Removed
        match report:
            case HomeView(today=today, yesterday=yesterday):
                assert today.deal is None, "today's deal was named"
                assert today.date >= club.latest_date, "a day came back"
                self.counts["midnights"] += today.date > club.latest_date
                club.latest_date = today.date
                if yesterday and yesterday.deal:
                    club.told_deals.add(yesterday.date)
            case Removed(names, deals):
                assert set(deals).isdisjoint(DAILY_DEALS), "a daily deal was named"
                club.removed.update(names)
        room = self.hub.rooms.get(getattr(link.player, "invited_to", ""))
        if room and isinstance(room.event, DailyRace):
            self._look_at_attempt(report, link, club, room)

    def _look_at_attempt(self, report, link, club, room):
        event, race = room.event, room.state.race
        attempt = club.attempts.get((event.date, event.member))
        match report:
            case messages.RoomView(race=shown) if shown:
                assert shown.deal is None, "the deal was named"
                self.counts["views with ghosts"] += any(racer.ghost for racer in shown.racers)
            case messages.BoardView() | messages.RaceFile() | messages.GameLesson():
                assert event.is_over, "others' cards were shown too soon"
                assert (
                    not isinstance(report, messages.RaceFile) or not parse_packed(report.data).deal
                )
            case messages.Snapshot(game=game) if not event.is_over:
                assert self.now >= race.starts_at, "the cards came before the start"
                assert event.date not in club.told_deals, "the deal was named during an attempt"
                if attempt is None:
                    opening = Game.begin(game.replay().start)
                    attempt = Attempt(room.state.id, opening, race.starts_at, self._outages)
                    attempt.undisturbed = not race.outages.spans
                    club.attempts[event.date, event.member] = attempt
                assert attempt.room == room.state.id, "there was a second attempt"
                attempt.tokens.add(link.player.token)
            case messages.Ack(seq=seq, repeat=False):
                assert seq == len(attempt.acknowledged) + 1, "an acknowledged action is gone"
                attempt.acknowledged[seq] = self._sent[link.id, seq], self.now - attempt.began_at
                attempt.undisturbed &= attempt.outages == self._outages

    def run(self):
        def live():
            for one in self.cast:
                one.live()

        for _ in range(STEPS):
            self.has_a_mishap(live, chance=0.002)
            live()
            self.wait(self.rng.uniform(0.05, 0.6))
        self._let_it_end()
        for club in self.clubs:
            self._check_the_homes(club)
        self.crash()
        self.restart()
        for club in self.clubs:
            self._check_the_ledger(club)
        stored = "\n".join(self.store._db.iterdump())
        assert not [name for club in self.clubs for name in club.removed if name in stored]
        assert self.store._db.execute("SELECT problem FROM set_aside").fetchall() == []

    def _let_it_end(self):
        """All come back to the table and the home, and play no more. No new day comes."""
        self.dies_before_commit, self.ends_at = False, self.now
        if self.down_at is not None:
            self.restart()
        self.wait(10)
        for one in self.cast:
            for caller in filter(None, (one, getattr(one, "seat", None))):
                if not (caller.link and caller.link.up):
                    caller.connect()
        self.wait(2 * TIME_LIMIT + 10)

    def _check_the_homes(self, club):
        """An open page shows what a newcomer is shown."""
        fresh = club.device("a newcomer")
        self.wait(31)
        for one in self.cast:
            if isinstance(one, MembersDevice) and one.club is club:
                assert one.conversation.home == fresh.home

    def _check_the_ledger(self, club):
        stored = club.on_server
        days = all_days(stored.days.stored_pages(), stored.days.packed())
        merged, by_date = stored.merged(), {}
        written = {(day.date, one.member) for day in days for one in day.results}
        assert club.attempts.keys() <= written, "an attempt is gone"
        for day in days:
            results = by_date[day.date] = {}
            for result in day.results:
                if attempt := club.attempts.get((day.date, result.member)):
                    assert attempt.opening.start == deal(day.deal)
                    self._check_result(
                        attempt, result, stored.days.moves_of(day.date, result.member)
                    )
                else:
                    self.counts["attempts never seen"] += 1
                member = merged.get(result.member, result.member)
                if result.state == "racing":
                    self.counts["still waiting"] += 1
                results.setdefault(
                    member, result.state != "racing" and (-result.home, result.time_ms)
                )
        live = sorted(sorted(race.items()) for day in days for race in day.live)
        assert live == sorted(sorted(r.items()) for r in club.live_races.values() if len(r) > 1)
        self.counts["live races"] += len(live)
        home = club.device("a newcomer").home
        month, today = home.month, date.fromisoformat(home.today.date)
        played = {date.fromisoformat(when): day for when, day in by_date.items()}
        assert all(x.streak == arithmetic.streak_of(x.member, played, today) for x in month.table)
        in_month = (day for when, day in by_date.items() if when.startswith(month.month))
        expected = arithmetic.month_of({m: r for m, r in day.items() if r} for day in in_month)
        assert {x.member: (x.place, x.points, x.days, x.wins) for x in month.table} == expected

    def _check_result(self, attempt, result, played):
        """Against a replay of what was acknowledged."""
        if result.state == "racing":
            return
        self.counts[f"attempts {result.state}"] += 1
        self.counts["second devices"] += len(attempt.tokens) > 1
        actions = [
            pair for pair in attempt.acknowledged.values() if pair[0] not in messages.RACE_ACTIONS
        ]
        game, first_up = attempt.opening, {0: 0}
        for action, seconds in actions:
            game = game.act(parse_action(action))
            for count in range(game.position.home + 1):
                first_up.setdefault(count, seconds)
        kept = [action for _, action in played.actions]
        assert kept[: len(actions)] == [action for action, _ in actions], "a move is gone"
        gave_up = any(action == messages.GIVE_UP for action, _ in attempt.acknowledged.values())
        if game.position.won or gave_up:
            state = "gave_up" if gave_up else "finished"
            assert (result.state, result.home, len(kept)) == (
                state,
                game.position.home,
                len(actions),
            )
            late_ms = 1000 * first_up[result.home] - result.time_ms
            assert abs(late_ms) <= 1 if attempt.undisturbed else late_ms >= -1, "the time is wrong"
        else:
            rest = sweep(game.position)
            assert result.home == (game.act(rest) if rest else game).position.home
        assert result.time_ms <= 1000 * TIME_LIMIT or attempt.lengthened or not attempt.undisturbed
