"""A club's backup, as it travels between a window and a server."""

import zlib
from contextlib import suppress

from eightoff.shared.protocol.refusals import RefusedError

LARGEST_BACKUP = 256 << 20  # that a window handles; a server has a limit of its own


def unpacked_backup(data: bytes, most: int = LARGEST_BACKUP) -> bytes:
    """No further than the limit, since a few bytes may swell to anything."""
    inflater = zlib.decompressobj()
    with suppress(zlib.error):
        file = inflater.decompress(data, most + 1)
        if len(file) > most:
            raise RefusedError("backup_too_large", megabytes=most // 1_000_000)
        if inflater.eof:
            return file
    raise RefusedError("bad_backup")
