"""What a race that is over came to, in words: who won, by how much, and when it turned."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from eightoff.shared.engine.cards import PACK
from eightoff.shared.i18n.language import Phrase, counted, nth
from eightoff.shared.race.recording import Recording
from eightoff.shared.race.standings import Gap, Standing, gap_between
from eightoff.shared.race.story import Story
from eightoff.shared.text import format_time


class Placing(NamedTuple):
    """A racer's result."""

    place: int
    name: str | Phrase
    standing: Standing


class Recap(Struct, frozen=True, omit_defaults=True):
    """How a race was won."""

    margin: Phrase
    turning_point: Phrase | None = None


def placings_in(recording: Recording) -> list[Placing]:
    """Best first. A ghost is marked, since it may have the player's own name."""
    placings = []
    for player, place in recording.places.items():
        one = recording.players[player]
        name = Phrase("{name} (replay)", {"name": one.name}) if one.ghost else one.name
        placings.append(Placing(place, name, one.standing(player)))
    return placings


def outcome_for(player: int | None, placings: Sequence[Placing]) -> Phrase:
    own = next((one for one in placings if one.standing.player == player), None)
    winners = [one for one in placings if one.place == 1]
    best = max((one.standing.home for one in winners), default=0)
    if not best or (len(placings) == 1 and best < len(PACK)):
        return Phrase("The race is over")
    if len(winners) > 1:
        return Phrase("A tie for first place")
    if own is None:
        return Phrase("{name} won", {"name": winners[0].name})
    if own.place == 1:
        return Phrase("You won!")
    return Phrase(
        "{name} won. You came {place}.", {"name": winners[0].name, "place": nth(own.place)}
    )


def recap_of(placings: Sequence[Placing], story: Story | None) -> Recap | None:
    """There is none without two players, and a card up."""
    if len(placings) < 2 or not placings[0].standing.home:
        return None
    first, second = placings[:2]
    gap = gap_between(first.standing, second.standing)
    if any(gap):
        margin = Phrase("{name} won by {margin}", {"name": first.name, "margin": in_words(gap)})
    else:
        margin = Phrase("A dead heat")
    return Recap(margin, _turning_point(story, first, second) if story else None)


def in_words(gap: Gap) -> Phrase:
    if gap.cards:
        return counted("{count} card", "{count} cards", gap.cards)
    if gap.ms >= 60_000:
        return Phrase(format_time(gap.ms))
    whole, thousandths = divmod(gap.ms, 1000)
    fraction = str(thousandths // 100) if gap.ms >= 100 else f"{thousandths:03}"
    return Phrase("{whole}.{fraction} seconds", {"whole": whole, "fraction": fraction})


def _turning_point(story: Story, first: Placing, second: Placing) -> Phrase | None:
    if first.standing.state != "finished":  # so the chart, which shows headway, decided nothing
        return Phrase("Nobody finished, so the cards up decided.")
    if story.turn_ms:
        return Phrase(
            "{name} passed {other} for good at {time}.",
            {"name": first.name, "other": second.name, "time": format_time(story.turn_ms)},
        )
    if story.turn_ms == 0:
        return Phrase("{name} led all the way.", {"name": first.name})
    return None
