"""The ways into a room: hosting one, joining one, and going back to one."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from eightoff.client.bots.pacing import DEFAULT_LEVEL
from eightoff.client.network.club_links import club_link_in
from eightoff.client.network.dialling import likely_meanings
from eightoff.client.network.finder import Finder
from eightoff.client.network.hosting import LocalServer
from eightoff.client.network.invites import Invite, invite_at
from eightoff.client.storage.clubs import OWN_CLUB, KnownClub
from eightoff.client.storage.tickets import Ticket
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import GAP
from eightoff.client.ui.screens.menu.check_in import PickName
from eightoff.client.ui.screens.menu.connect_form import ConnectContext, ConnectForm
from eightoff.client.ui.screens.menu.server_form import LABEL_WIDTH, ServerForm, about_the_firewall
from eightoff.client.ui.screens.room.club_link import organisers_key
from eightoff.client.ui.screens.tournament.identity import ask_if_same
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import club_name
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.codes import could_be_a_code, normalise_code
from eightoff.shared.protocol.messages import CheckInList
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key

_ROOM_ROW = 44


class HostForm(ServerForm):
    """Makes a room: on this computer, on a server that is always there, or in a club."""

    first_focus = "name"

    def __init__(
        self,
        shell: Shell,
        context: ConnectContext,
        name: str | None = None,
        bots: int = 0,
        public_url: str = "",
        tournament: bool = False,
        club: KnownClub | None = None,
    ) -> None:
        super().__init__(shell, context, name)
        self.elsewhere, self.private = self.elsewhere and not tournament, False
        self.tournament, self._club = tournament, club
        self._bots, self._public_url = bots, public_url

    def build(self, area: Box) -> Iterator[Widget]:
        heading = tr("Run a tournament") if self.tournament else tr("Host a race")
        rows = yield from self.frame(area, heading, 540, 350)
        form, club = Form(rows, LABEL_WIDTH), self._club
        yield from form.field("name", tr("Your name"), self.name, submit=self.submit)
        if club:
            label, box = form.row(tr("Club"))
            yield from (label, Button(box, "for club", club_name(club.name), self._choose, "star"))
        else:
            yield from self.where(form, tr("Host on"))
        advice = tr("You get a link to pass on. Friends open it on any phone or computer.")
        if here := not (club.server if club else self.elsewhere):
            kinds = {False: tr("Listed on this network"), True: tr("Private")}
            yield from form.choice("private", tr("Room"), kinds, *self.bound("private"))
            advice = tr(
                "You get a link for friends on your Wi-Fi, on any phone or computer. In the lobby "
                "you can invite friends elsewhere too."
            )
        yield from self.footer(rows, advice, tr("Host"))
        if here:
            yield about_the_firewall(rows.rest)

    def _choose(self) -> None:
        options: list[Option] = [
            (
                f"club {one.number}",
                club_name(one.name),
                "star",
                partial(setattr, self, "_club", one),
            )
            for one in self.profile.clubs.all
            if one.is_organised
        ]
        options.append(
            ("none", tr("Somewhere else"), "next", partial(setattr, self, "_club", None))
        )
        OptionList(self.shell, tr("Club"), options).open()

    def connect(self) -> None:
        self.typed_name()  # before a server is started for nothing
        if (club := self._club) and club.server:
            server, key = invite_at(club.server, ""), club.organiser_key
            self.visit(server, [server], club=club.number, tournament=True, owner_key=key)
        elif self.elsewhere:
            self.try_in_turn(self.servers_meant(), self._open_room_on)
        else:
            self.with_own_server(self._open_room)

    def _open_room_on(self, server: Invite) -> None:
        key = self.key_for(server)
        visit = self.visit(server, [server], tournament=self.tournament, hosting_key=key)
        visit.when_seated = partial(self.remember, server, key)

    def _open_room(self, server: LocalServer) -> None:
        club = self._club or OWN_CLUB
        visit = self.visit(
            server.nearby,
            server.addresses,
            hosted=True,
            club=club.number,
            private=self.private,
            tournament=self.tournament,
            owner_key=organisers_key(club),
        )
        visit.add_bots(self._bots, DEFAULT_LEVEL)
        visit.public_url_wanted = self._public_url
        if not self.tournament:
            visit.when_seated = partial(self.profile.prefer, hosts_on_server=False)


def way_back(ticket: Ticket) -> str:
    if ticket.daily:
        return tr("Carry on with today's race")
    if ticket.tournament:
        return tr("Rejoin tournament {code}", code=ticket.server.code)
    return tr("Rejoin room {code}", code=ticket.server.code)


class Rejoin(ConnectForm):
    """Goes back to the seat that a ticket names."""

    first_focus = "go"

    def __init__(self, shell: Shell, context: ConnectContext, ticket: Ticket) -> None:
        super().__init__(shell, context, ticket.name)
        self._ticket = ticket
        self.submit()

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, way_back(self._ticket), 540, 130)
        yield from self.footer(rows, "", tr("Try again"))

    def connect(self) -> None:
        ticket = self._ticket
        if ticket.hosted:
            self.with_own_server(lambda own: self._resume(ticket.moved_to(own)))
        else:
            self._resume(ticket)

    def _resume(self, ticket: Ticket) -> None:
        self.pending = self.context.begin_visit(ticket, resume=True)


class JoinForm(ConnectForm):
    """Joins a room by its invite, or from the list of those nearby."""

    first_focus = "invite"

    def __init__(
        self,
        shell: Shell,
        context: ConnectContext,
        name: str | None = None,
        invite: str = "",
        key: str = "",
        watcher: bool = False,
    ) -> None:
        super().__init__(shell, context, name)
        self.invite = TextLine(invite)
        self.organisers_key = TextLine(key, limit=40)
        self.watcher = watcher
        self._finder = Finder()
        self._invite = Invite("", 0, "")  # the last that was tried
        self._scroll = Scroll()
        self._is_not: list[str] = []  # the names that the player has said no to

    def leave(self) -> None:
        super().leave()
        self._finder.close()

    def update(self) -> None:
        super().update()
        if isinstance(problem := self.problem, RefusedError) and problem.code == "name_like_listed":
            listed, self.problem = problem.texts["name"], None
            ask_if_same(self.shell, self.name.text, listed, partial(self._answered, listed))

    def _answered(self, listed: str, yes: bool) -> None:
        if yes:
            self.name.set(listed)
        else:
            self._is_not.append(listed)
        self.submit()

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Join a race"), 540, 510)
        form = Form(rows, LABEL_WIDTH)
        yield from form.field("name", tr("Your name"), self.name, submit=self.submit)
        label, box = form.row(tr("Invite"))
        parts = Cutter(box, GAP)
        paste, knows_a_server = parts.right(96), self.profile.preferences.server
        hint = (
            tr("The host's link, or the room's code") if knows_a_server else tr("The host's link")
        )
        yield label
        yield Field(parts.rest, "invite", self.invite, hint, self.submit)
        yield Button(
            paste, "paste", tr("Paste"), lambda: self.invite.set(clipboard.paste().strip())
        )
        roles = {False: tr("To race"), True: tr("To watch")}
        yield from form.choice("role", tr("I come"), roles, *self.bound("watcher"))
        rows.top(2)
        yield caption(rows.top(22, 4), tr("On this network"))
        yield from self._nearby(rows.top(3 * _ROOM_ROW + 8))
        hint = tr("Only for a tournament's organiser")
        yield from form.field("key", tr("Key"), self.organisers_key, hint, self.submit)
        advice = tr(
            "The host's lobby shows the link. If a firewall asks, choose Allow to see rooms nearby."
        )
        yield from self.footer(rows, advice, tr("Join"))

    def _nearby(self, box: Box) -> Iterator[Widget]:
        found, rows = self._finder.rooms, Cutter(box.inset(4))
        yield Panel(box, "well", 9)
        if not found:
            yield Label(box, tr("Looking for rooms…"), tone="muted", align="centre")
        window = yield from self._scroll.over(rows.rest, "rooms", len(found), _ROOM_ROW)
        for host_name, invite, title in (found[index] for index in window):
            row, join = rows.top(_ROOM_ROW).inset(0, 2), partial(self._pick, invite)
            row, text = row._replace(w=row.w - 10), title or tr("Room of {name}", name=host_name)
            yield Button(row, f"room {invite}", text, join, "people", shortcut=invite.code)

    def _pick(self, invite: Invite) -> None:
        self.invite.set(str(invite))
        self.submit()

    def connect(self) -> None:
        if not self.invite.text.strip():
            raise InputError("Type or paste the link that the host's lobby shows.")
        if link := club_link_in(self.invite.text):
            if clean(self.name.text) and not self.name_is_untouched:
                self.profile.prefer(name=clean(self.name.text))
            self.context.open_club(KnownClub.by(link))
            return
        invites = self._rooms_meant()
        if not invites[0].code:
            raise InputError("The room's code is missing. Paste the whole link.")
        self.try_in_turn(invites, self._join)

    def _rooms_meant(self) -> list[Invite]:
        """A code is enough for a room that is listed, or on the server that was last used."""
        typed, server = self.invite.text, self.profile.preferences.server
        code = normalise_code(typed)
        if listed := [room.invite for room in self._finder.rooms if room.invite.code == code]:
            return listed[:1]
        if server and could_be_a_code(typed.strip(" .")):
            return [invite_at(server, code)]
        return likely_meanings(typed)

    def _join(self, invite: Invite) -> None:
        key = self.organisers_key.text.strip()
        if self.take_own_seat(invite, self.name.text, key):
            return
        self._invite = invite
        if key or self.watcher:
            self._say_hello(key=key, watcher=self.watcher)
        else:
            self.look_up(invite, self.name.text)

    def list_arrived(self, check_in_list: CheckInList) -> None:
        alike = check_in_list.alike
        may_mean_another = alike and name_key(alike[0]) != name_key(self.name.text)
        if check_in_list.names or may_mean_another:
            self.leave()
            self.shell.dialogs.remove(self)
            (picker := PickName(self.shell, self.context, self._invite, check_in_list)).open()
            if (not self.name_is_untouched or not check_in_list.names) and clean(self.name.text):
                picker.name.set(self.name.text)
                picker.submit()
            return
        try:
            self._say_hello(device=self.profile.device_for(check_in_list.club))
        except InputError as error:
            self.problem, self.busy = error, False

    def _say_hello(self, **hello: Any) -> None:
        self.visit(self._invite, [self._invite], is_not=tuple(self._is_not), **hello)
