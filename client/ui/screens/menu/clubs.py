"""The ways into a club: from the menu, by its link, and by starting it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from eightoff.client.network import hosting
from eightoff.client.network.club_links import club_link_in, key_in
from eightoff.client.network.invites import Invite
from eightoff.client.play.home_session import ClubStarter
from eightoff.client.storage.clubs import KnownClub
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP
from eightoff.client.ui.screens.menu.connect_form import ConnectContext
from eightoff.client.ui.screens.menu.server_form import LABEL_WIDTH, ServerForm, about_the_firewall
from eightoff.client.ui.screens.navigation import Navigation
from eightoff.client.ui.system import clipboard
from eightoff.client.ui.toolkit.dialogs import Dialog, Option, OptionList
from eightoff.client.ui.toolkit.editing import TextLine
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import Form, remark
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.widgets import Button, Widget
from eightoff.client.ui.words.language import tr
from eightoff.client.ui.words.race_text import club_name, dotted
from eightoff.shared.errors import InputError
from eightoff.shared.protocol.home_messages import LONGEST_CLUB_NAME, StartClub
from eightoff.shared.text import clean

_IN_THE_MENU = 2


def club_entries(shell: Shell, go: Navigation, clubs: Sequence[KnownClub]) -> list[Option]:
    """For the menu: the latest clubs, and one entry for all the rest."""

    def entry(club: KnownClub, name: str) -> Option:
        text = club_name(club.name)
        if sum(other.name == club.name for other in clubs) > 1:  # one that has moved, perhaps
            text = dotted(text, club.server.partition("://")[2] or tr("This computer"))
        return name, text, "star", partial(go.club, club)

    known = [entry(club, f"club {at + 1}" if at else "club") for at, club in enumerate(clubs)]
    rest: list[Option] = [
        *known[_IN_THE_MENU:],
        ("club link", tr("Join a club by its link"), "join", partial(go.open, "club link")),
        ("new club", tr("Start a club"), "plus", partial(go.open, "new club")),
        ("restore", tr("Restore a backup"), "undo", partial(go.open, "restore")),
    ]
    text = tr("Other clubs") if clubs else tr("Join or start a club")
    return [
        *known[:_IN_THE_MENU],
        ("clubs", text, "plus", OptionList(shell, tr("Clubs"), rest).open),
    ]


class JoinClub(Dialog):
    """Takes any of a club's links."""

    first_focus = "link"

    def __init__(self, shell: Shell, go: Navigation) -> None:
        super().__init__(shell)
        self._go, self._link = go, TextLine(limit=500)
        self._problem: InputError | None = None

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Join a club by its link"), 540, 190)
        parts, buttons = Cutter(rows.top(CONTROL), GAP), rows.bottom(CONTROL)
        paste = parts.right(96)
        yield Field(parts.rest, "link", self._link, tr("The club's link"), self._join)
        yield Button(paste, "paste", tr("Paste"), self._paste)
        advice = tr("Ask any member for the link. The club is then in your menu.")
        yield remark(rows.rest, advice, self._problem, BODY)
        yield from self.cancel_or(buttons, "go", tr("Join"), self._join)

    def _paste(self) -> None:
        self._link.set(clipboard.paste().strip())

    def _join(self) -> None:
        if link := club_link_in(self._link.text):
            self._go.club(KnownClub.by(link))
        else:
            self._problem = InputError(
                "That is not a club's link. It should look like https://cards.example/club/…"
            )


class StartClubForm(ServerForm):
    """Starts a club, and opens it as its organiser."""

    first_focus = "name"

    def __init__(self, shell: Shell, context: ConnectContext) -> None:
        super().__init__(shell, context, "")
        self.name = TextLine(limit=LONGEST_CLUB_NAME)

    def build(self, area: Box) -> Iterator[Widget]:
        rows = yield from self.frame(area, tr("Start a club"), 540, 350)
        form = Form(rows, LABEL_WIDTH)
        yield from form.field("name", tr("Name"), self.name, tr("The Holm family"), self.submit)
        yield from self.where(form, tr("Keep it on"))
        advice = tr("You get one link for the members. It has a new race every day.")
        if not self.elsewhere:
            advice = tr(
                "You get one link for the members. On this computer, it works only while Eight "
                "Off is open. On a server, it always does."
            )
        yield from self.footer(rows, advice, tr("Start the club"))
        if not self.elsewhere:
            yield about_the_firewall(rows.rest)

    def connect(self) -> None:
        if not clean(self.name.text):
            self.focus.id = "name"
            raise InputError("Give the club a name first.")
        if self.elsewhere:
            self.try_in_turn(self.servers_meant(), self._start_on)
        else:
            self.with_own_server(lambda own: self._start_on(own.nearby, here=True))

    def _start_on(self, server: Invite, *, here: bool = False) -> None:
        def started() -> None:
            assert starter.started is not None  # or the form would have been told why not
            link, url = starter.started.organiser_link, ""
            if not here:
                self.remember(server, key)
                root = link.rpartition("/club/")[0]  # of one server among several
                url = server.server_url.removesuffix(root) + root
            club = KnownClub(url, key_in(starter.started.link), key_in(link), name=name, daily=True)
            self.context.open_club(self.profile.clubs.keep(club))

        name, key = clean(self.name.text), "" if here else self.key_for(server)
        starter = ClubStarter(
            StartClub(name, _time_zone(), key, hosting.owner_key() if here else "")
        )
        self.enquire(server, starter, started)


def _time_zone() -> str:
    """None, which is the server's own, if the system cannot say."""
    import tzlocal  # late, since most starts make no club

    with suppress(LookupError, OSError, ValueError):
        return tzlocal.get_localzone_name() or ""
    return ""
