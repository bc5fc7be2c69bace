"""The lessons: a position made for each, and what to say as it is played."""

from collections.abc import Callable
from typing import NamedTuple

from eightoff.shared.engine.boards import parse_board
from eightoff.shared.engine.game import Game
from eightoff.shared.engine.notation import parse_card
from eightoff.shared.engine.rules import Position
from eightoff.shared.i18n.language import Phrase

Goal = Callable[[Position], bool]


class LessonStep(NamedTuple):
    """What to do, how to tell that it is done, and a move that leads there."""

    text: Phrase
    done: Goal
    move: str = ""  # if there is none, or it is not legal, the solver has one


class Lesson(NamedTuple):
    """A position and the steps that teach it. It is over when the game is won."""

    name: str  # as the profile stores it
    title: Phrase
    board: str  # with a bar for each column
    steps: tuple[LessonStep, ...]
    moral: Phrase

    @property
    def position(self) -> Position:
        empty = "\n:" * (8 - self.board.count("|"))
        return parse_board(self.board.replace("|", "\n:") + empty)

    def step_in(self, game: Game) -> int:
        """How many steps lie behind, along the moves that stand."""
        step = 0
        for position in map(game.position_at, range(game.depth + 1)):
            while step < len(self.steps) - 1 and self.steps[step].done(position):
                step += 1
        return step


def _is_up(card: str) -> Goal:
    wanted = parse_card(card)
    return lambda position: position.foundations[wanted.suit] >= wanted.rank


def _is_bare(card: str) -> Goal:
    return lambda position: bool(position.run_from(parse_card(card))) or _is_up(card)(position)


def _won(position: Position) -> bool:
    return position.won


_FINISH = LessonStep(Phrase("Now every card can go up. Press Finish."), _won)

LESSONS = (
    Lesson(
        "building",
        Phrase("Building in suit"),
        "Foundations: H-9 C-K D-K S-0|AS 7S|KS QS JS TS 9S 8S|TH 2S JH|KH QH|6S 5S 4S 3S",
        (
            LessonStep(
                Phrase(
                    "The aim is to get every card up to the four foundations, on the right. A card "
                    "may lie on the next higher card of its suit. Drag the seven of spades onto "
                    "the eight."
                ),
                _is_bare("AS"),
                "7S-2",
            ),
            LessonStep(
                Phrase("A foundation begins with its ace. Double-click the ace, or drag it there."),
                _is_up("AS"),
                "AS-up",
            ),
            LessonStep(
                Phrase("The two is next, but the jack of hearts is on it. Find the jack a place."),
                _is_bare("2S"),
                "JH-4",
            ),
            _FINISH,
        ),
        Phrase("Columns are built downward in one suit, and foundations upward."),
    ),
    Lesson(
        "cells",
        Phrase("The cells"),
        "Foundations: H-9 C-K D-K S-8\nFreecells: TS KS|KH QS 9S QH JS|TH JH",
        (
            LessonStep(
                Phrase(
                    "The nine of spades is buried under two cards that fit nowhere. Each of the "
                    "eight cells, at the top, holds any one card. Put the jack of spades in one."
                ),
                _is_bare("QH"),
                "JS-c",
            ),
            LessonStep(
                Phrase("Put the queen of hearts in a cell too. A right click does it at once."),
                _is_bare("9S"),
                "QH-d",
            ),
            LessonStep(
                Phrase("Send the nine up, and then the ten, from its cell."), _is_up("TS"), "9S-up"
            ),
            LessonStep(Phrase("One more card is in the way. Win the game."), _won),
        ),
        Phrase("A cell is easy to fill and harder to empty, so keep some free."),
    ),
    Lesson(
        "runs",
        Phrase("Several cards at once"),
        "Foundations: H-8 C-K D-8 S-4\nFreecells: JH TH JS QS QD JD TD"
        "|KS KD 9D 9H 6S 5S 9S 8S 7S|TS|KH QH",
        (
            LessonStep(
                Phrase(
                    "Cards in order can move together: one card, and one more for each free cell. "
                    "The nine, eight and seven need two free cells. Make room, by laying the jack "
                    "of hearts on its queen."
                ),
                lambda position: position.run_limit > 2,
                "JH-3",
            ),
            LessonStep(
                Phrase("With two free cells, three cards can move. Drag the nine onto the ten."),
                _is_bare("5S"),
                "9S-2",
            ),
            _FINISH,
        ),
        Phrase("You can move one card, and one more for each free cell. Empty columns add none."),
    ),
    Lesson(
        "kings",
        Phrase("Kings and empty columns"),
        "Foundations: H-8 C-9 D-8 S-8\nFreecells: JS JH TD JC"
        "|TC 9D 9H 9S KH QH|JD|KD QD|TS|KC QC|TH|QS|KS",
        (
            LessonStep(
                Phrase(
                    "The king of hearts is on three nines, and a king can lie on no card. Empty a "
                    "column for it, by laying the jack of diamonds on its queen."
                ),
                lambda position: () in position.columns or _is_bare("9S")(position),
                "JD-3",
            ),
            LessonStep(
                Phrase(
                    "Only a king may go in an empty column; try another card, if you like. Then "
                    "move the king of hearts there, with its queen."
                ),
                _is_bare("9S"),
                "KH-2",
            ),
            _FINISH,
        ),
        Phrase("An empty column is worth only as much as the king that you have for it."),
    ),
    Lesson(
        "down",
        Phrase("Taking a card back down"),
        "Foundations: H-9 C-K D-K S-T|KH QH JH TH|JS QS|KS",
        (
            LessonStep(
                Phrase(
                    "The top card of a foundation may come down again, to a column or a cell. "
                    "Drag the king of clubs down to an empty column."
                ),
                lambda position: not _is_up("KC")(position),
                "KC-4",
            ),
            LessonStep(
                Phrase(
                    "Only the queen of clubs could lie on it, and that is up already. So it is "
                    "of no use here. Send it up again."
                ),
                _is_up("KC"),
                "KC-up",
            ),
            LessonStep(Phrase("One more card is in the way. Win the game."), _won),
        ),
        Phrase(
            "It is always safe to send a card up. Only with alternating colours, a variant, can "
            "you need one back."
        ),
    ),
    Lesson(
        "planning",
        Phrase("Planning"),
        "Foundations: H-7 C-K D-7 S-5\nFreecells: 7S 8S 9S TS 9D TD TH"
        "|KH QH 8H QS|KS KD JD JS JH 9H 8D 6S QD",
        (
            LessonStep(
                Phrase(
                    "One cell is left, and either queen could take it. Both would let a card go "
                    "up. But which would also let cards out of the cells? Look before you move."
                ),
                _is_bare("6S"),
                "QD-h",
            ),
            LessonStep(
                Phrase(
                    "Well seen. Send the cards up. That makes room for the other queen, and then "
                    "you can win."
                ),
                _won,
            ),
        ),
        Phrase("Before you fill the last cells, know how you will get them back."),
    ),
)
