"""Whole positions as text, in the form that Freecell Solver and PySolFC read and write."""

import re
from dataclasses import dataclass, field

from eightoff.shared.engine.cards import PACK, RANK_LETTERS, SUIT_LETTERS, Card, Suit
from eightoff.shared.engine.moves import COLUMN_COUNT
from eightoff.shared.engine.notation import close_hyphens, find_card, find_rank, plain
from eightoff.shared.engine.rules import STANDARD, Position, Rules
from eightoff.shared.errors import InputError
from eightoff.shared.text import excerpt

MAX_BOARD_SIZE = 64 * 1024

_FOUNDATIONS = re.compile(r"(?:FOUNDATIONS?|FOUNDS?)\s*:(.*)")
_CELLS = re.compile(r"(?:FREE ?CELLS|FC|CELLS)\s*:(.*)")
_WORD = re.compile(r"[^\s,;|\"]+")
_FOUNDATION_ORDER = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
# Ready made, since a server writes a board for every move that is being watched.
_CARD_TEXTS = {None: " -"} | {card: f" {card}" for card in PACK}
_FOUNDATION_TEXTS = [[f" {suit}-{rank}" for rank in f"0{RANK_LETTERS}"] for suit in SUIT_LETTERS]


def format_board(position: Position) -> str:
    ranks, text = position.foundations, _CARD_TEXTS.__getitem__
    return "\n".join(
        (
            "Foundations:" + "".join([_FOUNDATION_TEXTS[s][ranks[s]] for s in _FOUNDATION_ORDER]),
            "Freecells:" + "".join(map(text, position.cells)),
            *[":" + "".join(map(text, column)) for column in position.columns],
            "",
        )
    )


def parse_board(text: str, rules: Rules = STANDARD) -> Position:
    """Read a board. Raises `InputError`, naming the card and the line where there is one."""
    if len(text) > MAX_BOARD_SIZE:
        raise InputError("That is too long for a board: the limit is 64 KB.")
    reader = _Reader()
    for number, line in enumerate(text.splitlines(), start=1):
        reader.read(number, plain(line).strip().strip('",;').strip())
    return reader.position(rules)


@dataclass
class _Reader:
    columns: list[tuple[Card, ...]] = field(default_factory=list)
    column_lines: list[int] = field(default_factory=list)
    blank_lines: list[int] = field(default_factory=list)
    cells: list[Card | None] = field(default_factory=list)
    foundations: dict[int, int] = field(default_factory=dict)
    line_of: dict[Card, int] = field(default_factory=dict)
    begun: bool = False

    def read(self, number: int, line: str) -> None:
        if not line:
            if self.begun:
                self.blank_lines.append(number)
            return
        if match := _FOUNDATIONS.match(line):
            for word in _WORD.findall(close_hyphens(match[1])):
                self._read_foundation(number, word)
        elif match := _CELLS.match(line):
            words = _WORD.findall(match[1])
            self.cells += [self._card(number, word) if word.strip("-*") else None for word in words]
        elif self._is_column(line):
            words = _WORD.findall(line.removeprefix(":"))
            self._add_column(number, tuple(self._card(number, word) for word in words))
        else:
            return
        self.begun = True

    def _is_column(self, line: str) -> bool:
        if line.startswith(("#", "//")):
            return False
        if line.startswith(":"):
            return True
        # A title above the board or a note below it may mention a card, but is not mostly cards.
        words = _WORD.findall(line)
        cards = sum(find_card(word) is not None for word in words)
        if self.begun and len(self.columns) < COLUMN_COUNT and len(self.line_of) < len(PACK):
            return cards > 0 or all(len(word) <= len("10S") and word.isalnum() for word in words)
        return 2 * cards > len(words)

    def _add_column(self, number: int, cards: tuple[Card, ...]) -> None:
        if len(self.columns) < COLUMN_COUNT:
            self.columns.append(cards)
            self.column_lines.append(number)
        elif cards:
            raise InputError(
                "Line {line} is a ninth column. Eight Off has eight, and the line for the cells "
                "starts with “Freecells:”.",
                line=number,
            )

    def _read_foundation(self, number: int, word: str) -> None:
        suit_text, _, rank_text = word.partition("-")
        rank = 0 if rank_text == "0" else find_rank(rank_text)
        if card := find_card(word):
            suit_text, rank = SUIT_LETTERS[card.suit], card.rank
        if rank is None or len(suit_text) != 1 or suit_text not in SUIT_LETTERS:
            raise InputError(
                "Line {line}: “{text}” is not a foundation. Write it like H-5, or H-0 for none.",
                line=number,
                text=excerpt(word),
            )
        suit = SUIT_LETTERS.index(suit_text)
        if suit in self.foundations:
            raise InputError(
                "Line {line}: the foundation {suit} is given twice.", line=number, suit=suit_text
            )
        self.foundations[suit] = rank
        for below in range(1, rank + 1):
            self._count(number, Card.of(below, suit))

    def _card(self, number: int, word: str) -> Card:
        card = find_card(word)
        if card is None:
            raise InputError(
                "Line {line}: “{text}” is not a card. Write it like 7S or TH.",
                line=number,
                text=excerpt(word),
            )
        self._count(number, card)
        return card

    def _count(self, number: int, card: Card) -> None:
        if card in self.line_of:
            raise InputError(
                "Line {line}: {card} is there twice; it is also on line {first}.",
                line=number,
                card=card,
                first=self.line_of[card],
            )
        self.line_of[card] = number

    def position(self, rules: Rules) -> Position:
        if not self.line_of:
            raise InputError("There is no board here: no line lists cards such as 7S or TH.")
        if missing := [str(card) for card in PACK if card not in self.line_of]:
            raise InputError("Missing from the board: {cards}.", cards=" ".join(missing))
        foundations = tuple(self.foundations.get(suit, 0) for suit in Suit)
        return Position(self._all_columns(), self._fitted_cells(rules.cells), foundations, rules)

    def _all_columns(self) -> tuple[tuple[Card, ...], ...]:
        # Without colons an empty column is a blank line. Moves name columns by number, so keep
        # it in its place, unless there are too many blank lines for that to be their meaning.
        by_line = dict(zip(self.column_lines, self.columns, strict=True))
        blanks = [line for line in self.blank_lines if line < max(by_line, default=0)]
        if len(by_line) + len(blanks) > COLUMN_COUNT:
            blanks = [line for line in blanks if line > min(by_line)]
        if len(by_line) + len(blanks) <= COLUMN_COUNT:
            by_line.update(dict.fromkeys(blanks, ()))
        columns = tuple(by_line[line] for line in sorted(by_line))
        return columns + ((),) * (COLUMN_COUNT - len(columns))

    def _fitted_cells(self, count: int) -> tuple[Card | None, ...]:
        held = sum(card is not None for card in self.cells)
        if held > count:
            raise InputError(
                "The board has {held} cards in cells, but this game has {count} cells.",
                held=held,
                count=count,
            )
        cells = (self.cells + [None] * count)[:count]
        for card in filter(None, self.cells[count:]):
            cells[cells.index(None)] = card
        return tuple(cells)
