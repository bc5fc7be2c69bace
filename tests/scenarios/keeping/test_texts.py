"""Whatever text the server accepts can be read back: by a client at once, and after a restart."""

import re

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec import inspect

from eightoff.server.core.records import ClubRecord, EveningRecord, RoomRecord
from eightoff.server.runtime.storage.dry_run import damaged_records
from eightoff.shared.club.ledger import Ledger
from eightoff.shared.formats.racefiles import parse_packed
from eightoff.shared.protocol import club_messages, messages
from eightoff.shared.protocol.wire import REPORTS
from eightoff.shared.tournament.values import Correction, Plan
from tests.scenarios.club import ClubWorld
from tests.support import sample

# Normalising makes two or three letters of each of the first, and one of the next two.
GROWING = "\u095e\ufb2c\U0001d160\u0344"
LETTERS = st.sampled_from([*GROWING, "a", "\u0301", " ", "\t", "\0", '"', "\\", "\u200d", "\u202e"])
LIMITS = (20, 40, 60, 300)


@st.composite
def texts(draw):
    """Mostly as long as some limit allows, or nearly."""
    odd = draw(st.text(LETTERS | st.characters(codec="utf-8"), max_size=6))
    filler = draw(st.sampled_from([*GROWING, "x"]))
    length = draw(st.sampled_from(LIMITS)) // draw(st.integers(1, 3)) - draw(st.integers(0, 2))
    return odd.ljust(length, filler)


def give_it_everywhere(world, text):
    organiser, secretary = world.set_up("Ann", "Bo", season="Winter"), world.secretary
    ann, bo = (world.join(name, organiser.code) for name in ("Ann", "Bo"))
    walk_in = world.join(text, organiser.code)
    for request in (
        messages.SetPlan(Plan(text, rounds=1)),
        messages.Enter((text[1:],)),
        messages.SetEntrant(ann.player, text),
        messages.Correct(Correction("rename", bo.player, name=text[2:]), same_person=True),
        messages.PlayAs(text[3:]),
        messages.Announce(text),
        messages.Say(text),
    ):
        organiser.ask(request)
    world.start(organiser)
    ann.win()
    organiser.ask(messages.EndRace(1))
    for order in (
        club_messages.AddMembers((text[4:],)),
        club_messages.EditMember(secretary.member("Ann").id, "Ann", text),
        club_messages.EditMember(secretary.member("Ann").id, text[5:]),
        club_messages.SetSeason("Winter", text),
        club_messages.CountEvening(1, text[1:]),
    ):
        secretary.ask(order)
    return organiser, ann, bo, walk_in


@settings(max_examples=sample(25, 500), deadline=None, suppress_health_check=list(HealthCheck))
@given(texts())
@example("x" * 58 + "\u095e" * 2)
@example("x" * 18 + "\u095e" * 2)
@example("\u095e" * 30)
def test_whatever_is_accepted_is_read_back(text):
    world = ClubWorld()
    organiser, *others = give_it_everywhere(world, text)
    assert not any("no sense" in str(one.ending) for one in (organiser, *others, world.secretary))
    before = organiser.tournament, list(organiser.chat), world.secretary.club
    assert world.secretary.table()

    assert damaged_records(world.store._db) == set()
    world.crash()
    world.restart()
    organiser.connect()
    world.wait()
    assert (organiser.tournament, list(organiser.chat), world.secretary.club) == before
    assert parse_packed(organiser.race_files[1]).title == organiser.tournament.plan.title
    for page in (f"/{organiser.code}/print", world.secretary.club.link):
        assert world.get(page).status == 200


@pytest.mark.parametrize("kind", [RoomRecord, EveningRecord, ClubRecord, Ledger, *REPORTS.values()])
def test_no_text_has_a_limit_when_it_is_read_back(kind):
    assert not re.search(r"StrType\([^)]*max_length=\d", repr(inspect.type_info(kind)))


def test_a_title_that_cleaning_makes_too_long_is_refused_with_the_limit(club):
    organiser = club.set_up()
    organiser.ask(messages.SetPlan(Plan("x" * 58 + "\u095e" * 2)))
    assert "at most 60 characters" in str(organiser.refusals.pop())
    assert organiser.tournament.plan.title == "Friday"
