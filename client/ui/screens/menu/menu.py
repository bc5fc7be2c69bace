"""The first screen: what was in progress, then playing alone, and playing with others."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from math import cos, radians, sin
from pathlib import Path
from typing import NamedTuple

from eightoff.client.network.club_links import club_link_in
from eightoff.client.play.daily import Calendar
from eightoff.client.play.solitaire import SavedGame
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.storage.profile import LATEST, Profile
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, DISPLAY, GAP, PAD, Style
from eightoff.client.ui.parts.board import Picture
from eightoff.client.ui.screens.dealing.dealer import Dealer
from eightoff.client.ui.screens.dealing.deals import ChooseDeal
from eightoff.client.ui.screens.help.rules import RulesPage
from eightoff.client.ui.screens.help.settings import SettingsPage
from eightoff.client.ui.screens.menu.clubs import club_entries
from eightoff.client.ui.screens.menu.room_forms import way_back
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.screens.progress.calendar import mark_of
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Screen, Shell
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.progress_text import day_name, days_in_a_row
from eightoff.client.ui.words.race_text import deal_name, dotted
from eightoff.shared.engine.notation import parse_card
from eightoff.shared.formats.challenges import has_challenge
from eightoff.shared.text import format_time

_HAND = tuple(map(parse_card, ("AS", "8D", "JC", "KS", "QH")))


class _Section(NamedTuple):
    heading: str
    about: str
    rows: list[list[Option]]  # the main ones first
    notes: Mapping[str, str]  # under some of them


class Menu(Screen):
    """Leads to everything else."""

    first_focus = "play"

    def __init__(self, shell: Shell, go: Navigation, profile: Profile, dealer: Dealer) -> None:
        super().__init__(shell)
        self._go, self._profile, self._dealer = go, profile, dealer
        self._ticket = next(iter(profile.tickets.unclaimed()), None)
        profile.clubs.read()  # another window may have joined one
        self._saved: list[tuple[int, SavedGame]] = []
        self._read = self._newcomer = self._covered = False
        self._waiting = 0  # challenges
        self._calendar = Calendar((), profile.now())
        if self._ticket:
            self.focus.id = "rejoin"

    def update(self) -> None:
        now, history = self._profile.now(), self._profile.history
        if not self._read or self._calendar.today != now.date():
            self._calendar = history.lately(now)
        if self._read:
            history.read_ahead()
        covered = bool(self.shell.dialogs)
        if not self._read or (self._covered and not covered):  # one may just have been put off
            self._waiting = sum(one.state == "waiting" for one in self._profile.challenges.listed())
        self._covered = covered
        if not self._read:  # only now has the table that was left saved its game
            self._read, latest = True, self._profile.game_in_progress()
            self._newcomer = not (latest or history.latest(1) or self._profile.library.own_files())
            self._saved = self._profile.saved_games() if latest else []
            if self._saved and self.focus.id == self.first_focus:
                self.focus.id = "carry on"
            if len(self._saved) == 1:
                self._dealer = replace(self._dealer, replacing=latest)

    def build(self, area: Box) -> Iterator[Widget]:
        in_progress = self._in_progress()
        suggests_lessons = self._newcomer and not (
            in_progress or self._profile.preferences.lessons_offered
        )
        page = Cutter(area.centred(940, 640 if in_progress or suggests_lessons else 570), 14)
        header = Cutter(page.top(124))
        yield from _fan(header.right(330))
        yield Label(header.top(92), tr("Eight Off"), DISPLAY)
        yield Label(header.top(30), tr("Play alone, or race your friends."), Style(21), "muted")
        if suggests_lessons:
            yield from self._lessons(page.top(56))
        if in_progress:
            boxes = page.top(56).columns(len(in_progress), 16)
            for box, (name, text, icon, action) in zip(boxes, in_progress, strict=True):
                yield Button(box, name, text, action, icon, "primary")
        footer = page.bottom(40)
        for box, section in zip(page.rest.columns(2, 16), self._sections(), strict=True):
            yield from _section(box, section, leads=not (in_progress or suggests_lessons))
        for box, (name, text, icon, action) in zip(
            footer.columns(4, GAP), self._rest(), strict=True
        ):
            yield Button(box, name, text, action, icon, "quiet")

    def _lessons(self, box: Box) -> Iterator[Widget]:
        parts, text = Cutter(box, GAP), tr("New to Eight Off? Learn it in six short lessons")
        skip, learn = parts.right(160), self._go.lessons
        yield Button(parts.rest, "lessons", text, learn, "hint", "primary")
        yield Button(skip, "skip", tr("No, thanks"), self._skip_lessons)

    def _skip_lessons(self) -> None:
        self._profile.prefer(lessons_offered=True)
        self.shell.toast(tr("The lessons are under How to play, if you want them later."))

    def _today(self) -> tuple[str, str]:
        """An icon, and a few words."""
        calendar = self._calendar
        day = calendar.day(calendar.today)
        streak = days_in_a_row(calendar.streak) if calendar.streak else ""
        if day.result:
            return mark_of(day)[0], dotted(
                tr("Perfect") if day.result.perfect else tr("Won"), streak
            )
        begun = any(game.daily == calendar.today for _, game in self._saved)
        return "calendar", dotted(tr("Begun") if begun else tr("To play"), streak)

    def _in_progress(self) -> list[Option]:
        found: list[Option] = []
        if ticket := self._ticket:
            found.append(
                Option("rejoin", way_back(ticket), "join", partial(self._go.rejoin, ticket))
            )
        if count := len(self._saved):
            text = trn("Carry on with {count} game", "Carry on with one of {count} games", count)
            text = text if count > 1 else tr("Carry on: {game}", game=_name(self._saved[0][1]))
            found.append(Option("carry on", text, "play", self._carry_on))
        return found

    def _sections(self) -> list[_Section]:
        shell, go, profile = self.shell, self._go, self._profile
        icon, today = self._today()
        alone = [
            Option("play", tr("New game"), "play", self._new_game),
            Option("daily", tr("Deal of the day"), icon, go.calendar),
            Option("puzzles", tr("Puzzles"), "puzzle", go.puzzles),
            Option(
                "choose", tr("Choose a deal"), "deal", ChooseDeal(shell, profile, self._dealer).open
            ),
            Option("rivals", tr("Race the computer"), "bot", go.offline_race),
        ]
        together: list[list[Option]] = [
            [
                Option("host", tr("Host a race"), "people", go.host),
                Option("join", tr("Join"), "join", go.join),
            ],
            club_entries(shell, go, profile.clubs.all),
            [Option("friends", tr("Rivals and challenges"), "flag", go.rivals)],
            [Option("new club", tr("Start a club"), "plus", go.start_club)],
            [Option("tournament", tr("Run a tournament"), "crown", go.run_tournament)],
        ]
        waiting = trn("{count} waiting", "{count} waiting", self._waiting)
        return [
            _Section(
                heading=tr("On your own"),
                about=tr("At your own pace, with no internet needed."),
                rows=[[option] for option in alone],
                notes={"daily": today},
            ),
            _Section(
                heading=tr("With others"),
                about=tr("Races, clubs and tournaments. All join by a link."),
                rows=[row for row in together if row],
                notes={"friends": waiting} if self._waiting else {},
            ),
        ]

    def _rest(self) -> list[Option]:
        shell, go = self.shell, self._go
        settings = SettingsPage(shell, self._profile, move=go.move_computer)
        return [
            Option(
                "rules",
                tr("How to play"),
                "help",
                RulesPage(shell, lessons=go.lessons).open,
            ),
            Option("statistics", tr("Your games"), "chart", go.statistics),
            Option("settings", tr("Settings"), "settings", settings.open),
            Option("quit", tr("Quit"), "close", go.quit),
        ]

    def _carry_on(self) -> None:
        options: list[Option] = []
        for slot, game in self._profile.saved_games():
            text = dotted(_name(game), format_time(game.time_ms))
            icon = "people" if game.rivals else "deal"
            options.append(Option(f"game {slot}", text, icon, partial(self._resume, slot)))
        if len(options) > 1:
            OptionList(self.shell, tr("Carry on"), options).open()
        else:
            self._resume(LATEST)

    def _resume(self, slot: int) -> None:
        if saved := self._profile.game_in_progress(slot):
            self._go.play(saved)
        else:
            self._new_game()

    def _new_game(self) -> None:
        self._dealer.random(self._profile.preferences.rules, self._profile.preferences.grade)

    def key(self, key: Key) -> bool:
        if used := key == Key("v", ctrl=True):
            if link := club_link_in(pasted := clipboard.paste()):
                self._go.club(KnownClub.by(link))
            elif has_challenge(pasted):
                self._go.open_challenge(pasted)
            else:
                self._go.join(invite=pasted.strip())
        return used

    def dropped(self, path: Path) -> None:
        self._dealer.from_file(path, self._profile.preferences.rules)


def _name(game: SavedGame) -> str:
    if game.try_number:
        return tr("Challenge from {name}", name=game.rivals[0].name)
    return day_name(game.daily) if game.daily else deal_name(game.number)


def _section(box: Box, section: _Section, *, leads: bool) -> Iterator[Widget]:
    yield Panel(box)
    rows = Cutter(box.inset(PAD), 4)
    yield Label(rows.top(40, 0), section.heading, Style(28, "Bold"))
    yield Label(rows.top(BODY.line, 14), section.about, BODY, "muted")
    main, *others = section.rows
    for part, (name, text, icon, action) in zip(
        rows.top(56, 10).columns(len(main), GAP), main, strict=True
    ):
        yield Button(part, name, text, action, icon, "primary" if leads else "normal")
    for options in others:
        note = section.notes.get(options[0][0], "")
        parts = rows.top(56 if note else 46).columns(len(options), GAP)
        for part, (name, text, icon, action) in zip(parts, options, strict=True):
            yield Button(part, name, text, action, icon, "quiet", align="left", note=note)


def _fan(box: Box) -> Iterator[Widget]:
    pivot_x, pivot_y, reach = box.centre.x, box.centre.y + 320, 330
    for index, card in enumerate(_HAND):
        degrees = (index - 2) * 9
        x, y = pivot_x + reach * sin(radians(degrees)), pivot_y - reach * cos(radians(degrees))
        yield Picture(Box(x, y, 0, 0).centred(80, 112), card, -degrees)
