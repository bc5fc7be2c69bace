"""What a seated player may ask of a room, and what comes of it."""

from msgspec.structs import replace

from eightoff.server.core.records import ActionRecord
from eightoff.server.core.seats import Seat
from eightoff.server.events.happenings import WrongName
from eightoff.server.rooms import race_setup, views
from eightoff.server.rooms.room import Room
from eightoff.shared.protocol import messages
from eightoff.shared.protocol.club_messages import ClubOrder, OpenClub
from eightoff.shared.protocol.home_messages import HomeRequest, StartClub, VisitClub
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean

_HOST_ONLY = (
    messages.Configure,
    messages.SetHandicap,
    messages.SetDelays,
    messages.SetMatch,
    messages.Start,
    messages.EndRace,
    messages.PreviewEnd,
    messages.Remove,
    messages.Order,
)
_BETWEEN_RACES = (
    messages.Configure,
    messages.SetHandicap,
    messages.SetDelays,
    messages.SetMatch,
    messages.SetWatcher,
    messages.Start,
)
_FIRST_MESSAGES = (messages.Hello, messages.CheckInQuery, OpenClub, VisitClub, StartClub)
_STORING_MORE = (messages.Say, messages.Enter, messages.Correct)
# A host who sees the boards being misused must be able to close them at once.
_AT_ANY_TIME = (messages.Configure(open_boards=False), messages.Configure(open_boards=True))


def handle(room: Room, seat: Seat, request: messages.Request, now: float) -> None:
    """Carry out any request but an action, or raise `RefusedError` having changed nothing."""
    state = room.state
    if state.keeps_waiting(seat) and not isinstance(request, messages.Leave):
        raise RefusedError("not_let_in")
    if isinstance(request, (*_FIRST_MESSAGES, ClubOrder, HomeRequest)):
        raise RefusedError("bad_message", problem="you have a seat already.")
    if isinstance(request, _HOST_ONLY) and seat.player != room.seats.host:
        raise RefusedError("not_host")
    if isinstance(request, _BETWEEN_RACES) and not (state.between_races or request in _AT_ANY_TIME):
        raise RefusedError("race_running")
    room.event.check(request)
    if isinstance(request, _STORING_MORE):
        room.quota.check_growth(state)
    match request:
        case messages.Watch(number, players):
            room.spectators.watch(seat, number, players)
            if players:
                _shown_cards(room, seat, number)
            return
        case messages.Fetch(number):
            room.archive.fetch(seat, number, state.title, now)
            _shown_cards(room, seat, number)
            return
        case messages.AskLesson(number):
            room.lessons.ask(seat, number)
            return
        case messages.AskWarmUp():
            room.warm_ups.ask(seat, now)
            return
        case messages.PreviewEnd(number):
            if not (state.race and state.race.number == number and state.phase == "racing"):
                raise RefusedError("no_such_race")
            room.outbox.tell(seat, views.end_preview(state, state.race, now))
            return
        case messages.Say(text):
            _say(room, seat, clean(text))
            return
        case messages.Ready(ready):
            seat.ready = ready or seat.bot
        case messages.Configure():
            race_setup.configure(room, request)
        case messages.SetHandicap():
            race_setup.set_handicap(room, request)
        case messages.SetDelays(delays):
            race_setup.set_delays(room, delays)
        case messages.SetWatcher(watcher):
            race_setup.set_watcher(room, seat, watcher)
        case messages.Start():
            room.start(now)
        case messages.EndRace(number):
            if state.race and state.race.number == number:
                room.end_race(now)
        case messages.Leave(keep_seat=True):
            room.outbox.hang_up(seat, None)
            room.drop(seat, now)
            seat.stepped_out = True
        case messages.Leave(wrong_name=wrong_name):
            if wrong_name:
                room.tell_event(WrongName(seat), now)
            room.dismiss(seat, now)
        case _:
            room.follow(room.event.handle(seat, request, now), now, asked_by=seat)
    room.changed()


def _shown_cards(room: Room, seat: Seat, number: int) -> None:
    race = room.state.race
    if race and race.number == number and race.shown_cards(seat.player):
        room.changed()


def _say(room: Room, seat: Seat, text: str) -> None:
    if not 0 < len(text) <= room.state.limits.chat_length:
        raise RefusedError("bad_chat", limit=room.state.limits.chat_length)
    said = messages.Said(seat.player, seat.name, text)
    room.chat.append(said)
    room.unsaved = True
    room.outbox.tell_all(said)


def act(room: Room, seat: Seat, request: messages.Act, now: float) -> bool:
    """Judge an action and answer it. Says whether it was a plain move, with no more to it."""
    state, race = room.state, room.state.race
    try:
        if state.keeps_waiting(seat):
            raise RefusedError("not_let_in")
        if race is not None and request.race < race.number:
            raise RefusedError("race_over")
        if race is None or request.race > race.number or state.phase == "countdown":
            raise RefusedError("not_started")
        racer = race.racers.get(seat.player)
        if racer is None:
            raise RefusedError("not_racing")
        if seat.player in race.waiting:
            raise RefusedError("not_started")
    except RefusedError as error:
        room.outbox.tell(seat, _refusal(request, error))
        return False
    if request.seq <= racer.seq:
        room.outbox.tell(seat, messages.Ack(request.race, request.seq, repeat=True))
        return True
    racer.seq = request.seq
    ends_at_ms = race.ends_at_ms
    time_ms = race.time_of(seat.player, now, seat.round_trip, request.at_ms)
    size = racer.stored_with(request.action)
    try:
        if size > racer.allowance and request.action != messages.GIVE_UP:
            room.quota.allow_more(state, racer)
        race.act(seat.player, request.action, time_ms, state.limits.actions_per_game)
    except RefusedError as error:
        game = views.snapshot(race, seat.player)
        room.outbox.tell(seat, replace(_refusal(request, error), snapshot=game))
        return False
    racer.stored = size
    stored = ActionRecord(state.id, race.number, seat.player, request.seq, time_ms, request.action)
    room.outbox.add(stored)
    room.outbox.tell(seat, messages.Ack(request.race, request.seq))
    if race.ends_at_ms != ends_at_ms:
        room.changed()
    if request.action == messages.PLAY_ON:
        seat.ready = seat.bot
        room.changed()  # since the room's record may say that this player gave up
        return False
    room.unsaved |= not racer.racing  # so that a result does not rest on its moves alone
    return racer.racing


def _refusal(act: messages.Act, error: RefusedError) -> messages.Refused:
    return replace(messages.Refused.of(error, messages.Act), race=act.race, seq=act.seq)
