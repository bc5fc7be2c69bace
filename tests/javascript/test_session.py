"""The seat's session, held to the window's by generated evenings.

The window's session plays against the real hub, and each step that it goes through is noted. The
seat's is then put through the same steps, and must send and show the same after each.
"""

import random
from contextlib import contextmanager
from functools import cache, partial
from typing import NamedTuple

import msgspec
import pytest
from msgspec.structs import replace

from eightoff.shared.engine.game import Command, format_action
from eightoff.shared.engine.moves import MOVES
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.wire import JSON, decode_report, decode_request, encode
from tests.javascript import node
from tests.javascript.games import describe_game
from tests.scenarios.world import Player, World, solution
from tests.support import sample

SEEDS = range(sample(40, 400))
EVENTS_AN_EVENING = 120


class Step(NamedTuple):
    kind: str  # as `session.js` has them
    given: str | None
    now: int  # in ms
    sent: list[messages.Request]
    pending: list[list]
    refusals: list[str]
    too_late_for: int
    state: dict
    in_step: bool  # whether this connection has brought the server's game
    comparable: bool  # not while a page that was reloaded has yet to be told where it is


class NotedPlayer(Player):
    def __init__(self, world, code):
        super().__init__(world, "Åse", code, delay=0.01)
        self.steps, self._sent = [], []
        self.garbles = False
        self.reloading = False

    @contextmanager
    def _noted(self, kind, given=None):
        """Gives the time, in whole ms so that both languages round it alike."""
        now_ms = round(1000 * self.world.now)
        yield now_ms / 1000
        self.steps.append(
            Step(
                kind=kind,
                given=given,
                now=now_ms,
                sent=self._sent,
                pending=[[act.seq, act.action] for act in self.pending],
                refusals=[refusal.code for refusal in self.refusals],
                too_late_for=self.too_late_for,
                state=self._describe(now_ms / 1000),
                in_step=self.status == "online" and self._in_step,
                comparable=not self.reloading,
            )
        )
        self._sent = []
        self.refusals.clear()

    def _describe(self, now):
        return {
            "status": self.status,
            "ending": self.ending and self.ending.code,
            "game": self.game and describe_game(self.game),
            "can_play": self.can_play,
            "can_play_on": self.can_play_on,
            "can_watch": self.can_watch,
            "clock_ms": self.race and self.clock_ms(now),
            "standings": msgspec.json.decode(msgspec.json.encode(list(self.standings.values()))),
            "chat": [said.text for said in self.chat],
            "unconfirmed_chat": list(self.chat_log.unconfirmed),
        }

    def opened(self, send):
        def note_and_send(frame):
            request = decode_request(frame)
            if isinstance(request, messages.Hello):  # a page comes from its server, and names none
                request = replace(request, edition=0)
            self._sent.append(request)
            if self.garbles and isinstance(request, messages.Act) and "-" in request.action:
                self.garbles = False  # which makes the server refuse what the session has shown
                frame = encode(replace(request, action="AS-up AS-up"))
            send(frame)

        with self._noted("opened"):
            super().opened(note_and_send)

    def receive(self, link, frame):
        if link is not self.link or self.status == "ended":
            return
        report = decode_report(frame)
        with self._noted("received", JSON.encode(report).decode()) as now:
            self.received(frame, now)
            if isinstance(report, messages.Snapshot):
                self.reloading = False

    def closed(self):
        with self._noted("closed"):
            super().closed()

    def do(self, action):
        with self._noted("act", format_action(action)) as now:
            return super(Player, self).act(action, now)

    def give_up(self):
        with self._noted("give_up") as now:
            super(Player, self).give_up(now)

    def play_on(self):
        with self._noted("play_on") as now:
            super(Player, self).play_on(now)

    def say(self, text):
        with self._noted("say", text):
            super().say(text)

    def reload(self):
        """The page must come back as if it had only lost its connection."""
        self.link.cut()
        with self._noted("reload"):
            self.reloading = True


class Evening:
    """A host, and a guest to whom anything may happen."""

    def __init__(self, seed):
        self.rng, self.world = random.Random(seed), World(seed)
        (self.host,) = self.world.room(
            "Bo",
            deal=1,
            rules=self.rng.choice([STANDARD, Rules(cells=7), Rules(empty="any")]),
            undo=self.rng.random() < 0.8,
            time_limit=self.rng.choice([0, 30]),
            grace=10,
        )
        self.guest = NotedPlayer(self.world, self.host.code)
        self.connect()
        self.world.wait()
        self.start()

    def run(self):
        weights = {
            self.move: 30,
            self.any_action: 10,
            self.garbled_move: 3,
            self.say: 3,
            self.give_up: 2,
            self.play_on: 4,
            self.win: 0.5,
            self.host_stops: 1,
            self.start: 4,
            self.wait_long: 2,
            self.change_the_delay: 3,
            self.drop: 4,
            self.connect: 12,
            self.moves_while_connecting: 2,
            self.reload: self.rng.choice([0, 5]),
            self.crash: 1,
            self.lose_power: 1,
        }
        for event in self.rng.choices(list(weights), list(weights.values()), k=EVENTS_AN_EVENING):
            event()
            self.world.wait(self.rng.choice([0, 0, 0.02, 0.3]))
        self.connect()
        self.world.wait(2)
        return self.guest

    @property
    def at_the_table(self):
        return self.guest.game and not self.guest.reloading

    def move(self):
        if self.at_the_table and (legal := list(self.guest.game.position.legal_moves())):
            self.guest.do((self.rng.choice(legal),))

    def any_action(self):
        if self.at_the_table:
            self.guest.do(self.rng.choice([*Command, (self.rng.choice(self.rng.choice(MOVES)),)]))

    def garbled_move(self):
        self.guest.garbles = True
        for _ in range(3):
            self.move()

    def moves_while_connecting(self):
        self.drop()
        self.connect()
        for _ in range(8):
            self.world.wait(0.1)
            self.move()

    def say(self):
        if not self.guest.reloading:
            self.guest.say(self.rng.choice(["Hej", "Hej", "Øv", " "]))

    def give_up(self):
        if self.at_the_table:
            self.guest.give_up()

    def play_on(self):
        if self.at_the_table:
            self.guest.play_on()

    def win(self):
        if self.at_the_table:
            self.guest.do(Command.RESTART)
            if self.guest.game.moves == 0:
                for move in solution(self.guest.game.position):
                    self.guest.do((move,))

    def host_stops(self):
        if self.host.can_play and self.rng.random() < 0.5:
            self.host.win()
        else:
            self.host.give_up()

    def start(self):
        if self.host.room.phase in ("lobby", "results"):
            self.host.request(messages.Start())
            self.world.wait(self.rng.choice([1, messages.COUNTDOWN_SECONDS + 1]))

    def wait_long(self):
        self.world.wait(12)

    def change_the_delay(self):
        """It varies, so that the guest may act between two messages that were sent together."""
        self.guest.delay = partial(self.rng.uniform, 0, self.rng.choice([0.01, 0.1, 0.6]))

    def drop(self):
        if self.guest.link.up:
            self.guest.link.cut(server_notices=self.rng.random() < 0.5)

    def connect(self):
        for player in (self.host, self.guest):
            if player.status != "ended" and not (player.link and player.link.up):
                player.connect()

    def reload(self):
        if self.guest.status != "ended":
            self.guest.reload()

    def crash(self):
        self.world.crash()
        self.world.wait(1)
        self.world.restart()
        self.host.connect()

    def lose_power(self):
        """The disk loses the guest's last actions, which the server has acknowledged."""
        if self.guest.can_play and not self.guest.reloading:
            last_two = "SELECT rowid FROM actions ORDER BY rowid DESC LIMIT 2"
            self.world.store._db.execute(f"DELETE FROM actions WHERE rowid IN ({last_two})")
            self.crash()


@cache
def guest_of(seed):
    return Evening(seed).run()


@pytest.mark.parametrize("seed", SEEDS)
def test_both_sessions_send_and_show_the_same(seed):
    guest = guest_of(seed)
    steps = [{"kind": step.kind, "given": step.given, "now": step.now} for step in guest.steps]
    outcomes = node.call("session.js", "follow", "Åse", guest.token, steps)
    has_reloaded = False
    for number, (window, page) in enumerate(zip(guest.steps, outcomes, strict=True)):
        where = f"step {number}: {window.kind} {window.given}"
        assert [decode_request(text, codec=JSON) for text in page["sent"]] == window.sent, where
        assert page["refusals"] == window.refusals, where
        if not window.comparable:
            has_reloaded = True
            continue
        assert page["state"] == window.state, where
        if not has_reloaded:  # which takes the notice away
            assert page["too_late_for"] == window.too_late_for, where
        if window.pending:
            assert page["kept_acts"][-len(window.pending) :] == window.pending, where
        if window.in_step and not window.state["unconfirmed_chat"]:
            assert page["awaits_answer"] == bool(window.pending), where


@pytest.mark.parametrize("way", ["home", "router", "address", "funnel"])
def test_a_phone_invites_by_the_tunnels_address_whichever_tunnel_it_is(way):
    url = "https://club.example"
    shown = node.call("session.js", "publicUrlAfter", {"way": way, "url": url})
    assert shown == (url if messages.PublicAddress(way, url).tunnelled else "")


def test_the_evenings_have_every_kind_of_trouble():
    seen = set()
    for step in (step for seed in SEEDS for step in guest_of(seed).steps):
        report = msgspec.json.decode(step.given) if step.kind == "received" else {}
        if report.get("snapshot"):
            seen.add(f"{report['code']}, with a snapshot")
        if report.get("type") == "game" and step.sent:
            seen.add("sent again")
        if step.kind in ("closed", "reload") and step.pending:
            seen.add(f"{step.kind} with pending actions")
        if step.kind == "play_on" and step.sent:
            seen.add("played on")
        if step.too_late_for:
            seen.add("too late")
    assert seen >= {
        "illegal_move, with a snapshot",
        "race_over, with a snapshot",
        "sent again",
        "closed with pending actions",
        "reload with pending actions",
        "played on",
        "too late",
    }
