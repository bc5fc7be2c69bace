"""Checking in to a tournament, by picking one's name from those who are not here yet."""

import secrets
from collections.abc import Iterator
from functools import partial
from math import ceil, inf

from eightoff.client.network.invites import Invite
from eightoff.client.play.check_in import ExpectedNames, NameChoice
from eightoff.client.play.session import Session
from eightoff.client.storage.tickets import Ticket
from eightoff.client.table.geometry import Box, Cutter
from eightoff.client.ui.art.theme import BODY, CONTROL, GAP, SMALL, STRONG
from eightoff.client.ui.screens.menu.connect_form import ConnectContext, ConnectForm
from eightoff.client.ui.toolkit.field import Field
from eightoff.client.ui.toolkit.forms import remark
from eightoff.client.ui.toolkit.keys import Key
from eightoff.client.ui.toolkit.screen import Shell
from eightoff.client.ui.toolkit.scrolling import Scroll
from eightoff.client.ui.toolkit.widgets import Button, Label, Widget
from eightoff.client.ui.words.language import tr
from eightoff.shared.errors import EightOffError, InputError
from eightoff.shared.protocol.messages import CheckInList
from eightoff.shared.protocol.refusals import RefusedError, code_of
from eightoff.shared.text import clean

_LOOKUP_SECONDS, _TYPING_SECONDS = 4, 0.25
_WIDTH, _ROW, _ROWS, _MOST_COLUMNS = 840, 62, 6, 3
# To ask again after these would count as guessing at codes.
_NO_WAY_IN = ("no_such_room", "too_many_wrong_codes")


def why_freed(session: Session) -> str:
    """Nothing, unless the organiser has taken the player's seat in a tournament away."""
    code = code_of(session.ending)
    if not (session.tournament and session.seat and code in ("seat_freed", "seat_gone")):
        return ""
    return tr(
        "You are no longer checked in as {name}. The organiser has freed the seat, or merged two "
        "entries.",
        name=session.seat.name,
    )


class PickName(ConnectForm):
    """Its field searches the list, and takes the name of someone who is not on it."""

    first_focus = "name"

    def __init__(
        self,
        shell: Shell,
        context: ConnectContext,
        invite: Invite,
        check_in_list: CheckInList | None = None,
        *,
        borrowed: bool = False,
        note: str = "",
    ) -> None:
        """With no list, someone has just left a seat here, whose name is not suggested again."""
        super().__init__(shell, context, "")
        self._invite, self._borrowed, self._note = invite, borrowed, note
        self._owner = self.profile.preferences.name if check_in_list else ""
        self._expected = ExpectedNames(check_in_list or CheckInList())
        self._answered = check_in_list is not None
        self._next_lookup_at = shell.now + _LOOKUP_SECONDS if self._answered else shell.now
        self._scroll, self._searched, self._unanswered = Scroll(), "", False
        self._found: list[NameChoice] = []
        self._columns, self._tried = 1, ""
        self._asked_about, self._looked_up = "", ""  # the last query's text, and its answer's
        self._enter_waits = False  # for the members whom the text may mean
        self._search()

    def update(self) -> None:
        was_busy = self.busy
        super().update()
        if was_busy and not self.busy:
            self._refused()
        if self.name.text != self._searched:
            self._expected.drop_taken()
            self._scroll.first, self.problem, self._enter_waits = 0, None, False
            self._search()
            self._look_up_soon()
        if self.shell.now >= self._next_lookup_at and not (self.busy or self.is_looking_up):
            self._asked_about = self._to_look_up
            self.look_up(self._invite, self._owner, self._asked_about)

    @property
    def _to_look_up(self) -> str:
        """Only a club has members who are not on the list."""
        return clean(self.name.text) if self._expected.check_in_list.club else ""

    def _look_up_soon(self) -> None:
        if self._to_look_up not in ("", self._looked_up) and self._next_lookup_at < inf:
            self._next_lookup_at = self.shell.now + _TYPING_SECONDS

    def list_arrived(self, check_in_list: CheckInList) -> None:
        if self._unanswered:
            self.problem = None
        self._answered, self._unanswered = True, False
        self._next_lookup_at = self.shell.now + _LOOKUP_SECONDS
        self._looked_up = self._asked_about
        self._expected.see(check_in_list, self._looked_up or self._owner)
        self._search()
        self._look_up_soon()
        if self._enter_waits:
            self.submit()

    def lookup_failed(self, why: EightOffError) -> None:
        final = code_of(why) in _NO_WAY_IN
        self._next_lookup_at = inf if final else self.shell.now + _LOOKUP_SECONDS
        self.problem, self._unanswered, self._enter_waits = why, True, False

    def _refused(self) -> None:
        self._next_lookup_at, why = self.shell.now, self.problem
        if isinstance(why, RefusedError) and why.code == "name_like_listed":
            self.name.set(self._tried)
            self._expected.note_alike(self._tried, why.texts["name"])
            self.problem = self._unsure()
        self._search()

    def _search(self) -> None:
        """As many columns as leave every name whole."""
        self._searched, self._found = self.name.text, self._expected.found(self.name.text)
        width = self.shell.painter.text_width
        needs = (width(one.name, STRONG) + width(_mark(one), SMALL) + 48 for one in self._found)
        self._columns = min(max(int(_WIDTH / max(needs, default=_WIDTH)), 1), _MOST_COLUMNS)

    def _unsure(self) -> InputError:
        return InputError("Pick your name. If it is not here, join under the one that you typed.")

    def submit(self) -> None:
        typed = self._to_look_up
        self._enter_waits = typed not in ("", self._looked_up) and not self._expected.listed(typed)
        if self._enter_waits:
            self._search()
            self._next_lookup_at = self.shell.now
        elif name := self._expected.meant(self.name.text):
            self._join(name)
        elif clean(self.name.text):
            self._search()
            self.problem = self._unsure()
        else:
            self.problem = InputError("Pick your name, or type it.")

    def _pick(self, choice: NameChoice) -> None:
        """The names like it were there to be picked too."""
        self._join(choice.name, self._expected.alike(choice.name))

    def _join(self, name: str, is_not: tuple[str, ...] = ()) -> None:
        if self.busy or not self._answered:
            return
        self._search()
        self.busy, self.problem, self._tried = True, None, name
        if not self.take_own_seat(self._invite, name):
            token = secrets.token_urlsafe()
            device = self.profile.device_for(self._expected.check_in_list.club)
            ticket = Ticket(self._invite, name, token, [self._invite], borrowed=self._borrowed)
            self.pending = self.context.begin_visit(ticket, is_not=is_not, device=device)

    def leave(self) -> None:
        super().leave()
        if self.pending and (seat := self.pending.session.seat) and not self._borrowed:
            self.profile.prefer(name=seat.name)

    def build(self, area: Box) -> Iterator[Widget]:
        check_in_list = self._expected.check_in_list
        rows = yield from self.frame(area, check_in_list.title or tr("Check in"), _WIDTH, 540)
        advice = self._note or tr("Pick your name, or type it.")
        advice = tr("Connecting…") if self.busy or not self._answered else advice
        yield Field(rows.top(CONTROL), "name", self.name, tr("Your name"), self.submit)
        yield remark(rows.top(2 * BODY.line, 2), advice, self.problem, BODY)
        cancel, walk_in = Cutter(rows.bottom(CONTROL), GAP), self._walk_in_name()
        yield from self._names(rows.top(_ROWS * _ROW))
        yield Button(cancel.left(160), "cancel", tr("Cancel"), self.back)
        if walk_in:
            text = tr("Not on the list? Join as {name}", name=walk_in)
            join = partial(self._join, walk_in, self._expected.alike(walk_in))
            yield Button(cancel.rest, "go", text, join, kind="normal" if self._found else "primary")

    def _walk_in_name(self) -> str:
        name = clean(self.name.text) or ("" if self._expected.check_in_list.you else self._owner)
        return "" if self._expected.listed(name) else name

    def _names(self, box: Box) -> Iterator[Widget]:
        found, across, rows = self._found, self._columns, Cutter(box)
        if not found and self._answered:
            yield Label(box, tr("No name to pick."), tone="muted", align="centre")
        wider = box._replace(w=box.w + 14)
        for row in (yield from self._scroll.over(wider, "names", ceil(len(found) / across), _ROW)):
            places = rows.top(_ROW).inset(0, 4).columns(across, GAP)
            for place, choice in zip(places, found[row * across :], strict=False):
                free = self._expected.is_free(choice)
                first = choice.you or (choice.due and not self._expected.check_in_list.you)
                yield Button(
                    place,
                    f"pick {choice.name}",
                    choice.name,
                    partial(self._pick, choice),
                    kind="primary" if first else "normal",
                    enabled=free,
                    shortcut=_mark(choice) if free else tr("Checked in"),
                    align="left",
                )

    def key(self, key: Key) -> bool:
        """Up and down go through the whole list, and not just the part that shows."""
        names = [f"pick {choice.name}" for choice in self._found]
        if key.name == "down" and self.focus.id == "name":
            onward = range(len(names))
        elif key.name in ("up", "down") and self.focus.id in names:
            step = self._columns if key.name == "down" else -self._columns
            onward = range(names.index(self.focus.id) + step, len(names) if step > 0 else -1, step)
        else:
            return False
        at = next((at for at in onward if self._expected.is_free(self._found[at])), None)
        if at is None:
            self.focus.id = "name" if key.name == "up" else "cancel"
        else:
            self.focus.id = names[at]
            self._scroll.reveal(at // self._columns, _ROWS)
        return True


def _mark(choice: NameChoice) -> str:
    return tr("In the next heat") if choice.due else tr("Last time") if choice.you else ""
