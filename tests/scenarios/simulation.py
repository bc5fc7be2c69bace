"""For each seed a friendly evening, a tournament, a season or some clubs' days, with faults.

python -m tests.scenarios.simulation FIRST_SEED LAST_SEED
"""

import sys
from collections import Counter
from contextlib import closing
from functools import partial

from eightoff.server.core.effects import FindDeal, Judge, PrepareLesson, Send
from eightoff.server.rooms import views
from eightoff.server.web.tournament_pages import live_race, ranked_afresh
from eightoff.shared.engine.autoplay import sweep
from eightoff.shared.engine.boards import format_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.engine.game import Game, parse_action
from eightoff.shared.formats.racefiles import parse_packed, without_names
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol import messages
from eightoff.shared.race.handicaps import Handicap
from eightoff.shared.tournament.formats.table import FORMATS
from eightoff.shared.tournament.values import Plan
from tests.scenarios.cast import Intruder, Organiser, Restless
from tests.scenarios.members.days import Days
from tests.scenarios.mishaps import DEALS, UnluckyWorld
from tests.scenarios.people.season import Season

RACES = 2


class Evening(UnluckyWorld):
    """One room, whose results are looked at after every commit."""

    def __init__(self, seed):
        super().__init__(seed)
        self.code = ""
        self.organiser = None
        self._ordered, self._outcome = False, None

    @property
    def event(self):
        return self.hub.rooms[self.code].event

    @property
    def state(self):
        return self.event.state

    def unstarted(self):
        """Of the latest race: those who may yet play in it, and whose start is still to come."""
        race = self.state.race if self.code in self.hub.rooms else None
        if race is None:
            return {}
        late = {p for p, r in race.racers.items() if r.racing and self.now < race.start_of(p)}
        return {race.number: late}

    def has_started(self, player):
        return (
            player in self.state.race.racers
            and player not in self.unstarted()[self.state.race.number]
        )

    def has_stopped(self, player):
        racer = self.code in self.hub.rooms and self.state.race.racers.get(player)
        return bool(racer) and not racer.racing

    def received(self, link, frame):
        self._ordered = link.player is self.organiser and any(
            word in frame for word in (b"correct", b"enter")
        )
        super().received(link, frame)
        self._ordered = False

    def perform(self, effects):
        super().perform(effects)
        if self.organiser and self.code in self.hub.rooms:
            self._check_the_big_screen(self.hub.rooms[self.code])
            before, self._outcome = self._outcome, self.event.register.outcome
            if before and before is not self._outcome and not self._ordered:
                book = self.event.register.book
                # One that was ordered during a race takes effect when the race ends.
                deferred = book.in_force("withdraw", "disqualify")
                if all(correction.after != len(book.played) for correction in deferred):
                    check_unchanged(before, self._outcome)

    def _check_the_big_screen(self, room):
        """What it keeps of a race is what it would work out afresh."""
        if room.state.phase in ("countdown", "racing"):
            race = room.state.race
            assert live_race(room, race, self.now) == ranked_afresh(room, race, self.now)

    def _send(self, effects):
        for effect in effects:
            if isinstance(effect, Send) and isinstance(effect.report, messages.GameLesson):
                self._check_lesson(effect.report, *effect.to)
        super()._send(effects)

    def _check_lesson(self, lesson, connection):
        self.counts["lessons"] += 1
        about, state = lesson.advice.values, self.state
        assert state.seats.get(about["player"]).connection == connection, "it is another's"
        on = state.race.deal_number if state.phase in ("countdown", "racing") else None
        for number in filter(None, (on, state.chosen_deal)):
            assert about["board"] != format_board(deal(number, lesson.rules)), "it can be used"

    def answer_to(self, job):
        """From deals whose solutions are known, which is far quicker."""
        if isinstance(job, Judge):
            return dict.fromkeys(job.boards, "unknown")
        if isinstance(job, PrepareLesson):  # which says only whose it is, and of which cards
            about = Phrase("", {"player": job.player, "board": format_board(job.game.start)})
            return messages.GameLesson(job.race, job.game.start.rules, (), about, ())
        return self.rng.choice(DEALS) if isinstance(job, FindDeal) else "winnable"

    def run(self, cast, done):
        rng, intruders = self.rng, []

        def live():
            for one in (*cast, *intruders):
                one.live()

        for _ in range(20_000):
            if self.running and done() and self._settles(cast, done):
                return
            if not self.has_a_mishap(live) and rng.random() < 0.04:
                self.counts["intruders"] += 1
                intruders = [one for one in intruders if one.link.up] + [Intruder(self, self.code)]
            live()
            self.wait(rng.uniform(0.05, 0.4))
        raise AssertionError("it never ended")

    def _settles(self, cast, done):
        """Whether it is still over once all are back, and nothing more is on its way."""
        self.dies_before_commit = False
        for _ in range(2):
            self.wait(10)
            for one in cast:
                if not one.link.up:
                    one.connect()
        self.wait(10)
        return done()


def check_unchanged(before, after):
    # A heat that is run again stands before the later heats of its round.
    kept = tuple(one for one in after.played if one in before.played)
    assert kept == before.played, "a played round changed"
    points = {row.player: row.points for row in after.standings}
    raced = {r.player for one in before.played for heat in one.heats for r in heat}
    for row in before.standings:
        if row.player in points or row.player in raced:
            assert points[row.player][: len(row.points)] == row.points, "points changed"


def gather(world, names, code=""):
    players = []
    for name in names:
        players.append(Restless(world, name, code, backdates=world.rng.random() < 0.3))
        players[-1].connect()
        world.wait(5)
        world.code = code = players[0].code
    return players


def friendly(world):
    rng = world.rng
    players = host, *_ = gather(world, ("Ann", "Bo", "Cy", "Di")[: rng.randint(2, 4)])
    host.ask(messages.Configure(deal=rng.choice(DEALS), grace=rng.choice([0, 3, 600])))
    late = Handicap(rng.choice([7, 8, 8]), rng.choice([0, 4, 4]))
    host.ask(messages.SetHandicap(players[-1].player, late))
    host.ask(messages.SetMatch(rng.choice([0, 2, 5])))

    def go_on(player, live):
        live()
        if player.room.phase == "lobby" and player.is_host:
            player.request(messages.Start())
        elif player.room.phase == "results" and player.race.number < RACES:
            player.request(messages.Rematch(player.race.number))

    for player in players:
        player.live = partial(go_on, player, player.live)
    world.run(players, lambda: world.state.phase == "results" and world.state.race.number >= RACES)
    return players, players


def tournament(world):
    rng = world.rng
    organiser = Organiser(world, "Olga", "", tournament=True)
    organiser.connect()
    world.wait(5)
    world.code, world.organiser = organiser.code, organiser
    names = ("Ann", "Bo", "Cy", "Di", "Eva")[: rng.randint(2, 5)]
    kind, pause = rng.choice(list(FORMATS)), rng.choice([0, 2])
    plan = Plan(
        format=kind,
        rounds=RACES,
        heat_size=rng.choice([2, 3]),
        break_seconds=pause,
        finalists=2,
        in_turns=rng.random() < 0.3,
    )
    organiser.ask(messages.SetPlan(plan))
    organiser.ask(messages.Configure(grace=rng.choice([3, 30]), time_limit=60))
    organiser.ask(messages.Enter(("Joe", *names[: rng.randint(2, len(names))])))
    world.wait(5)
    players = gather(world, names, world.code)

    world.run([organiser, *players], lambda: world.event.register.status == "finished")
    final = world.event.public_view(world.now).tournament
    in_book = {(one.race, one.deal) for one in world.event.register.book.played}
    for one in (organiser, *players):
        assert one.tournament == final, "the clients disagree"
        assert one.told_of <= in_book, "a round that was announced is gone"
    assert not world.event.register.walk_ins
    return players, [organiser, *players]


def simulate(seed):
    if seed % 10 == 5:
        with closing((days := Days(seed)).store):
            days.run()
        return days.counts + Counter(["days"])
    if seed % 4 == 0:
        with closing((season := Season(seed, DEALS)).store):
            season.run()
        return season.counts + Counter(["season"])
    world = Evening(seed)
    kind = tournament if seed % 3 else friendly
    with closing(world.store):
        check(world, *kind(world))
    return world.counts + Counter([kind.__name__])


def check(world, players, everyone):
    query = "SELECT race, player, seq, action, time_ms FROM actions"
    rows, race = world.store._db.execute(query).fetchall(), world.state.race
    set_aside = world.store._db.execute("SELECT 1 FROM actions WHERE room IS NULL").fetchall()
    assert not set_aside, "a sound action was taken for a damaged one"
    assert len({row[:3] for row in rows}) == len(rows), "an action was stored twice"
    for player in players:
        own = [row for row in rows if row[1] == player.player]
        stored = {(number, seq): action for number, _, seq, action, _ in own}
        acknowledged = {(ack.race, ack.seq) for ack in player.heard(messages.Ack) if not ack.repeat}
        assert acknowledged <= stored.keys(), "an acknowledged action is gone"
        assert stored.items() <= player.sent.items(), "an action was never sent"
        for number, _, seq, _, time_ms in own:
            assert time_ms >= player.not_before.get((number, seq), 0), "an action was backdated"
        world.counts["acknowledged"] += len(acknowledged)
        if player.game:
            game = Game.begin(player.game.start)
            for (number, _), action in stored.items():
                if number == race.number and action not in messages.RACE_ACTIONS:
                    game = game.act(parse_action(action))
            rest = () if race.stopped_ms is None else sweep(game.position)
            assert player.on_server == (game.act(rest) if rest else game)
            assert player.game in (game, player.on_server)
        assert not player.pending
    for one in everyone:
        assert one.room.match == getattr(world.event.save(), "match", None)
        assert one.ranking == views.ranking(world.state, race, views.field_of(race))
        assert (one.seats, one.racers) == (everyone[0].seats, everyone[0].racers)
        assert {r.standing.player: r.place for r in one.racers if r.place} == race.places()
        assert all(seat.score == world.state.seats.get(seat.player).score for seat in one.seats)
    if race.racers:
        files = {one.race_files[race.number] for one in everyone}
        # One who got it after a rename has the new name in it.
        (recording,) = {without_names(parse_packed(file)) for file in files}
        recorded = [run.place for run in recording.players]
        assert race.barred or recorded == [racer.place for racer in everyone[0].racers]


if __name__ == "__main__":
    total = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            total += simulate(seed) + Counter(seeds=1)
        except Exception:
            print("Seed", seed)
            raise
    print(dict(total))
