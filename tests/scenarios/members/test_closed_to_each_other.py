"""Every request and every page of one club, tried with all that belongs to another."""

import re

import pytest
from msgspec import inspect

from eightoff.server.rooms.restoring import record_of
from eightoff.server.web.routes import ROUTES
from eightoff.shared.protocol import home_messages, messages
from eightoff.shared.protocol.club_messages import CountEvening
from eightoff.shared.protocol.wire import REQUESTS
from eightoff.shared.tournament.values import Plan
from tests.scenarios.members.family import Family
from tests.scenarios.world import Player, World

# Both clubs have an Ann and a Winter, and all their numbers are alike.
ONLY_OURS = "Zacharias"
# So that no request is turned away merely for being one of many.
LIMITS = "wrong_codes", "message_burst", "clubs_per_address", "rooms_per_address"


class BusyClub(Family):
    """It has a season, an evening on, a live race, an attempt that is over and one that is not."""

    def __init__(self, world, name):
        super().__init__(world, name=name)
        self.secretary, names = self.organiser(), ("Ann", name)
        self.devices = [self.device(f"{name} {one}").say(one) for one in names]
        self.devices[0].win(after=1)
        played = self._tournament(names)
        players = [world.join(one, played.code, device=f"{name} {one}") for one in names]
        world.start(played)
        for player in players:
            player.win()
        played.ask(messages.Direct("close"))
        self.seats = {
            "tournament": self._tournament(names),
            "live race": self.devices[0].race_live(),
            "attempt": self.devices[1].begin(),
        }
        self.own_keys = [device.you.own_link.split("/")[-1] for device in self.devices]
        self.secrets = [
            *(self.key, self.organiser_key, *self.own_keys),
            *(device.device for device in self.devices),
            *(seat.token for seat in self.seats.values()),
        ]
        world.wait(10)

    def _tournament(self, names):
        host = self.world.join("Olga", tournament=True, owner_key=self.organiser_key)
        host.ask(messages.SetPlan(Plan(names[1], rounds=1)))
        host.ask(messages.Enter(names))
        self.secretary.ask(CountEvening(self.secretary.evening_in(host.code).number, "Winter"))
        return host

    def state(self):
        """In memory and on disk, and how much its own people have been told."""
        hub, db = self.world.hub, self.world.store._db
        club = hub.clubs.opened_by(self.key).club
        rooms = [record_of(hub.rooms[seat.code]) for seat in self.seats.values()]
        rows = [
            db.execute(f"SELECT * FROM {table} WHERE club = ?", (club.number,)).fetchall()
            for table in ("club_keys", "evenings", "days", "daily_moves")
        ]
        told = [(one.status, len(one.frames)) for one in self.seats.values()]
        views = [self.secretary.club, *((one.status, one.home, one.you) for one in self.devices)]
        stored = hub.clubs.store.load(club.number)
        return club.record(), dict(club.evenings), stored, rooms, rows, told, views


class Stranger(Player):
    """Sends whatever it is given, from its first message on."""

    def opened(self, send):
        pass

    def receive(self, link, frame):
        self.frames.append(frame)

    def send(self, **fields):
        self.send_raw(wait=0.05, **fields)
        return self


class Server:
    def __init__(self):
        self.world = world = World(**dict.fromkeys(LIMITS, 10**6))
        self.theirs, self.ours = BusyClub(world, "Yrsa"), BusyClub(world, ONLY_OURS)
        self.before = self.ours.state()

    def connect(self, code="", **first):
        stranger = Stranger(self.world, "", code, 0.01, address="elsewhere")
        stranger.connect()
        return stranger.send(**first) if first else stranger

    def hello(self, code, token, **more):
        return self.connect(
            code, **{"type": "hello", "version": 1, "name": "Ann", "token": token} | more
        )

    def get(self, path):
        self.world.wait(0.1)
        page = self.world.get(path)
        assert page.status != 429
        return page

    def check(self, *frames, hidden=(ONLY_OURS,)):
        said = b" ".join(frames).lower()
        assert [one for one in hidden if one.lower().encode() in said] == []
        assert self.ours.state() == self.before


def filled(kind, text, number):
    """A value of this type, with every text and every number that it can have."""
    match kind:
        case inspect.StructType(fields=fields):
            return {field.encode_name: filled_field(field, text, number) for field in fields}
        case inspect.DataclassType():  # the rules
            return {}
        case inspect.UnionType(types=types):
            return filled(types[0], text, number)
        case inspect.LiteralType(values=values):
            return values[number % len(values)]
        case inspect.VarTupleType(item_type=item):
            return [filled(item, text, number)]
        case inspect.TupleType(item_types=items):
            return [filled(item, text, number) for item in items]
        case inspect.IntType(ge=least, le=most):
            return min(max(least or 0, number), most or number)
        case inspect.BoolType():
            return number % 2 == 1
        case inspect.StrType(min_length=least):
            return text.ljust(least or 0)
        case inspect.BytesType():
            return text.encode()
    raise AssertionError(f"no value for {kind}")


def filled_field(field, text, number):
    """Those that would make it a bad message whatever its keys are given what is right."""
    right = {"version": 1, "edition": 0, "format": "series", "time_zone": "", "name": "Ann"}
    right |= {"season": "Winter"}
    return right[field.name] if field.name in right else filled(field.type, text, number)


def requests(tag, secrets):
    kind = inspect.type_info(REQUESTS[tag])
    every = [{"type": tag} | filled(kind, text, n) for text in secrets for n in (1, 2)]
    return [one for at, one in enumerate(every) if one not in every[:at]]


def their_organiser(server):
    return server.connect(type="open_club", key=server.theirs.organiser_key)


def their_member(server):
    return server.connect(type="visit_club", key=server.theirs.own_keys[0], device="Yrsa Ann")


def their_seat(name):
    return lambda s: s.hello(s.theirs.seats[name].code, s.theirs.seats[name].token, resume=True)


WAYS_IN = {
    "a new connection": Server.connect,
    "our attempt's code": lambda server: server.connect(server.ours.seats["attempt"].code),
    "their organiser": their_organiser,
    "their member": their_member,
    **{f"their {name}": their_seat(name) for name in ("tournament", "live race", "attempt")},
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_no_request_with_another_clubs_keys_sees_or_changes_ours(way):
    server, is_first = Server(), way in ("a new connection", "our attempt's code")
    for tag in REQUESTS:
        for at in range(len(requests(tag, server.theirs.secrets))):
            stranger = WAYS_IN[way](server)
            if not (is_first or stranger.link.up):  # they have deleted their club, or the like
                stranger = WAYS_IN[way](server := Server())
                assert stranger.link.up
            stranger.send(**requests(tag, server.theirs.secrets)[at])
            server.check(*stranger.frames, hidden=(ONLY_OURS, *server.ours.secrets))
            assert not any("Expected" in one.message for one in stranger.heard(messages.Refused))
            stranger.link.cut()


@pytest.mark.parametrize("room", ["tournament", "live race"])
def test_in_our_open_rooms_their_keys_make_only_a_guest(room):
    server = Server()
    seat, club = server.ours.seats[room], server.ours.secretary.club
    for secret in server.theirs.secrets:
        keys = dict.fromkeys(("key", "owner_key", "device", "member_key"), secret)
        assert not server.hello(seat.code, secret.ljust(16), resume=True, **keys).heard(
            messages.Welcome
        )
        for name, value in keys.items():
            guest = server.hello(seat.code, secret.ljust(16), name=ONLY_OURS, **{name: value})
            assert seat.is_host
            guest.send(type="leave", wrong_name=True)
            assert server.ours.secretary.club.members == club.members


def test_at_our_home_their_devices_and_keys_are_known_as_nobody():
    server = Server()
    for secret in server.theirs.secrets:
        visit = {
            "type": "visit_club",
            "key": server.ours.key,
            "device": secret,
            "member_key": secret,
        }
        assert server.connect(**visit).heard(home_messages.OwnView) == [home_messages.OwnView()]
        as_ann = server.connect(**visit, member=1).send(type="play_daily", token=secret.ljust(16))
        assert [one.code for one in as_ann.heard(messages.Refused)] == ["played_today"]
        server.check(*as_ann.frames, hidden=server.ours.secrets[1:])


def test_a_members_keys_do_nothing_that_takes_the_organisers():
    server = Server()
    ours = server.ours
    keys = [one for one in ours.secrets if one != ours.organiser_key]
    for tag, kind in REQUESTS.items():
        if issubclass(kind, home_messages.HomeRequest):
            continue
        for request in requests(tag, keys):
            strangers = [server.connect(type="visit_club", key=ours.key, member=1).send(**request)]
            if kind is not home_messages.VisitClub:
                strangers.append(server.connect(**request))
            for stranger in strangers:
                server.check(*stranger.frames, hidden=[ours.organiser_key, ours.own_keys[1]])
                stranger.link.cut()


def paths(route, key, code):
    for number in "12":
        blanks = {"SECRET": key, "KEY": key, "*": key, "CODE": code, "NUMBER": number}
        yield re.sub(r"[A-Z]+|\*", lambda blank, blanks=blanks: blanks[blank[0]], route)


@pytest.fixture(scope="module")
def server():
    return Server()


@pytest.mark.parametrize("route", ROUTES)
def test_no_page_shows_our_club_for_anothers_keys(server, route):
    codes = [server.ours.seats["attempt"].code, *(s.code for s in server.theirs.seats.values())]
    for path in {p for key in server.theirs.secrets for c in codes for p in paths(route, key, c)}:
        page = server.get(path)
        server.check(
            page.body, str(page.headers).encode(), hidden=(ONLY_OURS, *server.ours.secrets)
        )


@pytest.mark.parametrize("route", ROUTES)
def test_a_key_opens_only_its_own_kind_of_page(server, route):
    ours = server.ours
    right = {"/club/organiser/": [ours.organiser_key], "/club/me/": ours.own_keys}
    right["/club/SECRET"] = [ours.key]
    opens = next((keys for start, keys in right.items() if route.startswith(start)), None)
    assert (opens is None) == ("KEY" not in route and "SECRET" not in route)
    for key in ours.secrets:
        for seat in ours.seats.values():
            page = server.get(next(paths(route, key, seat.code)))
            assert opens is None or (page.status == 200) == (key in opens)
            others = [one for one in (ours.organiser_key, *ours.own_keys) if one != key]
            server.check(page.body, hidden=others if opens else ours.secrets)
