"""What a tournament's rounds, heats and corrections are called, wherever they are shown."""

from collections.abc import Mapping

from eightoff.shared.i18n.language import Phrase, nth
from eightoff.shared.tournament.values import Correction, Round, RoundKind, Tournament


def round_name(kind: RoundKind, number: int, planned: int | None = None) -> Phrase:
    """`planned` is how many rounds there will be, if that does not depend on the field."""
    if kind == "qualifying":
        return Phrase("Qualifying")
    if kind == "final":
        return Phrase("Final")
    if kind == "race_off" and planned:
        return Phrase("Race-off for the final")
    if kind == "race_off":
        return Phrase("Round {number}, race-off", {"number": number})
    if planned:
        return Phrase(
            "Round {number} of {count}", {"number": number, "count": max(planned, number)}
        )
    return Phrase("Round {number}", {"number": number})


def heat_name(one: Round, index: int = 0) -> Phrase | None:
    """Nothing if the round has only the one."""
    if one.turn:
        return Phrase("Heat {number} of {count}", {"number": one.turn, "count": one.turns})
    if len(one.heats) > 1:
        return Phrase("Heat {number}", {"number": index + 1})
    return None


def names_in(tournament: Tournament) -> dict[int, str]:
    """Also of the entries that were merged into others, which corrections may speak of."""
    names = tournament.names
    for merge in reversed(tournament.corrections):
        if merge.is_merge and merge.into in names:
            names.setdefault(merge.player, names[merge.into])
    return names


def correction_text(correction: Correction, names: Mapping[int, str]) -> Phrase:
    name, other = names.get(correction.player, "?"), names.get(correction.into, "?")
    match correction:
        case Correction("add"):
            return Phrase("{name} was added on the way", {"name": correction.name})
        case Correction("withdraw", into=0):
            return Phrase("{name} withdrew", {"name": name})
        case Correction("withdraw"):
            return Phrase("Two entries were merged as {name}", {"name": other})
        case Correction("disqualify"):
            return Phrase("{name} was disqualified", {"name": name})
        case Correction("rename", into=0):
            return Phrase("A player was renamed {name}", {"name": correction.name})
        case Correction("rename"):
            return Phrase("{name} and {other} swapped names", {"name": name, "other": other})
        case Correction("void"):
            return Phrase("The organiser cancelled {race}", {"race": _race_of(correction)})
        case Correction("place", place=0):
            return Phrase(
                "{name} is a no-show in {race}", {"name": name, "race": _race_of(correction)}
            )
        case Correction("place"):
            return Phrase(
                "{name} came {place} in {race}",
                {"name": name, "place": nth(correction.place), "race": _race_of(correction)},
            )
    return Phrase("The tournament was ended early")


def _race_of(correction: Correction) -> Phrase:
    """A round may have several races: turns, race-offs, or one that was run again."""
    if correction.round == correction.race:
        return Phrase("round {round}", {"round": correction.round})
    if correction.round:
        return Phrase(
            "round {round} (race {race})", {"round": correction.round, "race": correction.race}
        )
    return Phrase("race {race}", {"race": correction.race})
