"""Standings by class, so that beginners have something to win among experts."""

from collections.abc import Mapping

from eightoff.shared.race.standings import shared_places


def class_places(places: Mapping[int, int | None], classes: Mapping[int, str]) -> dict[int, int]:
    """Each one's place among those of the same class, in the order of the overall places."""
    by_class: dict[str, dict[int, int]] = {}
    for who, place in places.items():
        if place and classes.get(who):
            by_class.setdefault(classes[who], {})[who] = place
    return {who: place for one in by_class.values() for who, place in shared_places(one).items()}
