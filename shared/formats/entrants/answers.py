"""What a table's columns of answers say of whether somebody comes."""

import re
from collections import Counter

from eightoff.shared.formats.entrants import words
from eightoff.shared.formats.entrants.columns import by_column, mostly
from eightoff.shared.formats.entrants.tables import ListRow
from eightoff.shared.formats.entrants.words import ABSENCE, Reply, reply_in

_DATE = re.compile(r"\d[-/.:]\d|\d ?[ap]m\b|da[gy]\b|\d\.? \w{3}|^\w{3}\.? \d", re.IGNORECASE)


class AnswerColumns:
    """Those that ask who comes, and the dates of a poll."""

    def __init__(self, header: ListRow, body: list[ListRow]) -> None:
        headings = header.cells.items()
        self._headings = {i: text for i, text in headings if not words.SIDE_MATTER.search(text)}
        # “Declined” under “Dinner” says nothing, but “Refunded” under “Payment status” does.
        self._aside = {
            i for i, text in headings if i not in self._headings and "status" not in text
        }
        self._usual: dict[int, str] = {}  # of each question, its commonest answer
        self._dates: set[int] = set()
        for index, cells in by_column(body).items():
            heading = self._headings.get(index, "")
            if words.ATTENDANCE.search(heading):
                self._usual[index] = Counter(cells).most_common(1)[0][0]
            elif _DATE.search(heading) and mostly(reply_in, cells):
                self._dates.add(index)

    def is_tally(self, row: ListRow) -> bool:
        """A poll's last row counts the answers."""
        cells = [row.cell(index) for index in row.cells.keys() & self._dates]
        return any(cell[0].isdecimal() and not reply_in(cell) for cell in cells)

    def reply_of(self, cells: dict[int, str]) -> tuple[Reply, str]:
        """With the words that say so. A no without words is from one who has ticked no date."""
        replies: dict[Reply, str] = {}
        for index in sorted(cells.keys() - self._aside):
            cell, heading = cells[index], self._headings.get(index, "")
            said = cell if len(cell) > 4 else f"{heading} {cell}".strip()
            reply = reply_in(cell, asked=index in self._usual)
            if words.ABSENCE_HEADING.fullmatch(heading) and reply in ("yes", "no"):
                reply = "no" if reply == "yes" or ABSENCE.match(cell) else "yes"
            elif index not in self._usual and index not in self._dates:
                if not ABSENCE.search(cell):
                    continue
                # Further into a comment it may be about anything: “my brother has cancelled”.
                reply = reply if ABSENCE.match(cell) else "maybe"
            if reply == "no" and index not in self._dates and ABSENCE.match(said):
                return "no", said
            replies.setdefault(
                reply or ("yes" if cell == self._usual.get(index) else "maybe"), said
            )
        if self._dates and "yes" in replies:  # one date is enough
            return "yes", ""
        if self._dates and replies.keys() <= {"no"}:
            return "no", ""
        if "no" in replies:
            return "no" if len(replies) == 1 else "maybe", replies["no"]
        return ("maybe", replies["maybe"]) if "maybe" in replies else ("yes", "")
