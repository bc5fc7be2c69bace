"""All that is worked out from the ledger for the organiser's window, in one go."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eightoff.shared.club.ledger import Ledger
from eightoff.shared.club.ratings import Rating, long_away, ratings_of, seconds_per_point
from eightoff.shared.club.seasons import Line, table_of


class Tally(Struct, frozen=True):
    """The ratings by member, and the tables by season."""

    ratings: dict[int, Rating] = {}
    tables: dict[str, tuple[Line, ...]] = {}  # without each evening's score
    seconds_per_point: float = 0
    away: frozenset[int] = frozenset()  # whose ratings are left out of the lists


def tally_of(ledger: Ledger) -> Tally:
    ratings = ratings_of(ledger.evenings).now
    tables = {
        name: tuple(replace(one, scores={}, left_out=frozenset()) for one in table_of(ledger, name))
        for name in ledger.seasons
    }
    slope = seconds_per_point(ledger.evenings, ratings)
    return Tally(ratings, tables, slope, long_away(ledger.evenings))


def pack(ledger: Ledger) -> bytes:
    """For another process; pickling it would hold up the races."""
    return msgspec.msgpack.encode(ledger)


def unpack(packed: bytes) -> Ledger:
    return msgspec.msgpack.decode(packed, type=Ledger)
