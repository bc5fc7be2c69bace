"""The one way in, for a link to a room, a tournament or a club, a code, or a challenge."""

from collections.abc import Iterator
from functools import partial
from typing import Unpack

from eightoff.client.network.club_links import LONGEST_MESSAGE, club_link_in
from eightoff.client.network.dialling import likely_meanings
from eightoff.client.network.finder import Finder
from eightoff.client.network.invites import Invite, invite_at
from eightoff.client.play.session import HelloOptions
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import CONTROL, GAP
from eightoff.client.ui.screens.menu.check_in import PickName
from eightoff.client.ui.screens.menu.connect_form import ConnectContext, ConnectForm
from eightoff.client.ui.screens.menu.server_form import LABEL_WIDTH
from eightoff.client.ui.screens.tournament.identity import ask_if_same
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, caption
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Panel, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import InputError
from eightoff.shared.formats.challenges import has_challenge
from eightoff.shared.protocol.codes import could_be_a_code, normalise_code
from eightoff.shared.protocol.messages import CheckInList
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key

_ROOM_ROW = 44


class JoinForm(ConnectForm):
    """Takes whatever the player was sent, and lists the rooms nearby."""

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
        self.invite = TextLine(invite, limit=LONGEST_MESSAGE)
        self.organisers_key = TextLine(key, limit=40)
        self.watcher, self.expanded = watcher, bool(watcher or key)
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
        rows = yield from self.frame(area, tr("Join"), 560, 510 if self.expanded else 458)
        form = Form(rows, LABEL_WIDTH)
        label, box = form.row(tr("Link"))
        parts, hint = Cutter(box, GAP), tr("The link that you were sent")
        if self.profile.preferences.server:
            hint = tr("A link, or a room's code")
        paste = parts.right(110)
        yield label
        yield Field(parts.rest, "invite", self.invite, hint, self.submit, take_paste=self._take)
        yield Button(paste, "paste", tr("Paste"), self._paste)
        yield from form.field("name", tr("Your name"), self.name, submit=self.submit)
        rows.top(2)
        yield caption(rows.top(22, 4), tr("On this network"))
        yield from self._nearby(rows.top(3 * _ROOM_ROW + 8))
        if self.expanded:
            roles = {False: tr("To race"), True: tr("To watch")}
            yield from form.choice("role", tr("I come"), roles, *self.bound("watcher"))
            hint = tr("Only for a tournament's organiser")
            yield from form.field("key", tr("Key"), self.organisers_key, hint, self.submit)
        else:
            yield self.more_button(Cutter(rows.top(CONTROL)).right(220), "role")
        advice = tr(
            "Paste a link to a race, a tournament or a club, or a friend's challenge. If your "
            "computer asks about the network, choose Allow."
        )
        yield from self.footer(rows, advice, tr("Join"))

    def _paste(self) -> None:
        if not self._take(text := clipboard.paste()):
            self.invite.set(text.strip())

    def _take(self, text: str) -> bool:
        """A challenge opens at once, since it is too long for the field."""
        if taken := has_challenge(text):
            self.back()
            self.context.open_challenge(text)
        return taken

    def _nearby(self, box: Box) -> Iterator[Widget]:
        found, rows = self._finder.rooms, Cutter(box.inset(4))
        yield Panel(box, "well", 9)
        if not found:
            yield Label(box, tr("Looking for races…"), tone="muted", align="centre")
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
            raise InputError("Type or paste the link that you were sent.")
        if self._take(self.invite.text):
            return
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
            self.shell.close(self)
            (picker := PickName(self.shell, self.context, self._invite, check_in_list)).open()
            if (not self.name_is_untouched or not check_in_list.names) and clean(self.name.text):
                picker.name.set(self.name.text)
                picker.submit()
            return
        try:
            self._say_hello(device=self.profile.device_for(check_in_list.club))
        except InputError as error:
            self.problem, self.busy = error, False

    def _say_hello(self, **hello: Unpack[HelloOptions]) -> None:
        hello["is_not"] = tuple(self._is_not)
        self.visit(self._invite, [self._invite], **hello)
