"""The menus in which an organiser corrects an entrant or a result, or undoes that."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from eightoff.client.ui.screens.links import laptop_warning
from eightoff.client.ui.screens.room.visit import Visit
from eightoff.client.ui.screens.tournament.grouping import pick_class
from eightoff.client.ui.screens.tournament.identity import OwnLinkPage
from eightoff.client.ui.screens.tournament.picking import NewName, PickPerson, pick_name
from eightoff.client.ui.toolkit.dialogs import Confirm, Option, OptionList, Prompt, TwoWayQuestion
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.words import tournament_text as words
from eightoff.client.ui.words.language import ordinal, say, tr
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import MemberView
from eightoff.shared.text import LONGEST_NAME, clean, name_key
from eightoff.shared.tournament.naming import correction_text, names_in
from eightoff.shared.tournament.values import (
    Correction,
    CorrectionKind,
    Result,
    Round,
    StandingsRow,
    Tournament,
)


class Corrections:
    """The organiser's menus for an entrant or a result. Each ends in a request to the server."""

    def __init__(self, shell: Shell, visit: Visit) -> None:
        self._shell, self._visit, self._session = shell, visit, visit.session

    @property
    def _tournament(self) -> Tournament:
        assert self._session.tournament is not None
        return self._session.tournament

    def make(self, kind: CorrectionKind, **facts: Any) -> None:
        self._visit.ask(messages.Correct(Correction(kind, **facts)))

    def of_entrant(self, row: StandingsRow) -> None:
        make, player = partial(self.make, player=row.player), row.player
        renaming = Prompt(
            self._shell, tr("Rename"), row.name, LONGEST_NAME, partial(self._rename, row)
        )
        options = [Option("rename", tr("Rename"), "keys", renaming.open)]
        seat = next((seat for seat in self._session.seats if seat.player == player), None)
        if seat and seat.new_device and self._tournament.next:
            say_yes = partial(self._visit.ask, messages.Enter((row.name,)))
            options.append(Option("trust", tr("The new device is theirs"), "check", say_yes))
        if seat and not seat.expected and player != self._session.player:
            text = tr("Move to another phone or computer")
            options.append(Option("move", text, "join", partial(self._free_seat, row)))
        options += self._of_club(row)
        if self._tournament.status == "check_in":
            remove = partial(self._visit.ask, messages.Remove(player))
            options.append(Option("remove", tr("Take off the list"), "close", remove))
        elif row.state != "disqualified":
            if row.state != "withdrawn":
                options.append(
                    Option("withdraw", tr("Withdraw"), "flag", partial(self._withdraw, row))
                )
            text, action = tr("Disqualify"), partial(make, "disqualify")
            warning = tr("All of their results are struck out. You can undo this under More.")
            asking = Confirm(self._shell, row.name, warning, text, action, destructive=True)
            options.append(Option("disqualify", text, "warning", asking.open))
        options += self._undoing(lambda one: player in (one.player, one.into) and one.kind != "add")
        OptionList(self._shell, row.name, options).open()

    def _withdraw(self, row: StandingsRow) -> None:
        withdraw, tournament = partial(self.make, "withdraw", player=row.player), self._tournament
        if (
            tournament.status == "running"
            and tournament.next
            and row.player in tournament.next.players
        ):
            text = tr(
                "They get no place in the race that is on. To let it count, wait until it is over."
            )
            Confirm(self._shell, row.name, text, tr("Withdraw"), withdraw, destructive=True).open()
        else:
            withdraw()

    def _of_club(self, row: StandingsRow) -> list[Option]:
        def mark(class_name: str = row.class_name, guest: bool = row.guest) -> None:
            self._visit.ask(messages.SetEntrant(row.player, class_name, guest))

        members = self._visit.club.session.members.values() if self._visit.club else ()
        known = [one.class_name for one in self._tournament.standings]
        known += (member.class_name for member in members)
        choose = partial(pick_class, self._shell, known, row.class_name, mark)
        options = [
            Option("merge", tr("Merge with another entry"), "people", partial(self._merge, row)),
            Option("class", tr("Class"), "crown", choose),
        ]
        if self._visit.evening:
            text = tr("Count as a member") if row.guest else tr("Count as a guest")
            options.append(Option("guest", text, "ghost", partial(mark, guest=not row.guest)))
        if self._visit.evening and not row.guest:
            options.insert(
                0,
                Option(
                    "other",
                    tr("Someone else played under this name"),
                    "next",
                    partial(self._move, row),
                ),
            )
        if (club := self._visit.club) and (member := self._member_of(row)):
            url, hosted = self._visit.server_url, self._visit.ticket.hosted
            on_a_laptop = hosted or self._visit.session.server_is_personal
            warning = laptop_warning(url, here=hosted) if on_a_laptop else ""
            page = OwnLinkPage(self._shell, club, member, url, warning)
            options.append(Option("own link", tr("Own link and devices"), "lock", page.open))
        return options

    def _member_of(self, row: StandingsRow) -> MemberView | None:
        club, evening = self._visit.club, self._visit.evening
        if not (club and evening):
            return None
        member = club.session.members.get(dict(evening.members).get(row.player, 0))
        return member if member and not member.removed else None

    def _rename(self, row: StandingsRow, name: str) -> None:
        """Only the organiser knows whether a name was misspelt, or someone else played under it."""
        name, evening = clean(name), self._visit.evening
        another = messages.Correct(Correction("rename", row.player, name=name))
        taken = {name_key(one) for one in (*self._visit.member_names, row.name, "")}
        if not (evening and row.player in evening.known) or name_key(name) in taken:
            self._visit.ask(another)
            return
        text = tr(
            "If {new} is the same person, {old} is renamed in all of the club's tournaments. If it "
            "is another, only the results of this one go to {new}.",
            old=row.name,
            new=name,
        )
        same = replace(another, same_person=True)
        TwoWayQuestion(
            self._shell,
            tr("The same person, or another?"),
            text,
            Option("another", tr("Another person"), "people", partial(self._visit.ask, another)),
            Option("same", tr("The same person"), "check", partial(self._visit.ask, same)),
        ).open()

    def _move(self, row: StandingsRow) -> None:
        entrants = {name: player for player, name in self._tournament.names.items()}
        names = sorted({*entrants, *self._visit.member_names} - {row.name})

        def move(name: str) -> None:
            if name not in entrants:
                self.make("rename", player=row.player, name=name)
                return
            text = tr(
                "{other} is entered too. The two entries swap names, so each gets the results that "
                "stand under the other's.",
                other=name,
            )
            swap = partial(self.make, "rename", player=row.player, into=entrants[name])
            Confirm(self._shell, heading, text, tr("Swap"), swap).open()

        heading = tr("Who played as {name}?", name=row.name)
        advice = tr("The results of this tournament go to the one whom you choose, or type.")
        pick_name(self._shell, heading, advice, names, NewName(move))

    def _merge(self, row: StandingsRow) -> None:
        others = {p: name for p, name in self._tournament.names.items() if p != row.player}
        advice = tr("The two become one entry, under the name that you choose here.")

        def merge(into: int) -> None:
            self.make("withdraw", player=row.player, into=into)

        PickPerson(self._shell, tr("Who is {name}?", name=row.name), advice, others, merge).open()

    def _free_seat(self, row: StandingsRow) -> None:
        if self._visit.ask(messages.FreeSeat(row.player)):
            self._shell.toast(tr("{name} can now check in on any device.", name=row.name))

    def void(self, one: Round) -> None:
        heading = words.round_title(self._tournament, one)
        text = tr("Its results will not count, and it is run again. You can undo this under More.")
        void = partial(self.make, "void", race=one.race)
        Confirm(self._shell, heading, text, tr("Redo the round"), void, destructive=True).open()

    def of_result(self, one: Round, heat: Sequence[Result], result: Result) -> None:
        places = sum(1 for other in heat if other.place or other is result)
        own = ("place", one.race, result.player)
        options = self._undoing(lambda made: (made.kind, made.race, made.player) == own)
        for place in (*range(1, places + 1), 0):
            text = ordinal(place) if place else tr("No-show")
            icon = "check" if place == (result.place or 0) else "next"
            correct = partial(self.make, "place", player=result.player, race=one.race, place=place)
            options.append(Option(f"place {place}", text, icon, correct))
        name = self._tournament.names.get(result.player, "")
        OptionList(self._shell, tr("The right place for {name}", name=name), options).open()

    def choose_one_to_undo(self) -> None:
        if options := self._undoing(lambda _: True):
            OptionList(self._shell, tr("Undo a correction"), options).open()

    def _undoing(self, wanted: Callable[[Correction], bool]) -> list[Option]:
        """The latest first."""
        names = names_in(self._tournament)
        return [
            Option(
                f"undo {index}",
                tr("Undo: {what}", what=say(correction_text(one, names))),
                "undo",
                partial(self._undo, index, one),
            )
            for index, one in reversed([*enumerate(self._tournament.corrections)])
            if wanted(one) and not one.undone
        ]

    def _undo(self, index: int, correction: Correction) -> None:
        undo = partial(self._visit.ask, messages.Uncorrect(index))
        if correction.kind == "add":
            text = tr(
                "{name} is taken out of the tournament, with all results, and the points change.",
                name=correction.name,
            )
            Confirm(
                self._shell, tr("Undo a correction"), text, tr("Remove"), undo, destructive=True
            ).open()
        else:
            undo()
