"""One line of text being edited, with a caret and a selection."""

import re

from eightoff.shared.text import printable


class TextLine:
    """A field's contents, which outlive the widgets that show them."""

    def __init__(self, text: str = "", limit: int = 200) -> None:
        self.limit = limit
        self.text = ""
        self.caret = self.anchor = 0  # the selection lies between the two
        self.composing = ""  # by an input method, and not yet part of the text
        self.insert(text)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected_text(self) -> str:
        start, end = self.selection
        return self.text[start:end]

    @property
    def shown(self) -> tuple[str, int]:
        """The text and its caret, with anything that is being composed in the selection's place."""
        if not self.composing:
            return self.text, self.caret
        start, end = self.selection
        return self.text[:start] + self.composing + self.text[end:], start + len(self.composing)

    def compose(self, text: str) -> None:
        self.composing = printable(text)

    def set(self, text: str) -> None:
        self.select_all()
        self.insert(text)

    def insert(self, text: str) -> None:
        start, end = self.selection
        room = self.limit - len(self.text) + end - start
        text = printable(text[: 2 * self.limit])[:room]
        self.text = self.text[:start] + text + self.text[end:]
        self.caret = self.anchor = start + len(text)
        self.composing = ""

    def erase(self, step: int, *, word: bool = False) -> None:
        """The selection; or else a letter or a word, before (-1) or after (1) the caret."""
        if self.caret == self.anchor:
            self.step(step, word=word, select=True)
        self.insert("")

    def step(self, step: int, *, word: bool = False, select: bool = False) -> None:
        if word:
            ahead = self.text[self.caret :] if step > 0 else self.text[: self.caret][::-1]
            match = re.match(r"\W*\w*", ahead)
            self.go_to(self.caret + step * (match.end() if match else 0), select=select)
        elif self.caret != self.anchor and not select:
            start, end = self.selection
            self.go_to(end if step > 0 else start)
        else:
            self.go_to(self.caret + step, select=select)

    def go_to(self, index: int, *, select: bool = False) -> None:
        self.caret = min(max(index, 0), len(self.text))
        if not select:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)
