"""The club's members: adding, correcting, merging and removing them."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache, partial

from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL
from eightoff.client.ui.parts.standings import named
from eightoff.client.ui.screens.club.connection import ClubConnection
from eightoff.client.ui.screens.room.organiser_connection import OrganiserConnection
from eightoff.client.ui.screens.tournament.entrants import AddNames
from eightoff.client.ui.screens.tournament.grouping import pick_class
from eightoff.client.ui.screens.tournament.identity import OwnLinkPage
from eightoff.client.ui.screens.tournament.latecomers import add_members
from eightoff.client.ui.screens.tournament.picking import PickPerson, matches
from eightoff.client.ui.toolkit.dialogs import (
    Confirm,
    Option,
    OptionList,
    Prompt,
)
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.file_chooser import save_as
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Grid, Scroll
from eightoff.client.ui.toolkit.widgets import Button, Hotspot, Icon, Label, Paragraph, Widget
from eightoff.client.ui.words.language import current_language, tr, trn
from eightoff.client.ui.words.progress_text import day_name
from eightoff.client.ui.words.race_text import dotted
from eightoff.shared.formats.club.members import members_csv
from eightoff.shared.i18n.language import Phrase
from eightoff.shared.protocol import club_messages as messages
from eightoff.shared.text import LONGEST_NAME, listed, name_key

_ROW, _NARROWEST = 37, 440


@lru_cache(maxsize=1)  # thousands take too long to sort for each frame
def _by_the_alphabet(members: tuple[messages.MemberView, ...]) -> list[messages.MemberView]:
    return sorted((one for one in members if not one.removed), key=lambda one: name_key(one.name))


def _also(member: messages.MemberView) -> list[str]:
    return [name for _, name in member.merged]


class Members:
    """The club's members, by the alphabet."""

    def __init__(
        self, shell: Shell, organiser: OrganiserConnection, connection: ClubConnection
    ) -> None:
        self._shell, self._organiser, self._connection = shell, organiser, connection
        self._search, self._scroll = TextLine(limit=LONGEST_NAME), Scroll()

    @property
    def _everyone(self) -> list[messages.MemberView]:
        return _by_the_alphabet(self._organiser.view.members)

    def build(self, box: Box) -> Iterator[Widget]:
        rows, everyone = Cutter(box), self._everyone
        bar = Cutter(rows.top(CONTROL, 6), GAP)
        yield Field(bar.left(260), "search", self._search, tr("Search"))
        save, add = bar.right(200), bar.right(220)
        yield Button(add, "add members", tr("Add members"), self._add, "plus")
        yield Button(
            save, "csv", tr("Save for Excel"), self._save, "folder", enabled=bool(everyone)
        )
        yield Label(bar.rest, trn("{count} member", "{count} members", len(everyone)), tone="muted")
        if not everyone:
            text = tr(
                "Add them from a list. Whoever races in a season becomes one, but not a guest."
            )
            yield Paragraph(rows.rest.inset(160, 0), text, BODY, "muted", "centre", middle=True)
            return
        found = [
            one for one in everyone if matches(self._search, one.name, one.class_name, *_also(one))
        ]
        grid = Grid(rows.rest, _ROW, _NARROWEST)
        for index, cell in (yield from self._scroll.across(grid, "members", len(found))):
            yield from self._member(cell, found[index])

    def _member(self, cell: Box, member: messages.MemberView) -> Iterator[Widget]:
        parts = Cutter(cell.inset(10, 0), GAP)
        yield Hotspot(cell, f"member {member.id}", partial(self._menu, member))
        yield Icon(parts.right(24), "menu")
        if member.rating and not member.away:
            rating = tr("Rating {rating}", rating=member.rating.value)
            if member.rating.provisional:
                rating = tr("Rating so far {rating}", rating=member.rating.value)
            yield Label(parts.right(150), rating, SMALL, "muted", "right")
        also = tr("Also {names}", names=listed(_also(member))) if member.merged else ""
        yield from named(parts.rest, member.name, "", dotted(member.class_name, also))

    def _add(self) -> None:
        def present() -> list[str]:
            return [one.name for one in self._organiser.view.members if not one.removed]

        advice = tr("A list can be text or from Excel. Members who are on it stay as they are.")
        AddNames(
            self._shell,
            tr("Add members"),
            advice,
            partial(add_members, self._organiser),
            present=present,
        ).open()

    def _save(self) -> None:
        name = tr("Members") + f" {date.today()}.csv"
        saved = Phrase("The members are in {path}")
        save_as(self._shell, tr("Save for Excel"), name, self._as_csv, saved)

    def _as_csv(self) -> bytes:
        rows = [
            (member.name, member.class_name, member.rating.value if member.rating else None)
            for member in self._everyone
        ]
        return members_csv(rows, current_language().code, str(date.today()))

    def _menu(self, member: messages.MemberView) -> None:
        def edit(name: str = member.name, class_name: str = member.class_name) -> None:
            self._organiser.ask(messages.EditMember(member.id, name, class_name))

        shell, known = self._shell, [other.class_name for other in self._everyone]
        choose = partial(
            pick_class, shell, known, member.class_name, lambda to: edit(class_name=to)
        )
        own_link = OwnLinkPage(
            shell, self._organiser, member, self._connection.url, self._connection.warning
        )
        options = [
            Option(
                "rename",
                tr("Rename"),
                "keys",
                Prompt(shell, tr("Rename"), member.name, LONGEST_NAME, edit).open,
            ),
            Option("class", tr("Class"), "crown", choose),
            Option("own link", tr("Own link and devices"), "lock", own_link.open),
            Option(
                "merge", tr("Merge with another member"), "people", partial(self._merge, member)
            ),
            *(self._unmerging(double, name) for double, name in member.merged),
            *(self._striking(member, day) for day in member.attempts),
            Option("remove", tr("Remove from the club"), "close", partial(self._remove, member)),
        ]
        OptionList(shell, member.name, options).open()

    def _unmerging(self, double: int, name: str) -> Option:
        undo = partial(self._organiser.ask, messages.UnmergeMember(double))
        return Option(
            f"unmerge {double}", tr("Undo the merge with {name}", name=name), "undo", undo
        )

    def _striking(self, member: messages.MemberView, day: str) -> Option:
        heading = tr("Strike out the attempt of {date}", date=day_name(date.fromisoformat(day)))
        text = tr(
            "Do this if someone else played as {name}. The result goes for good, and today's race "
            "can be played again. The club forgets {name}'s devices and own link.",
            name=member.name,
        )
        strike = partial(self._organiser.ask, messages.StrikeAttempt(member.id, day))
        ask = Confirm(self._shell, heading, text, tr("Strike it out"), strike, destructive=True)
        return Option(f"strike {day}", heading, "restart", ask.open)

    def _merge(self, member: messages.MemberView) -> None:
        others = {other.id: other.name for other in self._everyone if other.id != member.id}

        def ask_first(into: int) -> None:
            text = tr(
                "All that {double} has played becomes {name}'s. You can undo this beside {name}.",
                double=member.name,
                name=others[into],
            )
            merge = partial(self._organiser.ask, messages.MergeMembers(member.id, into))
            Confirm(self._shell, heading, text, tr("Merge"), merge, destructive=True).open()

        heading = tr("Who is {name}?", name=member.name)
        advice = tr("The two become one member, under the name that you choose here.")
        PickPerson(self._shell, heading, advice, others, ask_first).open()

    def _remove(self, member: messages.MemberView) -> None:
        text = tr(
            "The name goes from all of the club's tournaments and races, for good. The results "
            "stay, under N.N., so that nobody else's change. Earlier backups still have the name."
        )
        remove = partial(self._organiser.ask, messages.RemoveMember(member.id))
        heading = tr("Remove {name}", name=member.name)
        Confirm(self._shell, heading, text, tr("Remove"), remove, destructive=True).open()
