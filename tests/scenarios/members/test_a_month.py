"""A family's month, on three phones and in two windows, against figures worked out apart."""

import json
import random
from datetime import date, timedelta

import msgspec
import pytest

from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.deals import deal
from eightoff.shared.protocol import wire
from eightoff.shared.protocol.messages import COUNTDOWN_SECONDS, Start
from tests.scenarios.members import arithmetic
from tests.scenarios.members.family import Family
from tests.scenarios.mishaps import DEALS
from tests.scenarios.world import Caller, World, solution

FIRST = date(2027, 1, 1)
KEENNESS = {"Ann": 1, "Bo": 0.9, "Cy": 0.8, "Didde": 0.75, "Emil": 0.4}


class Page(Caller):
    """A browser's connection, written from the protocol's page. It keeps the last of each type."""

    codec = wire.JSON

    def __init__(self, world, code="", **first):
        self.world, self.code, self.address, self.last = world, code, "club", {}
        self._first = first
        self.connect()
        world.wait()

    def connect(self):
        self.open_link()
        self.send(**self._first)

    def send(self, **fields):
        self.link.send(json.dumps(fields))

    def ask(self, answer, **fields):
        self.last.pop(answer, None)
        self.send(**fields)
        self.world.wait()
        return self.last[answer]

    def receive(self, link, frame):
        message = json.loads(frame)
        assert message["type"] != "refused", message
        self.last[message["type"]] = message

    def closed(self):
        pass


class Phone:
    def __init__(self, family, name):
        self._family, self._name, self._member, self._seat = family, name, 0, None
        self.visit()
        self._member = self._home.ask("you", type="say_who", name=name)["member"]

    def visit(self):
        world, key = self._family.world, self._family.key
        self._home = Page(world, type="visit_club", key=key, device=self._name, member=self._member)
        return self._home.last["home"]

    def history(self):
        return self._home.ask("history", type="ask_history")

    def sit(self, live):
        world = self._family.world
        token = f"{world.rng.getrandbits(128):032x}"
        opened = self._home.ask("opened", type="race_live" if live else "play_daily", token=token)
        hello = {"type": "hello", "version": 1, "name": self._name, "token": token, "resume": True}
        self._seat = Page(world, opened["code"], **hello)

    def start(self):
        self._seat.send(type="start")

    def opening(self):
        return parse_board(self._seat.last["game"]["game"]["board"])

    def play(self, moves, *, give_up):
        for seq, action in enumerate([*map(str, moves), *["give_up"] * give_up], 1):
            self._seat.send(type="act", race=1, seq=seq, action=action)

    def leave(self):
        self._seat.send(type="leave")


class Window:
    def __init__(self, family, name):
        self._home, self._seat = family.device(name).say(name), None

    def visit(self):
        self._home.come_back()
        return msgspec.to_builtins(self._home.home)

    def history(self):
        return msgspec.to_builtins(self._home.look_up())

    def sit(self, live):
        self._seat = self._home.race_live() if live else self._home.sit()

    def start(self):
        self._seat.request(Start())

    def opening(self):
        return self._seat.game.start

    def play(self, moves, *, give_up):
        assert all(self._seat.act((move,)) for move in moves)
        if give_up:
            self._seat.give_up()

    def leave(self):
        self._seat.leave()


def play(world, rng, member, after):
    """The result as the rules rank it: by the cards up, and then by when they got there."""
    moves = solution(member.opening())
    moves = moves[: rng.choice([0, 0, 40, *[len(moves)] * 7])]
    cards_up = sum(str(move).endswith("-up") for move in moves)
    member.play(moves, give_up=cards_up < 52)
    world.wait()
    return -cards_up, after if cards_up else 0


def daily_race(world, rng, members):
    results = {}
    for name, seconds in zip(rng.sample([*members], 5), rng.sample(range(5, 99), 5), strict=True):
        if rng.random() < KEENNESS[name]:
            members[name].sit(live=False)
            world.wait(COUNTDOWN_SECONDS + seconds)
            results[name] = play(world, rng, members[name], seconds)
            members[name].leave()
    return results


def live_race(world, rng, members):
    names = rng.sample([*members], rng.randint(2, 4))
    for name in names:
        members[name].sit(live=True)
    members[names[0]].start()
    world.wait(COUNTDOWN_SECONDS + 1)
    order = rng.sample(names, len(names))
    for name in order:
        members[name].play(solution(members[name].opening()), give_up=False)
        world.wait(2)
    for name in names:
        members[name].leave()
    world.wait()
    return {name: at for at, name in enumerate(order)}


def figures(table):
    return {one["name"]: (one["place"], one["points"], one["days"], one["wins"]) for one in table}


@pytest.mark.parametrize("seed", range(2))
def test_everyone_is_shown_the_figures_that_the_rules_give(seed):
    world, rng = World(seed), random.Random(seed)
    world.today, answer_to = str(FIRST), world.answer_to
    world.answer_to = lambda j: (
        rng.choice(DEALS) if type(j).__name__ == "FindDeal" else answer_to(j)
    )
    family, kinds = Family(world), (Phone, Window, Phone, Window, Phone)
    members = {name: kind(family, name) for name, kind in zip(KEENNESS, kinds, strict=True)}
    days, live = {}, []
    for today in (FIRST + timedelta(count) for count in range(31)):
        world.today = str(today)
        days[today] = {} if today.day == 9 else daily_race(world, rng, members)
        if today.day % 5 == 0:
            live.append(live_race(world, rng, members))
        world.crash()
        world.wait()
        world.restart()
        for member in members.values():
            home = member.visit()
            table = home["month"]["table"]
            assert figures(table) == arithmetic.month_of(days.values())
            for line in table:
                assert line["streak"] == arithmetic.streak_of(line["name"], days, today)
            places = {line["name"]: line["place"] for line in home["today"]["results"]}
            assert places == {name: arithmetic.place_of(name, days[today]) for name in days[today]}
    assert any(len(set(day.values())) < len(day) for day in days.values()), "no day had a tie"

    world.today = str(today := date(2027, 2, 1))
    podium = {n: one for n, one in arithmetic.month_of(days.values()).items() if one[0] <= 3}
    for name, member in members.items():
        home, history = member.visit(), member.history()
        assert not home["month"]["table"]
        assert deal(home["yesterday"]["deal"]) == members["Ann"].opening()
        (january,) = history["months"]
        assert (january["month"], figures(january["table"])) == ("2027-01", podium)
        assert history.get("streak", 0) == arithmetic.streak_of(name, days, today)
        assert history["longest_streak"] == max(arithmetic.run_up_to(name, days, d) for d in days)
        assert history.get("wins", 0) == arithmetic.wins_of(name, days.values())
        assert {r["name"]: (r["won"], r["lost"], r["tied"]) for r in history["against"]} == {
            other: arithmetic.head_to_head(name, other, [*days.values(), *live])
            for other in members.keys() - {name}
        }
