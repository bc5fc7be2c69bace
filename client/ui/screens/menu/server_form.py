"""The choice between this computer and a server, for a new room or a new club."""

import sys
from collections.abc import Iterator

from eightoff.client.network.club_links import club_link_in
from eightoff.client.network.dialling import likely_meanings
from eightoff.client.network.invites import Invite, invite_at
from eightoff.client.table.geometry import Box
from eightoff.client.ui.art.theme import SMALL
from eightoff.client.ui.screens.menu.connect_form import ConnectContext, ConnectForm
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.forms import Form
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Paragraph, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.messages import LONGEST_HOSTING_KEY
from eightoff.shared.protocol.refusals import code_of

LABEL_WIDTH = 120


class ServerForm(ConnectForm):
    """Offers the server that was last used, and asks for a hosting key if that needs one."""

    def __init__(self, shell: Shell, context: ConnectContext, name: str | None) -> None:
        super().__init__(shell, context, name)
        self.elsewhere = self.profile.preferences.hosts_on_server
        self.expanded = self.elsewhere
        self.address = TextLine(self.profile.preferences.server, limit=300)
        self.hosting_key = TextLine(limit=LONGEST_HOSTING_KEY)
        self._asks_for_key = False

    def update(self) -> None:
        was_busy = self.busy
        super().update()
        if was_busy and code_of(self.problem) in ("hosting_key_needed", "wrong_hosting_key"):
            self._asks_for_key, self.focus.id = True, "key"
            self.hosting_key.select_all()

    def where(self, form: Form, label: str) -> Iterator[Widget]:
        places = {False: tr("This computer"), True: tr("A server")}
        yield from form.choice("where", label, places, *self.bound("elsewhere"))
        if self.elsewhere:
            yield from form.field(
                "address", tr("Address"), self.address, "cards.example", self.submit
            )
            if self._asks_for_key:
                hint = tr("From the server's owner")
                yield from form.field("key", tr("Hosting key"), self.hosting_key, hint, self.submit)

    def servers_meant(self) -> list[Invite]:
        typed = self.address.text.strip()
        if not typed:
            self.focus.id = "address"
            raise InputError("Type the server's address, or paste any link to it.")
        if typed == self.profile.preferences.server:  # which may end in a path, and not a code
            return [invite_at(typed, "")]
        if link := club_link_in(typed):
            return [link.server]
        return [invite._replace(code="") for invite in likely_meanings(typed)]

    def key_for(self, server: Invite) -> str:
        known = self.profile.preferences.hosting_keys
        return self.hosting_key.text.strip() or known.get(server.server_url, "")

    def remember(self, server: Invite, key: str) -> None:
        url, keys = server.server_url, self.profile.preferences.hosting_keys
        keys = keys | {url: key} if key else keys
        self.profile.prefer(server=url, hosts_on_server=True, hosting_keys=keys)


def about_the_firewall(box: Box) -> Paragraph:
    """Said in the form, since the system asks as soon as the server starts."""
    text = tr("If your computer asks whether Eight Off may use the network, choose Allow.")
    if sys.platform == "win32":
        text = tr(
            "Windows may ask whether Eight Off can use the network. Choose Allow, on both private "
            "and public networks, or others cannot join."
        )
    return Paragraph(box.inset(0, 4), text, SMALL, "accent")
