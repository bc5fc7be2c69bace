"""What a format has to give, so that nothing else need know it by name."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from msgspec import Struct

from eightoff.shared.i18n.language import Language, Phrase
from eightoff.shared.tournament.book import Book, Outcome
from eightoff.shared.tournament.bracket import Stage, stages_drawn
from eightoff.shared.tournament.values import Plan, StandingsRow, Tournament

MOST_RACE_OFFS = 2  # then seeding decides, or two who do not play would tie for ever
Role = Literal[
    "points",  # of a round, or of an evening
    "total",  # their sum
    "stage",  # how far the entrant came
    "detail",  # what only a spreadsheet gets
    # Only a season has the rest.
    "place",
    "name",
    "figure",  # any other that is shown beside the total
    "class",
    "class_place",
    "rating",
    "races",  # that the rating rests on
]


class Cell(Struct, frozen=True, array_like=True, gc=False):
    """One entrant's figure in a column."""

    value: float | str | None = None
    struck: bool = False  # it does not count
    label: Phrase | None = None  # what a screen says instead
    corrected: bool = False

    def text(self, words: Language) -> str:
        if isinstance(self.value, int | float):
            return words.decimal(trimmed(self.value))
        return self.value or ""


class Column(Struct, frozen=True, omit_defaults=True):
    """A column of the standings, with a cell for each row, in their order."""

    role: Role
    heading: Phrase
    brief: Phrase  # the heading where room is short
    cells: list[Cell]
    decimals: int | None = None  # that every figure is shown with; otherwise as few as it needs
    date: str = ""  # this and the next two are an evening's, whose points these are
    title: str = ""
    nth: int = 1  # on that date

    def text(self, row: int, words: Language) -> str:
        """What a screen says in that row's cell."""
        cell = self.cells[row]
        if cell.label is not None:
            return words.say(cell.label)
        if self.decimals is not None and cell.value is not None:
            return words.decimal(f"{cell.value:.{self.decimals}f}")
        return cell.text(words)


class Setting(NamedTuple):
    """A field of the plan that the organiser chooses."""

    field: str
    label: Phrase
    choices: dict[int, Phrase]
    fixed: bool = False  # once the tournament has begun


class Format(ABC):
    """A way to run a tournament. It turns the book into rounds and standings, and keeps nothing."""

    name: Phrase
    summary = scoring = Phrase()  # how it is won: in a line for the lobby, and in full for print
    # Whether only some go on from a round. It then has a bracket, and does not wait for the absent.
    eliminates = False

    @abstractmethod
    def outcome(self, book: Book) -> Outcome: ...

    @abstractmethod
    def columns(self, tournament: Tournament) -> list[Column]: ...

    def settings(self, plan: Plan) -> list[Setting]:
        return []

    def figures(self, row: StandingsRow) -> dict[str, object]:
        """What the JSON export says of an entrant, besides the name and the place."""
        return {}

    def rounds_planned(self, plan: Plan) -> int | None:
        """`None` if it depends on the field."""
        return None

    def finalists(self, plan: Plan) -> int:
        """How many from the top of the standings will meet in a final."""
        return 0

    def going_to_the_final(self, tournament: Tournament) -> list[int]:
        """Those of them who are known so far, until it has been played."""
        return []

    def stages(self, tournament: Tournament) -> list[Stage]:
        """The bracket, if there is one, as far ahead as it can be foreseen."""
        return stages_drawn(tournament) if self.eliminates else []


def trimmed(figure: float) -> str:
    """With as few decimals as it needs, and at most two."""
    return f"{figure:.2f}".rstrip("0").rstrip(".")


def numbers(*choices: int) -> dict[int, Phrase]:
    return {number: Phrase(str(number)) for number in sorted(set(choices))}


def heat_size(plan: Plan) -> Setting:
    sizes = numbers(2, 3, 4, 5, 6, 8, 10, plan.heat_size)
    return Setting("heat_size", Phrase("Players in a heat"), sizes, fixed=True)
