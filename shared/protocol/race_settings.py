"""What the host of a race can set, as data, from which the window and the seat make their forms."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct

from eightoff.shared.engine.deals import MAX_DEAL
from eightoff.shared.engine.rules import MAX_CELLS, MIN_CELLS
from eightoff.shared.i18n.language import Phrase, counted
from eightoff.shared.protocol.messages import Configure, RoomView, SetMatch
from eightoff.shared.protocol.parts import DealCheck, MatchScore, Settings, SetupView
from eightoff.shared.race.handicaps import NO_HANDICAP, Handicap, strictest, variant_in_words
from eightoff.shared.solver.grades import Grade
from eightoff.shared.text import format_time

Choices = tuple[tuple[Any, Phrase], ...]  # each value, and what it is called
_USUAL = Settings()


class RaceSetting(Struct, frozen=True, omit_defaults=True):
    """One row of a form."""

    name: str  # of the field that it sets
    part: Literal["match", "settings", "rules", "deal", "handicap", "plan"]  # that has the field
    label: Phrase
    choices: Choices = ()  # none for the deal, which is typed
    note: Phrase | None = None
    in_seconds: bool = False
    during_a_race: bool = False  # whether it can be changed then too

    def choices_with(self, value: object) -> dict[Any, Phrase]:
        """A program may have set a number that is not one of the choices."""
        choices = dict(self.choices)
        if value in choices or not isinstance(value, int):
            return choices
        choices[value] = Phrase(format_time(1000 * value) if self.in_seconds else str(value))
        return dict(sorted(choices.items()))

    def value_in(self, room: RoomView) -> Any:
        if self.part == "match":
            return room.match.first_to if room.match else 0
        return getattr(room.settings.rules if self.part == "rules" else room.settings, self.name)

    def request(self, value: Any) -> Configure | SetMatch:
        return SetMatch(value) if self.part == "match" else Configure(**{self.name: value})


def minutes(*counts: int) -> Choices:
    return tuple((60 * count, counted("{count} min", "{count} min", count)) for count in counts)


def _numbers(numbers: Iterable[int]) -> Choices:
    return tuple((number, Phrase(str(number))) for number in numbers)


GRADE_NAMES: dict[Grade | None, Phrase] = {
    None: Phrase("Any"),
    "easy": Phrase("Easy"),
    "medium": Phrase("Medium"),
    "hard": Phrase("Hard"),
    "expert": Phrase("Expert"),
}
_CELL_COUNTS = _numbers(range(MIN_CELLS, MAX_CELLS + 1))

MATCH = RaceSetting(
    "first_to",
    "match",
    Phrase("Match: first to"),
    ((0, Phrase("Single races")), *_numbers((2, 3, 5, 7))),
)
GRADE = RaceSetting("grade", "settings", Phrase("Difficulty"), tuple(GRADE_NAMES.items()))
TIME_LIMIT = RaceSetting(
    "time_limit",
    "settings",
    Phrase("Time limit"),
    ((0, Phrase("None")), *minutes(5, 10, 20, 30)),
    in_seconds=True,
)
UNDO = RaceSetting(
    "undo", "settings", Phrase("Undo"), ((False, Phrase("Off")), (True, Phrase("On")))
)
DEAL = RaceSetting("deal", "deal", Phrase("Deal"), note=Phrase("Random, or type a number"))
VARIANT = (
    RaceSetting("cells", "rules", Phrase("Cells"), _CELL_COUNTS),
    RaceSetting(
        "empty",
        "rules",
        Phrase("Empty column"),
        (("kings", Phrase("Kings only")), ("any", Phrase("Any card"))),
    ),
    RaceSetting(
        "build",
        "rules",
        Phrase("Building"),
        (("suit", Phrase("By suit")), ("alternating", Phrase("Alternating colours"))),
    ),
)
WATCHERS = RaceSetting(
    "open_boards",
    "settings",
    Phrase("Watchers see"),
    ((True, Phrase("The cards")), (False, Phrase("Only progress"))),
    during_a_race=True,
)
TIME_TO_FINISH = RaceSetting(
    "grace",
    "settings",
    Phrase("Time after the winner"),
    minutes(1, 2, 5, 10, 30),
    note=Phrase("How long the others may play on after the first one finishes."),
    in_seconds=True,
)
HANDICAP_CELLS = RaceSetting("cells", "handicap", Phrase("Cells"), _CELL_COUNTS)
HANDICAP_DELAY = RaceSetting(
    "delay",
    "handicap",
    Phrase("Starts later by"),
    tuple((delay, Phrase(format_time(1000 * delay))) for delay in (0, 15, 30, 60, 120, 180, 300)),
    in_seconds=True,
)

COMMON = (MATCH, GRADE, TIME_LIMIT, UNDO)
RARE = (DEAL, *VARIANT, WATCHERS, TIME_TO_FINISH)
STANDARD_RACE = Configure(
    deal=None,
    rules=_USUAL.rules,
    undo=_USUAL.undo,
    time_limit=_USUAL.time_limit,
    grace=_USUAL.grace,
    grade=_USUAL.grade,
    open_boards=_USUAL.open_boards,
)
FOR_THE_SEAT = {
    "common": COMMON,
    "rare": RARE,
    "handicap": {"cells": HANDICAP_CELLS, "delay": HANDICAP_DELAY},
    "standardRace": STANDARD_RACE,
    "lastDeal": MAX_DEAL,
}

_DEAL_NOTES: dict[DealCheck, Phrase] = {
    "random": Phrase("It can be won, and is secret until the start."),
    "checking": Phrase("Checking whether it can be won…"),
    "winnable": Phrase("This deal can be won."),
    "lost": Phrase("This deal cannot be won. The most cards up will win the race."),
    "unknown": Phrase("It is unknown whether this deal can be won."),
}


def setup_view(
    settings: Settings,
    deal_check: DealCheck,
    match: MatchScore | None,
    handicaps: Collection[Handicap],
) -> SetupView:
    in_doubt = deal_check in ("lost", "unknown")
    note = _DEAL_NOTES[deal_check]
    if in_doubt and (cells := strictest(settings.rules, handicaps).cells) < settings.rules.cells:
        note = Phrase(
            "No win was found for this deal with {cells} cells, so the host must choose another.",
            {"cells": cells},
        )
    is_random = deal_check == "random"
    unusual = tuple(_unusual(settings, handicaps))
    summary = [
        Phrase("First to {count}", {"count": match.first_to}) if match else Phrase("Single races"),
        Phrase("Random deal") if is_random else Phrase("A chosen deal"),
    ]
    if is_random and settings.grade:
        summary.append(GRADE_NAMES[settings.grade])
    return SetupView(
        summary=(*summary, *unusual),
        deal_note=note,
        deal_in_doubt=in_doubt,
        standard=is_random and not (settings.grade or unusual),
    )


def _unusual(settings: Settings, handicaps: Collection[Handicap]) -> Iterator[Phrase]:
    yield from variant_in_words(settings.rules)
    if not settings.undo:
        yield Phrase("no undo")
    if settings.time_limit:
        yield Phrase("Time limit {time}", {"time": format_time(1000 * settings.time_limit)})
    if settings.grace != _USUAL.grace:
        grace = format_time(1000 * settings.grace)
        yield Phrase("Ends {time} after the winner", {"time": grace})
    if not settings.open_boards:
        yield Phrase("Watchers see no cards")
    if any(handicap != NO_HANDICAP for handicap in handicaps):
        yield Phrase("Handicaps")
