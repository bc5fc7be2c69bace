"""Everything that a club's server has stored, or will show."""

import io
import json
import zipfile
import zlib
from contextlib import suppress

from eightoff.shared.protocol.wire import encode

_ROOM_PAGES = ("state.json", "results.json", "standings.csv", "print", "races.zip")


def _readable(data):
    """A race file is compressed, and has all but ASCII escaped."""
    with suppress(zlib.error):
        data = zlib.decompressobj().decompress(data)  # as far as it goes, if it is cut short
    with suppress(ValueError):
        return json.dumps(json.loads(data), ensure_ascii=False)
    return data.decode(errors="replace")


def rows_of(db):
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    cells = (cell for name in tables for row in db.execute(f"SELECT * FROM {name}") for cell in row)
    return "\n".join(_readable(cell) if isinstance(cell, bytes) else str(cell) for cell in cells)


def bytes_in(folder):
    """But for the files that hold only locks, which Windows does not let be read."""
    paths = (path for path in folder.rglob("*") if not path.name.endswith(("lock", "-shm")))
    files = (path for path in paths if path.is_file())
    return "\n".join(_readable(path.read_bytes()) for path in files)


def pages_of(world):
    link, members = world.secretary.club.link, world.secretary.members
    paths = [f"/{code}/{page}" for code in world.hub.rooms for page in _ROOM_PAGES]
    paths += (link + page for page in ("", "/season.csv", "/season.json", "/members.csv"))
    paths += (f"{link}/member/{member}" for member in members)
    texts = [encode(world.secretary.club).decode(errors="replace")]
    for path in paths:
        world.wait(0.02)  # or it would be asking too fast
        page = world.get(path)
        assert page.status in (200, 404), path
        if path.endswith(".zip") and page.status == 200:
            files = zipfile.ZipFile(io.BytesIO(page.body))
            texts += (_readable(files.read(name)) for name in files.namelist())
        else:
            texts.append(page.body.decode())
    return "\n".join(texts)
