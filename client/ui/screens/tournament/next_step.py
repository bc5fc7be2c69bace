"""The one thing that an organiser has to do next, and who or what it waits for."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from eightoff.client.play.session import Session
from eightoff.client.ui.screens.tournament.identity import (
    answers_to,
    question_detail,
    question_text,
)
from eightoff.client.ui.screens.tournament.organiser import Organiser
from eightoff.client.ui.toolkit.dialogs import Option
from eightoff.client.ui.words.language import tr, trn
from eightoff.client.ui.words.tournament_text import end_text, start_text, timer_text
from eightoff.shared.protocol.messages import Direct
from eightoff.shared.protocol.parts import SeatView
from eightoff.shared.text import some_of

_MOST_NAMES = 3


class NextStep(NamedTuple):
    """What the desk says and offers."""

    todo: str
    detail: str
    main: Option | None
    other: Option | None = None
    ready: bool = True  # whether the main action is the thing to do now, or can only be forced


def next_step(organiser: Organiser, put_off: set[int], now: float) -> NextStep:
    """`put_off` are those who ask to enter, and whom the organiser has passed over for now."""
    session, status = organiser.session, organiser.tournament.status
    if (own := session.standing) and own.state == "racing":
        back = Option("cards", tr("Back to your cards"), "play", organiser.back_to_the_cards)
        return NextStep(
            tr("Play your own race"), tr("Your clock is running."), back, _extend(organiser)
        )
    if status == "running":
        return _during_a_round(organiser)
    if question := _who_is_it(organiser):
        return question
    if status == "finished":
        return _afterwards(organiser)
    if asking := [s for s in session.seats if s.asks_to_enter and s.player not in put_off]:
        return _asking_to_enter(organiser, asking, put_off)
    if status == "check_in" and len(organiser.tournament.standings) < 2:
        detail = tr("Add them from a list, or let them join by the link.")
        add = Option("add first", tr("Add entrants"), "people", organiser.add_entrants)
        if organiser.can_repeat:
            return NextStep(tr("Say who plays"), detail, main=_repeat(organiser), other=add)
        return NextStep(tr("Say who plays"), detail, main=add)
    return _before_a_round(organiser, now)


def _who_is_it(organiser: Organiser) -> NextStep | None:
    club, evening = organiser.visit.club, organiser.visit.evening
    if not (club and evening):
        return None
    for question in club.view.questions:
        # One about another evening may still decide who is who in this one.
        if evening.number in question.evenings or organiser.tournament.status == "check_in":
            text, detail = question_text(question), question_detail(question, club)
            yes, no = answers_to(question, club)
            return NextStep(text, detail, main=yes, other=no, ready=False)
    return None


def _asking_to_enter(
    organiser: Organiser, asking: Sequence[SeatView], put_off: set[int]
) -> NextStep:
    seat, others = asking[0], [seat.name for seat in asking[1:]]
    detail = tr("This name is not on the list.")
    if not seat.watcher:
        detail = tr("This name has checked in on a device that the club does not know.")
    if others:
        detail += " " + tr("Also waiting: {names}", names=some_of(others, _MOST_NAMES))
    let_in = Option("latecomer", tr("Let in"), "check", partial(organiser.let_in, seat))
    later = Option("not now", tr("Not now"), "next", partial(put_off.add, seat.player))
    return NextStep(tr("Let {names} in?", names=seat.name), detail, let_in, later)


def _before_a_round(organiser: Organiser, now: float) -> NextStep:
    session, tournament, absent = organiser.session, organiser.tournament, organiser.absent()
    in_turns, status = tournament.plan.in_turns, tournament.status
    text = start_text(tournament)
    start = Option("start", text, "play", organiser.start_round)
    other: Option | None = None
    missing = any(seat.expected for seat in session.seats)
    if status == "paused":
        other = Option("pause", tr("Carry on"), "play", organiser.asking(Direct("resume")))
    elif tournament.played and tournament.plan.break_seconds:
        other = Option("pause", tr("Pause"), "pause", organiser.asking(Direct("pause")))
    elif status == "check_in" and missing and not in_turns:
        other = Option("drop", tr("They are not coming"), "close", organiser.drop_absent)
    elif status == "check_in" and organiser.can_repeat and not tournament.season:
        other = _repeat(organiser)  # though some have come before the organiser has set it up
    timer = tr("Paused") if status == "paused" else timer_text(session, now)
    if absent:
        todo = trn("Waiting for {count} player", "Waiting for {count} players", len(absent))
        todo = tr("Pass the devices on") if in_turns and session.race else todo
        detail = " · ".join(filter(None, (timer, some_of(absent, _MOST_NAMES))))
        return NextStep(todo, detail, start, other, ready=False)
    if status == "too_few":
        finish = Option("finish", tr("End it here"), "check", organiser.finish)
        detail = tr("Add an entrant, or end the tournament.")
        return NextStep(tr("Paused: fewer than two players"), detail, finish)
    new = [seat.name for seat in session.seats if seat.new_device and not seat.away]
    here = tr("All who race next are here.")
    if new:
        here = tr("On a new device: {names}", names=some_of(new, _MOST_NAMES))
    return NextStep(text, timer or here, start, other)


def _during_a_round(organiser: Organiser) -> NextStep:
    session = organiser.session
    if session.room is None or session.room.phase != "racing":
        return NextStep(tr("Get ready"), tr("The cards are being dealt."), None)
    racing = {
        player for player, standing in session.standings.items() if standing.state == "racing"
    }
    todo = trn("Waiting for {count} to finish", "Waiting for {count} to finish", len(racing))
    end = Option("end", end_text(organiser.tournament), "flag", organiser.end_race)
    return NextStep(todo, _still_racing(session, racing), end, _extend(organiser), ready=False)


def _still_racing(session: Session, racing: Collection[int]) -> str:
    """Those who are cut off come first, since the round may be waiting for nobody else."""
    seats = sorted((s for s in session.seats if s.player in racing), key=lambda seat: not seat.away)
    names = [tr("{name} (not connected)", name=s.name) if s.away else s.name for s in seats]
    return some_of(names, _MOST_NAMES)


def _repeat(organiser: Organiser) -> Option:
    return Option("repeat", tr("Same as last time"), "restart", organiser.repeat)


def _extend(organiser: Organiser) -> Option | None:
    extend = Option("extend", tr("2 min more"), "plus", organiser.asking(Direct("extend")))
    return extend if organiser.session.can_extend else None


def _afterwards(organiser: Organiser) -> NextStep:
    send = Option("send", tr("Send the standings"), "copy", organiser.send_standings)
    close = Option("close room", tr("Close the room"), "check", organiser.close)
    if (evening := organiser.visit.evening) is None:
        detail = tr("Once the room is closed, this server does not keep them.")
        return NextStep(tr("Send or export the results"), detail, send, close)
    if not evening.season:
        season = Option("season", tr("Choose a season"), "calendar", organiser.choose_season)
        detail = tr(
            "Then it gives points and ratings. You can also do so later, on the club's screen."
        )
        return NextStep(tr("Count it towards a season"), detail, season, send)
    detail = tr("It counts towards {season}, and is kept in the club.", season=evening.season)
    return NextStep(tr("Send the standings, and close the room"), detail, send, close)
