"""Words for a player's own results, and the days that they fell on."""

from datetime import date

from eightoff.client.play.daily import Calendar
from eightoff.client.play.results import GameResult, Par
from eightoff.client.ui.words.language import current_language, tr, trn
from eightoff.client.ui.words.race_text import dotted
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.text import format_time

_MONTHS = (
    Phrase("January"),
    Phrase("February"),
    Phrase("March"),
    Phrase("April"),
    Phrase("May"),
    Phrase("June"),
    Phrase("July"),
    Phrase("August"),
    Phrase("September"),
    Phrase("October"),
    Phrase("November"),
    Phrase("December"),
)


def month_name(day: date) -> str:
    return tr("{month} {year}", month=_MONTHS[day.month - 1], year=day.year)


def day_name(day: date) -> str:
    return tr("{day} {month} {year}", day=day.day, month=_MONTHS[day.month - 1], year=day.year)


def weekdays() -> list[str]:
    return tr("Mon Tue Wed Thu Fri Sat Sun").split()


def signed(figure: float) -> str:
    return current_language().decimal(f"{round(figure, 1):+g}") if figure else "0"


def percent(figure: float) -> str:
    return tr("{percent}%", percent=int(figure))


def days_in_a_row(streak: int) -> str:
    return trn("{count} day in a row", "{count} days in a row", streak)


def describe_par(par: Par | None) -> str:
    """Nothing until a win has been found."""
    if par is None or par.moves is None:
        return ""
    moves = trn("{count} move", "{count} moves", par.moves)
    if par.proved:
        return tr("Shortest win: {moves}", moves=moves)
    return tr("Computer's best: {moves}", moves=moves)


def against_par(result: GameResult) -> str:
    """Without saying what par is."""
    if result.perfect:
        return tr("A perfect game")
    if (over := result.over_par) is None:
        return ""
    if not over:
        return tr("No extra moves")
    return trn("{count} move more than needed", "{count} moves more than needed", over)


def how_it_ended(result: GameResult) -> str:
    time = format_time(result.time_ms)
    if not result.won:
        return tr("Not won")
    return (
        tr("Won with help in {time}", time=time)
        if result.helped
        else tr("Won in {time}", time=time)
    )


def day_for_a_chat(calendar: Calendar, when: date) -> list[str]:
    """It names no deal, no par and no move. A day without a win has nothing to tell."""
    day = calendar.day(when)
    if day.result is None:
        return []
    lines = [
        dotted(tr("Eight Off"), day_name(when)),
        dotted(how_it_ended(day.result), against_par(day.result)),
        dotted(
            tr("Played late") if day.late else "", tr("Played before") if day.result.again else ""
        ),
    ]
    if when == calendar.today and calendar.streak > 1:
        lines.append(days_in_a_row(calendar.streak))
    return [line for line in lines if line]
