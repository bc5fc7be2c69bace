"""Which day it is in a club. It never goes back, since a past day's deal is known."""

from collections.abc import Callable

from eightoff.server.club.days import Days
from eightoff.server.core.records import ClubRecord
from eightoff.shared.club.daily import days_after
from eightoff.shared.protocol.refusals import RefusedError

_MOST_DAYS_BETWEEN_ZONES = 2


class ClubCalendar:
    """The club's time zone, and the last date that it has shown."""

    def __init__(
        self,
        record: ClubRecord,
        today_in: Callable[[str], str],
        days: Days,
        on_change: Callable[[], object],
    ) -> None:
        """`today_in` gives the date in a time zone."""
        self.time_zone, self.earliest_date = record.time_zone, record.earliest_date
        self._today_in, self._days, self._on_change = today_in, days, on_change

    def today(self) -> str:
        try:
            date = self._today_in(self.time_zone)
        except RefusedError:  # the club has come from a computer that knows more zones
            date = self._today_in("")
        # More than a change of zone ahead, the clock was wrong then, and the club must not stand
        # still until that date: it only passes over a day that has been.
        is_near = days_after(date, _MOST_DAYS_BETWEEN_ZONES) >= self.earliest_date
        return max(date, self.earliest_date) if is_near or self._days.on(date).deal else date

    def keep_the_date(self) -> None:
        """Before a day is shown, since that gives away the deal of the day before."""
        if (today := self.today()) != self.earliest_date:
            self.earliest_date = today
            self._on_change()

    def open_dates(self) -> tuple[str, str]:
        """Today and yesterday, whose attempts may still be ended or struck out."""
        return (today := self.today()), days_after(today, -1)

    def move_to(self, time_zone: str) -> None:
        """Raises `RefusedError` if there is no such zone."""
        self._today_in(time_zone)
        self.earliest_date, self.time_zone = self.today(), time_zone
        self._on_change()
