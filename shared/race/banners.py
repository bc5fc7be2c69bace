"""The news of a race. For a new banner, write a function like `_last_minute` and list it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from eightoff.shared.i18n.language import Phrase, nth
from eightoff.shared.race.ranking import Contender
from eightoff.shared.race.standings import places
from eightoff.shared.race.story import CLEAR_LEAD

_QUIET_SECONDS = 25  # after any banner, before one about the lead
_UNDER_WAY, _NEARLY_DONE = 20, 85  # headway
_PLACES_TOLD = 3


class HeatState(NamedTuple):
    """How one heat stands."""

    field: Sequence[Contender]  # the furthest first; never empty
    last_minute: bool


class Fact(NamedTuple):
    """Something that holds just now. A racer is told the first that comes on each topic."""

    topic: str
    text: Phrase
    about: int | None = None  # whose colour it has, and who need not be told


class Banner(NamedTuple):
    """A line for some of the racers."""

    text: Phrase
    about: int | None
    to: list[int]


def _finishes(heat: HeatState) -> Iterator[Fact]:
    if heat.field[0].standing.state != "finished":
        return
    done = [one for one in heat.field[:_PLACES_TOLD] if one.standing.state == "finished"]
    place_of = places(one.standing for one in done)
    for one in done:
        player = one.standing.player
        text = Phrase(
            "{name} has finished {place}", {"name": one.name, "place": nth(place_of[player])}
        )
        yield Fact(f"finish of {player}", text, about=player)


def _nearly_done(heat: HeatState) -> Iterator[Fact]:
    """Of the first two, since the first is to hear of a rival too."""
    if heat.field[0].headway < _NEARLY_DONE or heat.field[0].standing.state == "finished":
        return
    racing = (one for one in heat.field if one.standing.state == "racing")
    for one in islice(racing, 2):
        if one.headway >= _NEARLY_DONE:
            text = Phrase("{name} is nearly done", {"name": one.name})
            yield Fact("nearly done", text, about=one.standing.player)


def _last_minute(heat: HeatState) -> Iterator[Fact]:
    if heat.last_minute:
        yield Fact("last minute", Phrase("A minute left. Cards up decide."))


_SOURCES: tuple[Callable[[HeatState], Iterator[Fact]], ...] = (
    _finishes,
    _nearly_done,
    _last_minute,
)


class Commentator:
    """Follows one heat, and picks out the few things that matter."""

    def __init__(self) -> None:
        self._told: defaultdict[str, set[int]] = defaultdict(set)  # the players, by topic
        self._known: set[tuple[str, int | None]] = set()  # each fact's topic, and whom it is about
        self._has_looked = False
        self.quiet_until = -inf  # a change of lead is held back until then
        self._leader: int | None = None

    def follow(self, heat: HeatState, now: float) -> list[Banner]:
        """What holds when it first looks, as after a restart, is no news."""
        news: list[Banner] = []
        for source in _SOURCES:
            for fact in source(heat):
                if (fact.topic, fact.about) not in self._known:
                    news += self._tell(fact, heat)
        if not self._has_looked:
            news, self._has_looked = [], True
        if not news and now >= self.quiet_until:
            news = self._change_of_lead(heat)
        if news:
            self.quiet_until = now + _QUIET_SECONDS
        return news

    def _tell(self, fact: Fact, heat: HeatState) -> list[Banner]:
        self._known.add((fact.topic, fact.about))
        told = self._told[fact.topic]
        untold = [p for p in _racing(heat) if p not in told and p != fact.about]
        told.update(untold)
        return [Banner(fact.text, fact.about, to=untold)] if untold else []

    def _change_of_lead(self, heat: HeatState) -> list[Banner]:
        field, first = heat.field, heat.field[0]
        leader, former = first.standing.player, self._leader
        if leader == former or len(field) < 2 or first.standing.state != "racing":
            return []
        holder = next((one for one in field if one.standing.player == former), field[1])
        if first.headway < _UNDER_WAY or first.headway - holder.headway < CLEAR_LEAD:
            return []
        self._leader = leader
        if former is None:
            return []
        others = [player for player in _racing(heat) if player != leader]
        return [
            Banner(Phrase("You take the lead"), leader, to=[leader]),
            Banner(Phrase("{name} takes the lead", {"name": first.name}), leader, to=others),
        ]


def _racing(heat: HeatState) -> list[int]:
    return [one.standing.player for one in heat.field if one.standing.state == "racing"]
