"""Taking names out of a tournament's book."""

from collections.abc import Collection

from msgspec.structs import replace

from eightoff.shared.club.ledger import NAMELESS
from eightoff.shared.tournament.book import Book


def nameless(player: int) -> str:
    return f"{NAMELESS} {player}"


def without_names(book: Book, players: Collection[int]) -> Book:
    return replace(
        book,
        entered=tuple((p, nameless(p) if p in players else name) for p, name in book.entered),
        corrections=tuple(
            replace(c, name=nameless(c.into or c.player)) if c.name and c.player in players else c
            for c in book.corrections
        ),
    )


def names_given(book: Book, players: Collection[int]) -> dict[str, int]:
    """Each name that these players have had."""
    given = [*book.entered, *((c.player, c.name) for c in book.corrections if c.name)]
    return {name: player for player, name in given if player in players}
