"""Clubs that release 0.2.0 itself could not open again."""

import sqlite3
from contextlib import closing

from msgspec.structs import replace

from eightoff.server.runtime.storage.store import FILE_NAME
from eightoff.shared.protocol.messages import SetPlan
from tests.compatibility.samples import restarted
from tests.scenarios.club import ClubWorld
from tests.support import DATA, copy_folder

SAMPLES = DATA / "versions" / "0.2.0"
LENGTHENED = "\u092b\u093c" * 2  # from two letters


def test_texts_that_were_stored_past_their_limits_open_whole(tmp_path):
    world = restarted(ClubWorld(), copy_folder(SAMPLES / "long-texts", tmp_path / "sample"))
    with closing(world.store):
        world.wait()
        (evening,), ann = world.secretary.club.evenings, world.secretary.member("Ann")
        assert (evening.title, evening.season) == ("t" * 58 + LENGTHENED, "s" * 58 + LENGTHENED)
        assert (ann.class_name, len(world.secretary.table())) == ("c" * 18 + LENGTHENED, 2)
        organiser = world.secretary.reopen(evening.number)
        organiser.ask(SetPlan(replace(organiser.tournament.plan, walk_ins=False)))
        assert (organiser.tournament.plan.walk_ins, list(organiser.refusals)) == (False, [])


def test_a_damaged_page_is_made_anew_as_the_club_is_upgraded(tmp_path):
    tables = []
    for name, damage in {"sound": "evening", "damaged": "'[' || substr(evening, 2)"}.items():
        folder = copy_folder(SAMPLES / "club", tmp_path / name)
        with closing(sqlite3.connect(folder / "server" / FILE_NAME)) as db, db:
            db.execute(
                f"UPDATE evenings SET evening = {damage} WHERE evening LIKE '%\"number\":1,%'"
            )
        world = restarted(ClubWorld(), folder)
        with closing(world.store):
            world.wait()
            tables.append(world.secretary.table())
    assert tables[0] == tables[1] != []
