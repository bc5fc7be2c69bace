"""Evenings, corrections and orders in any order. The ledger must stay what the books say."""

import random

import pytest

from eightoff.server.club.people.attendance import mentioned_in
from eightoff.server.core.effects import FindDeal
from eightoff.shared.club.tally import tally_of
from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol import messages
from eightoff.shared.text import name_key
from eightoff.shared.tournament.formats.table import FORMATS
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import ClubWorld
from tests.scenarios.simulation import DEALS
from tests.scenarios.world import solution

NAMES = ["Ann", "Åse", "Aase", "Bo", "Cy", "Di", "Eva", "Kis", "N.N. 3"]


class Chaos(ClubWorld):
    def __init__(self, seed):
        super().__init__(seed=seed)
        self.dice, self.players = random.Random(seed), []
        self.new_evening()

    def answer_to(self, job):
        return self.dice.choice(DEALS) if isinstance(job, FindDeal) else super().answer_to(job)

    def new_evening(self):
        dice = self.dice
        flags = {flag: dice.random() < 0.3 for flag in ("in_turns", "guests", "by_rating")}
        self.organiser = self.set_up(
            *dice.sample(NAMES, dice.randint(0, 6)),
            season=dice.choice(["A", "A", "B", ""]),
            format=dice.choice(list(FORMATS)),
            rounds=dice.randint(1, 2),
            finalists=2,
            heat_size=dice.choice([2, 3]),
            approval=dice.random() < 0.15,
            **flags,
        )

    def race(self):
        dice, organiser = self.dice, self.organiser
        for name in (*organiser.tournament.names.values(), dice.choice(NAMES)):
            if dice.random() < 0.8 and not any(
                s.name == name and not s.away for s in organiser.seats
            ):
                self.players.append(self.join(name, organiser.code, device=name))
        self.start(organiser)
        for player in (one for one in self.players if one.can_play):
            for move in solution(player.game.position)[: dice.randrange(12)]:
                player.act((move,))
        if dice.random() < 0.2:
            self.correct()
        organiser.ask(messages.EndRace(organiser.race_number))
        self.players = [one for one in self.players if one.status == "online"]
        for player in (one for one in self.players if dice.random() < 0.3):
            player.leave(wrong_name=dice.random() < 0.3)

    def correct(self):
        dice, shown = self.dice, self.organiser.tournament
        one, other = (dice.choice([*shown.names, 1]) for _ in range(2))
        kind = dice.choice(["place", "void", "withdraw", "disqualify", "rename", "finish"])
        race, place, name = dice.randint(1, 3), dice.randint(0, 2), dice.choice(NAMES)
        requests = [
            *[messages.Correct(Correction(kind, one, race, place, name), confirmed=True)] * 3,
            *[messages.Correct(Correction("withdraw", one, into=other), confirmed=True)] * 2,
            messages.Correct(Correction("rename", one, race, place, name), same_person=True),
            messages.Correct(Correction("rename", one, into=other)),
            messages.PlayAs(dice.choice(NAMES)),
            messages.Uncorrect(dice.randrange(4), confirmed=True),
            messages.SetEntrant(one, dice.choice(["", "X"]), dice.random() < 0.5),
            messages.Enter((dice.choice(NAMES),)),
            messages.Remove(one),
            messages.Direct(dice.choice(["repeat", "drop_absent"])),
        ]
        self.organiser.ask(dice.choice(requests))

    def order(self):
        dice, view = self.dice, self.secretary.club
        one, other = (dice.choice([*self.secretary.members, 0]) for _ in range(2))
        evening = dice.choice([*(e.number for e in view.evenings), 0])
        choices = [
            orders.AddMembers((dice.choice(NAMES),)),
            orders.EditMember(one, dice.choice(NAMES), dice.choice(["", "Y"])),
            orders.MergeMembers(one, other),
            orders.UnmergeMember(dice.randint(1, 9)),
            *(orders.Answer(q.member, q.other, dice.random() < 0.5) for q in view.questions),
            orders.RemoveMember(one),
            orders.CountEvening(evening, dice.choice(["A", "B", ""])),
            orders.SetSeason("A", dice.choice("AB"), dice.randrange(3)),
            orders.DeleteEvening(evening if dice.random() < 0.3 else 0),
        ]
        self.secretary.ask(dice.choice(choices))

    def go_elsewhere(self):
        if self.dice.random() < 0.7:
            self.organiser.request(messages.Direct("close"))
            self.wait()
        evenings = self.secretary.club.evenings
        if evenings and self.dice.random() < 0.4:
            self.organiser = self.secretary.reopen(self.dice.choice(evenings).number)
        else:
            self.new_evening()

    def check(self):
        club = self.hub.clubs.own
        live = [person for person in club.roll if not (person.removed or person.merged_into)]
        assert len({name_key(person.name) for person in live}) == len(live), "two have one name"
        for record in club.evenings.values():
            assert all(map(club.roll.get, mentioned_in(record))), "someone in a book is gone"
        for evening in club.ledger().evenings:
            members = [entry.member for entry in evening.entries if entry.member]
            assert len(members) == len(set(members)), "a member is twice in an evening"
        if self.organiser.status == "online":
            names = [name_key(name) for name in self.organiser.tournament.names.values()]
            assert len(names) == len(set(names)), "two entrants have one name"
            assert not any(b"\tmember" in frame for frame in self.organiser.frames[-9:])
        assert club.tally == tally_of(club.ledger()), "the tally has not followed the ledger"


def play_at_random(seed, steps=40):
    world = Chaos(seed)
    for _ in range(steps):
        if world.organiser.status != "online":
            world.new_evening()
        acts = [world.race, world.correct, world.order, world.go_elsewhere]
        world.dice.choices(acts, [4, 3, 2, 1])[0]()
        world.wait()
        world.check()
    return world


@pytest.mark.parametrize("seed", range(12))
def test_the_club_holds_together_and_is_the_same_from_its_books(seed):
    world = play_at_random(seed)
    before = world.secretary.club
    world.crash()
    world.restart()
    for evening in before.evenings:
        world.secretary.reopen(evening.number)
    after = world.secretary.club
    assert (after.members, after.seasons) == (before.members, before.seasons)
    assert world.store._db.execute("SELECT problem FROM set_aside").fetchall() == []
