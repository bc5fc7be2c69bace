"""Results as a few lines, to be pasted in a chat."""

from collections.abc import Mapping, Sequence

from eightoff.shared.engine.rules import Rules
from eightoff.shared.i18n.language import Phrase, counted, nth
from eightoff.shared.race.handicaps import variant_in_words
from eightoff.shared.race.ranking import STOPPED
from eightoff.shared.race.standings import Standing, decimals_to_tell_apart
from eightoff.shared.race.summing_up import Placing, recap_of
from eightoff.shared.text import format_time

MOST_LISTED = 8
Detail = Phrase | str | None


def heading(*facts: Detail) -> Phrase:
    return _line("", [Phrase("Eight Off"), *facts])


def place_line(place: int, name: str | Phrase, *facts: Detail) -> Phrase:
    return _line("{place}: ", [name, *facts], place=nth(place))


def shortened(lines: Sequence[Phrase]) -> list[Phrase]:
    """A line that only says "and 1 more" would be no shorter than that one."""
    if len(lines) <= MOST_LISTED + 1:
        return list(lines)
    return [*lines[:MOST_LISTED], Phrase("and {count} more", {"count": len(lines) - MOST_LISTED})]


def race_lines(
    deal: int | None,
    rules: Rules,
    placings: Sequence[Placing],
    notes: Mapping[int, Sequence[Detail]],
) -> list[Phrase]:
    """`notes` are what else there is to say of each player, such as a handicap."""
    decimals = decimals_to_tell_apart(one.standing for one in placings)
    results = [
        place_line(place, name, *_result(standing, decimals), *notes[standing.player])
        for place, name, standing in placings
    ]
    number = Phrase("Deal {number}", {"number": deal}) if deal else None
    lines = [heading(number, *variant_in_words(rules)), *shortened(results)]
    if recap := recap_of(placings, None):
        lines.append(recap.margin)
    return lines


def score_line(first_to: int, wins: Sequence[tuple[str, int]]) -> Phrase:
    """Of a match, from each player's name and wins."""
    leaders = sorted(wins, key=lambda side: -side[1])[:MOST_LISTED]
    names = {f"name{index}": name for index, (name, _) in enumerate(leaders)}
    sides = [f"{{name{index}}} {count}" for index, (_, count) in enumerate(leaders)]
    text = " · ".join(["{length}", *sides])
    return Phrase(text, {"length": Phrase("First to {count}", {"count": first_to}), **names})


def decimal(figure: str) -> Phrase | str:
    """With the reader's decimal sign."""
    whole, _, fraction = figure.partition(".")
    if not fraction:
        return whole
    return Phrase("{whole}.{fraction}", {"whole": whole, "fraction": fraction})


def result_line(standing: Standing, decimals: int) -> Phrase:
    return _line("", _result(standing, decimals))


def _result(standing: Standing, decimals: int) -> list[Detail]:
    if standing.state == "finished":
        return [decimal(format_time(standing.time_ms, decimals))]
    cards_up = counted("{count} card up", "{count} cards up", standing.home)
    return [cards_up, STOPPED.get(standing.state)]


def _line(start: str, facts: Sequence[Detail], **more: Phrase) -> Phrase:
    """Each fact is a value of its own, so that a name is never read as part of the text."""
    values = {f"fact{index}": fact for index, fact in enumerate(facts) if fact}
    text = start + " · ".join(f"{{{blank}}}" for blank in values)
    return Phrase(text, {**values, **more})
