"""Putting a player in a class and an evening in a season: one that there is, or a new one."""

from collections.abc import Callable, Iterable
from functools import partial

from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.toolkit.dialogs import Option, OptionList, Prompt
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words.language import tr
from eightoff.shared.club.ledger import LONGEST_SEASON
from eightoff.shared.protocol.club_messages import CountEvening, EveningView
from eightoff.shared.text import name_key
from eightoff.shared.tournament.values import LONGEST_CLASS

Picked = Callable[[str], object]


def pick_class(shell: Shell, known: Iterable[str], current: str, picked: Picked) -> None:
    new = Prompt(shell, tr("A new class, such as Beginners"), "", LONGEST_CLASS, picked)
    options = _choices(sorted({*known} - {""}, key=name_key), tr("No class"), current, picked)
    OptionList(
        shell, tr("Class"), [*options, Option("new", tr("New class"), "plus", new.open)]
    ).open()


def season_option(evening: EveningView, pick: Callable[[], object]) -> Option:
    text = tr("Count towards a season")
    if evening.season:
        text = tr("Season: {name}", name=evening.season)
    return Option("season", text, "calendar", pick)


def pick_season(
    shell: Shell, club: OrganiserConnection, evening: EveningView, also: Iterable[Option] = ()
) -> None:
    def count(season: str) -> None:
        club.ask(CountEvening(evening.number, season))

    new = Prompt(shell, tr("The new season's name"), evening.date[:4], LONGEST_SEASON, count)
    if not (seasons := [season.name for season in club.view.seasons]):
        new.open()
        return
    options = _choices(seasons, tr("No season"), evening.season, count)
    options.append(Option("new", tr("New season"), "plus", new.open))
    OptionList(shell, tr("Count towards a season"), [*options, *also]).open()


def _choices(names: Iterable[str], none: str, current: str, picked: Picked) -> list[Option]:
    return [
        Option(
            f"pick {name}",
            name or none,
            "check" if name == current else "next",
            partial(picked, name),
        )
        for name in (*names, "")
    ]
