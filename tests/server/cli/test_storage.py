import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from eightoff.server.cli.storage import storage
from eightoff.server.runtime.storage.failures import InUseError
from eightoff.server.runtime.storage.store import Store
from tests.scenarios.club import OWNER_KEY
from tests.scenarios.world import World

ANN, EVE, EVE_TOO = "192.168.1.7", "2a00:1:2:3::9", "2a00:1:2:4::9"


@pytest.fixture
def run(tmp_path):
    """On the data of a server at which Ann and Eve have raced, and Eve has run the club."""
    with closing(Store(tmp_path)) as store:
        world = World(store=store, owner_key=OWNER_KEY)
        for address in (ANN, EVE, EVE_TOO):
            world.start(player := world.join("Name", address=address, owner_key=OWNER_KEY))
            player.win()
        world.join("Organiser", address=EVE, tournament=True, owner_key=OWNER_KEY)
    return lambda *flags: CliRunner().invoke(storage, ["--data", str(tmp_path), *flags])


def test_it_lists_the_addresses(run):
    listed = [line.split("MB")[1].strip() for line in run().stdout.splitlines()]
    assert sorted(listed) == [ANN, "2a00:1:2:3::/64", "2a00:1:2:4::/64", "in all"]


def test_forgetting_a_network_spares_the_others_and_the_club(run, tmp_path):
    before = json.loads(run("--json").stdout)
    done = run("--forget", "2a00:1:2::/48", "--json")
    after = json.loads(done.stdout)
    assert done.stderr == "Rooms deleted: 2\n"
    assert after["by_address"][ANN] == before["by_address"][ANN]
    assert after["bytes"] < before["bytes"]
    with closing(Store(tmp_path)) as store:
        rooms = {room.record.founder: room for room in store.open_rooms()}
        assert rooms.keys() == {ANN, "2a00:1:2:3::/64"}
        assert rooms[ANN].actions
        assert [page.id for page in store.clubs.own().evenings] == [
            rooms["2a00:1:2:3::/64"].record.id
        ]


def test_what_cannot_be_forgotten(run, tmp_path):
    assert run("--forget", "203.0.113.9").exit_code == 1
    assert "is no address" in run("--forget", "Eve").stderr
    with closing(Store(tmp_path)):
        assert isinstance(run("--forget", ANN).exception, InUseError)
    assert ANN in run().stdout
