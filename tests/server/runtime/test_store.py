from eightoff.server.core.effects import CloseRoom
from eightoff.server.runtime import store
from eightoff.shared.system.sqlite import open_database
from tests.scenarios.world import World


def test_only_old_races_of_closed_rooms_are_forgotten():
    world = World()
    (gone,), (kept,) = world.race("Ann"), world.race("Bo")
    gone.win()
    gone.leave()
    kept.play("3D-e")

    def races():
        return world.store._db.execute("SELECT count(*) FROM races").fetchone()[0]

    world.store.forget_some_races(older_than_days=1)
    assert races() == 2
    world.store.forget_some_races(older_than_days=-1)
    ((room, actions, _),) = world.store.open_rooms()
    assert (races(), room.code, [a.action for a in actions]) == (1, kept.code, ["3D-e"])


def test_a_database_of_the_first_format_is_upgraded(tmp_path):
    open_database(str(tmp_path / store.FILE_NAME), store._MIGRATIONS[:1]).close()
    upgraded = store.Store(tmp_path)
    upgraded.add(CloseRoom(1))
    upgraded.commit()
    assert (upgraded.unsaved, upgraded.open_rooms()) == (False, [])
