"""What a table's columns of answers say of whether somebody comes."""

import re
from collections import Counter

from eightoff.shared.formats.entrants import words
from eightoff.shared.formats.entrants.columns import Columns, by_column, mostly
from eightoff.shared.formats.entrants.tables import ListRow
from eightoff.shared.formats.entrants.words import ABSENCE, Reply, reply_in

_DATE = re.compile(r"\d[-/.:]\d|\d ?[ap]m\b|da[gy]\b|\d\.? \w{3}|^\w{3}\.? \d", re.IGNORECASE)


class AnswerColumns:
    """Those that ask who comes, and the dates of a poll."""

    def __init__(self, header: ListRow, body: list[ListRow], names: Columns) -> None:
        headings = header.cells.items()
        self._headings = {i: text for i, text in headings if not words.SIDE_MATTER.search(text)}
        # “Declined” under “Dinner” says nothing, but “Refunded” under “Payment status” does.
        self._aside = {i for i, text in headings if "status" not in text} - self._headings.keys()
        self._aside.update(names)
        self._usual: dict[int, str] = {}  # of each question, its commonest answer
        self._dates: set[int] = set()
        columns = {i: cells for i, cells in by_column(body).items() if i not in self._aside}
        for index, cells in columns.items():
            heading = self._headings.get(index, "")
            # A form asks first who comes. Its further questions are about something else.
            if words.ATTENDANCE.search(heading) and not (self._usual and heading.count(" ") > 1):
                self._usual[index] = Counter(cells).most_common(1)[0][0]
            elif _DATE.search(heading):
                self._dates.add(index)
        if not any(mostly(reply_in, columns[index]) for index in self._dates):
            self._dates.clear()

    def is_tally(self, row: ListRow) -> bool:
        """A poll's last row counts the answers."""
        cells = [row.cell(index) for index in row.cells.keys() & self._dates]
        return any(cell[0].isdecimal() and not reply_in(cell) for cell in cells)

    def reply_of(self, row: ListRow) -> tuple[Reply, str]:
        """With the words that say so. A no without words is from one who has ticked no date."""
        replies: dict[Reply, str] = {}
        for index in sorted(row.cells.keys() - self._aside):
            cell, heading = row.cells[index], self._headings.get(index, "")
            said = cell if len(cell) > 4 else f"{heading} {cell}".strip()
            reply = reply_in(cell, asked=index in self._usual)
            if words.ABSENCE_HEADING.fullmatch(heading) and reply in ("yes", "no"):
                reply = "no" if reply == "yes" or ABSENCE.match(cell) else "yes"
            elif index not in self._usual and index not in self._dates:
                if not ABSENCE.search(cell) and (self._headings or reply != "no"):
                    continue
                # Further into a comment it may be about anything: “my brother has cancelled”.
                reply = reply if ABSENCE.match(cell) else "maybe"
            if reply == "no" and index not in self._dates and ABSENCE.match(said):
                return "no", said
            is_usual = cell == self._usual.get(index) or not any(map(str.isalpha, cell))
            replies.setdefault(reply or ("yes" if is_usual else "maybe"), said)
        if self._dates and "yes" in replies:  # one date is enough
            return "yes", ""
        if self._dates and replies.keys() <= {"no"}:
            return "no", ""
        if self._usual and not replies:
            return "maybe", f"{self._headings[min(self._usual)]} –"
        if "maybe" in replies:
            return "maybe", replies["maybe"]
        if "no" in replies:
            return "no" if len(replies) == 1 else "maybe", replies["no"]
        return "yes", ""
