"""The ways into a room: hosting one, and going back to one."""

from collections.abc import Iterator
from functools import partial

from eightoff.client.bots.pacing import DEFAULT_LEVEL
from eightoff.client.network.hosting import LocalServer
from eightoff.client.network.invites import Invite, invite_at
from eightoff.client.storage.clubs import OWN_CLUB, KnownClub
from eightoff.client.storage.tickets import Ticket
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL
from eightoff.client.ui.screens.menu.connect_form import ConnectContext, ConnectForm
from eightoff.client.ui.screens.menu.server_form import LABEL_WIDTH, ServerForm, about_the_firewall
from eightoff.client.ui.screens.room.organiser_connection import organisers_key
from eightoff.client.ui.toolkit.dialogs import Option, OptionList
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import club_name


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
        self.expanded = self.elsewhere
        self.tournament, self._club = tournament, club
        self._bots, self._public_url = bots, public_url

    def build(self, area: Box) -> Iterator[Widget]:
        heading = tr("Run a tournament") if self.tournament else tr("Host a race")
        rows = yield from self.frame(
            area, heading, 540, 350 if self.expanded or self._club else 298
        )
        form, club = Form(rows, LABEL_WIDTH), self._club
        yield from form.field("name", tr("Your name"), self.name, submit=self.submit)
        if club:
            label, box = form.row(tr("Club"))
            yield from (label, Button(box, "for club", club_name(club.name), self._choose, "star"))
        elif self.expanded:
            yield from self.where(form, tr("Host on"))
        advice = tr("You get a link to pass on. Friends open it on any phone or computer.")
        if here := not (club.server if club else self.elsewhere):
            if self.expanded:
                kinds = {False: tr("Anyone on this Wi-Fi"), True: tr("Only with the link")}
                yield from form.choice("private", tr("Who can join"), kinds, *self.bound("private"))
            else:
                more = Cutter(rows.top(CONTROL)).right(220)
                yield self.more_button(more, "private" if club else "where")
            advice = tr(
                "You get a link for friends on your Wi-Fi, on any phone or computer. Afterwards "
                "you can invite friends elsewhere too."
            )
        yield from self.footer(rows, advice, tr("Get the link"))
        if here:
            yield about_the_firewall(rows.rest)

    def _choose(self) -> None:
        options = [
            Option(
                f"club {one.number}",
                club_name(one.name),
                "star",
                partial(setattr, self, "_club", one),
            )
            for one in self.profile.clubs.all
            if one.is_organised
        ]
        options.append(
            Option("none", tr("Somewhere else"), "next", partial(setattr, self, "_club", None))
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

    def open(self) -> None:
        super().open()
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
