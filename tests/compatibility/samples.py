"""What each release stored, and a server that opens it."""

from eightoff.server.runtime.storage.store import Store
from tests.support import DATA

VERSIONS = sorted(path.name for path in (DATA / "versions").iterdir())


def restarted(world, folder):
    world.store = Store(folder / "server")
    world.down_at = world.now = world.store.notes()["clock"]
    world.restart()
    return world
