"""A season for each seed, played by people whose names are alike. It knows who really played.

The organiser and the players tell the truth when they are asked, and see only what the server shows
them. The points that each person should have are worked out here, apart from the club.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

from eightoff.client.play.check_in import ExpectedNames
from eightoff.server.core.effects import FindDeal
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol import club_messages as orders
from eightoff.shared.protocol import messages
from eightoff.shared.text import name_key
from eightoff.shared.tournament.formats.table import FORMATS
from eightoff.shared.tournament.values import Correction
from tests.scenarios.club import ClubWorld, look_up
from tests.scenarios.people.searching import pages_of, rows_of
from tests.scenarios.world import solution

EVENINGS, SEASON = 6, "Winter"
# Each is another person. After the name come the ways in which that person may type it.
CAST = [
    ("Jan E.", "Jan E", "jane"),
    ("Jane", "JANE", "Jan e"),
    ("Anna A.", "Anna A"),
    ("Anna", "anna", "Annå"),
    ("Anna Holm", "Holm", "anna h"),
    ("Åse Kjær", "Aase Kjaer", "Åse"),
    ("Lis Berg", "Lis"),
    ("Lisbeth", "Lis", "Lisb"),
    ("Søren", "Soren", "Soeren"),
    ("Sören Bak", "Soren Bak"),
]


@dataclass(eq=False)
class Person:
    name: str
    spellings: list[str]
    phone: str
    removed: bool = False
    on_the_roll: bool = False  # has raced, and so can be found at check-in
    double_of: "Person | None" = None  # a nickname under which someone became a member again
    merged: bool = False

    @property
    def counts_as(self):
        return self.double_of if self.merged else self


@dataclass
class Night:
    number: int
    played_by: dict[int, Person] = field(default_factory=dict)  # the truth, by player
    credited: dict[int, Person] = field(default_factory=dict)  # as far as the organiser has said
    places: dict[int, int] = field(default_factory=dict)
    phones: set[tuple[str, int]] = field(default_factory=set)  # that raced, or had the yes


class Season(ClubWorld):
    def __init__(self, seed, deals):
        super().__init__(seed=seed)
        self.counts, self.nights, self._deals = Counter(), [], deals
        self.people = [Person(name, [*others], f"phone of {name}") for name, *others in CAST]
        self._fresh = count(1)

    def answer_to(self, job):
        return self.rng.choice(self._deals) if isinstance(job, FindDeal) else super().answer_to(job)

    def chance(self, share, what=""):
        happens = self.rng.random() < share
        if happens and what:
            self.counts[what] += 1
        return happens

    def named(self, name):
        return next((one for one in self.people if one.name == name and not one.removed), None)

    def run(self):
        for week in range(EVENINGS):
            self.today = f"2027-02-{1 + week:02}"
            self.hold_an_evening()
            self.check()
            for _ in range(self.rng.randrange(4)):
                self.rng.choice(self.chores)(self)
                self.check()
        for night in self.nights:
            self.put_right(night)
            assert night.credited == night.played_by
        for double in (one for one in self.people if one.double_of and not one.merged):
            self.merge(double)
        self.check()
        self.check_the_races()

    def hold_an_evening(self):
        rng, here = self.rng, [one for one in self.people if not (one.removed or one.double_of)]
        organiser = self.set_up(season=SEASON)
        if self.nights and self.chance(0.5, "same lists"):
            organiser.ask(messages.Direct("repeat"))
            raced = {night.credited[p].counts_as for night in self.nights for p in night.places}
            assert {one.name for one in raced if not one.removed} <= {*organiser.names}
        else:
            organiser.ask(messages.Enter(tuple(one.name for one in rng.sample(here, 4))))
        plan = {"format": rng.choice(list(FORMATS)), "heat_size": 3, "finalists": 2}
        plan |= {"in_turns": self.chance(0.25), "approval": self.chance(0.4), "rounds": 1}
        organiser.send_raw(type="set_plan", plan=plan)
        self.answer_the_questions()
        night = Night(self.secretary.evening_in(organiser.code).number)
        self.nights.append(night)
        coming = rng.sample(here, rng.randint(3, min(6, len(here))))
        phones = [one.phone for one in coming]
        if self.chance(0.3, "swapped phones"):
            rng.shuffle(phones)
        seats = [
            self.check_in(organiser, night, person, phone, coming)
            for person, phone in zip(coming, phones, strict=True)
        ]
        organiser.ask(messages.Direct("drop_absent"))
        assert {seat.player for seat in seats} == organiser.tournament.names.keys()
        while organiser.tournament.next:
            self.race(organiser, night, seats)
        night.places = {row.player: row.place for row in organiser.tournament.standings}
        for person in night.credited.values():
            person.on_the_roll = True
        organiser.ask(messages.Direct("close"))

    def answer_the_questions(self):
        """Each name on a list is one person's, so the answer is no unless one is a nickname."""
        for question in self.secretary.club.questions:
            self.counts["questions"] += 1
            self.secretary.answer(question.name, same_person=False)

    def check_in(self, organiser, night, person, phone, coming):
        free = [self.named(name) for name in look_up(self, organiser.code).check_in_list.names]
        absent = [one for one in free if one not in coming and not one.double_of]
        if absent and self.chance(0.15, "taps"):
            tapped = self.join(self.rng.choice(absent).name, organiser.code, device=phone)
            tapped.leave(wrong_name=self.chance(0.5))
            self.wait()
        if absent and self.chance(0.12, "wrong names"):
            credited = self.rng.choice(absent)
            seat = self.join(credited.name, organiser.code, device=phone)
        elif person.on_the_roll and self.chance(0.1, "nicknames"):
            name = f"Nick{next(self._fresh)}x"
            self.people.append(credited := Person(name, [], phone, double_of=person))
            seat, person = self.join(name, organiser.code, device=phone), credited
        else:
            credited, seat = person, self.come_as_oneself(organiser, person, phone)
        assert seat.seat.name == credited.name
        night.played_by[seat.player], night.credited[seat.player] = person, credited
        seat.phone = phone
        if seat.seat.asks_to_enter:
            organiser.ask(messages.Enter((credited.name,)))
            night.phones.add((phone, seat.player))
        elif organiser.tournament.plan.approval:
            self.counts["known phones"] += 1
            assert credited in self.known_as(phone), "a phone got in as someone that it never was"
        return seat

    def come_as_oneself(self, organiser, person, phone):
        """As the window checks in: picking one's name if it is found, or else typing it."""
        typed = self.rng.choice([person.name, *person.spellings])
        check_in_list = look_up(self, organiser.code, typed=typed).check_in_list
        expected = ExpectedNames(check_in_list)
        expected.see(check_in_list, typed)
        if any(choice.name == person.name for choice in expected.found(typed)):
            seen = expected.alike(person.name)
            return self.join(person.name, organiser.code, device=phone, is_not=seen)
        listed = person.name in check_in_list.names
        taken = person.name in organiser.names
        assert taken or not (listed or person.on_the_roll), f"{typed} does not find {person.name}"
        is_not = ()
        while (seat := self.join(person.name, organiser.code, device=phone, is_not=is_not)).ending:
            assert seat.ending.code == "name_like_listed"
            self.counts["denials"] += 1
            is_not += (seat.ending.texts["name"],)
        return seat

    def known_as(self, phone):
        earned = ((night, p) for night in self.nights for own, p in night.phones if own == phone)
        return {night.credited[player].counts_as for night, player in earned}

    def race(self, organiser, night, seats):
        self.start(organiser)
        for seat in self.rng.sample(seats, len(seats)):
            if seat.can_play:
                night.phones.add((seat.phone, seat.player))
                self.wait(1)
                for move in solution(seat.game.position)[: self.rng.randint(1, 30)]:
                    seat.act((move,))
        self.wait()
        organiser.ask(messages.EndRace(organiser.race_number))

    def correct(self, organiser, player, **facts):
        same_person = facts.pop("same_person", False)
        organiser.ask(messages.Correct(Correction("rename", player, **facts), False, same_person))
        assert not organiser.refusals

    def put_right(self, night):
        """Someone raced under another's name."""
        for player, person in night.played_by.items():
            if night.credited[player] is not person:
                self.counts["moves"] += 1
                organiser = self.secretary.reopen(night.number)
                self.correct(organiser, player, name=person.name)
                night.credited[player], person.on_the_roll = person, True
                organiser.ask(messages.Direct("close"))
                self.answer_the_questions()
        raced = {one for night in self.nights for one in night.credited.values()}
        for person in self.people:
            if person.on_the_roll and person not in raced:
                person.spellings = []  # which the club need not remember
            person.on_the_roll = person in raced

    def members(self):
        return [p for p in self.people if p.on_the_roll and not (p.removed or p.merged)]

    def new_name(self, person):
        person.spellings, person.name = [person.name], f"Ny{next(self._fresh)}x"
        return person.name

    def rename_a_member(self):
        self.counts["renames"] += 1
        member = self.secretary.member((person := self.rng.choice(self.members())).name)
        assert self.secretary.ask(orders.EditMember(member.id, self.new_name(person))) is None

    def rename_at_the_desk(self):
        night = self.rng.choice(self.nights)
        player, person = self.rng.choice([*night.credited.items()])
        if person.counts_as.removed:
            return
        organiser = self.secretary.reopen(night.number)
        if self.chance(0.7, "undos"):
            free = [one.name for one in self.members() if one.name not in organiser.names]
            name = self.rng.choice([*free, "Bea"])
            self.correct(
                organiser, player, name=name, same_person=name == "Bea" and self.chance(0.5)
            )
            organiser.ask(messages.Uncorrect(len(organiser.tournament.corrections) - 1))
        else:
            self.correct(organiser, player, name=self.new_name(person.counts_as), same_person=True)
        organiser.ask(messages.Direct("close"))

    def merge(self, double):
        """Unless the organiser still has both down as having raced on one evening."""
        kept = double.double_of
        pairs = ({one.counts_as for one in night.credited.values()} for night in self.nights)
        if kept not in self.members() or double.removed or any({double, kept} <= p for p in pairs):
            return
        self.counts["merges"] += 1
        double.number, into = (self.secretary.member(one.name).id for one in (double, kept))
        assert self.secretary.ask(orders.MergeMembers(double.number, into)) is None
        double.merged = True

    def merge_or_undo_it(self):
        for double in (one for one in self.people if one.double_of and not one.removed):
            if not double.merged:
                self.merge(double)
            elif self.chance(0.5, "merges undone"):
                assert self.secretary.ask(orders.UnmergeMember(double.number)) is None
                double.merged = False

    def remove_a_member(self):
        """The wrong names are put right first, since a removed member's cannot be typed."""
        if sum(one.removed for one in self.people) > 2:
            return
        self.put_all_right()
        self.counts["removals"] += 1
        person = self.rng.choice(self.members())
        assert (
            self.secretary.ask(orders.RemoveMember(self.secretary.member(person.name).id)) is None
        )
        gone = [one for one in self.people if one.counts_as is person]
        everything = rows_of(self.store._db) + pages_of(self)
        for one in gone:
            one.removed = True
            assert f'"{one.name}"' not in everything, "a removed name is still there"

    def put_all_right(self):
        for night in self.nights:
            self.put_right(night)

    def lose_power(self):
        self.counts["power cuts"] += 1
        self.crash()
        self.restart()

    chores = (
        *(rename_a_member, rename_at_the_desk, rename_at_the_desk, merge_or_undo_it),
        *(merge_or_undo_it, remove_a_member, put_all_right, lose_power),
    )

    def check(self):
        expected = {}
        for night in self.nights:
            for player, points in points_of(night.places).items():
                expected.setdefault(night.credited[player].counts_as, {})[night.number] = points
        self.wait()
        rows = json.loads(self.get(f"{self.secretary.club.link}/season.json").body)["standings"]
        shown = [(row["name"], {r["evening"]: r["points"] for r in row["results"]}) for row in rows]
        wanted = [("N.N." if one.removed else one.name, won) for one, won in expected.items()]
        assert sorted(map(str, shown)) == sorted(map(str, wanted)), "a result is another's"
        names = [name_key(one.name) for one in self.secretary.club.members if not one.removed]
        assert sorted(names) == sorted(name_key(one.name) for one in expected if not one.removed)
        self.counts["results"] += sum(map(len, expected.values()))

    def check_the_races(self):
        for night in self.nights:
            organiser = self.secretary.reopen(night.number)
            people = {player: person.counts_as for player, person in night.played_by.items()}
            names = {p: f"N.N. {p}" if one.removed else one.name for p, one in people.items()}
            assert organiser.tournament.names == names
            for one in organiser.tournament.played:
                organiser.ask(messages.Fetch(one.race))
                in_file = parse_packed(organiser.race_files[one.race]).players
                raced = (result for heat in one.heats for result in heat if result.standing)
                wanted = {names[result.player]: result.standing.moves for result in raced}
                assert {attempt.name: attempt.moves for attempt in in_file} == wanted


def points_of(places):
    """As the manual's page on scoring has it."""
    points, field = {}, len(places)
    for player, place in places.items():
        ahead = sum(other < place for other in places.values())
        middle = ahead + Fraction(1 + sum(other == place for other in places.values()), 2)
        points[player] = int(1000 * (field + 1 - middle) / (field + 1) + Fraction(1, 2)) / 10
    return points
