"""Two on the roll who are one person: asking whether they are, merging them, and undoing that."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.people.roll import unique_name
from eightoff.server.core.records import Question
from eightoff.shared.club.ledger import Member
from eightoff.shared.protocol.club_messages import QuestionView
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key, nth_that_day

_MOST_ASKED = 3  # about one name


def merge(club: Club, double: Member, kept: Member) -> None:
    one, other = ({p.id for p in club.roll.with_doubles(person)} for person in (double, kept))
    for record in club.evenings.values():
        raced = {entry.member for entry in record.evening.entries if entry.place}
        if raced & one and raced & other:
            day = nth_that_day(record.evening.date, club.nth_on_its_date(record.id))
            raise RefusedError("played_together", date=day)
    club.roll.put(replace(double, merged_into=kept.id, confirmed=True))
    _settle(club, double, kept)


def unmerge(club: Club, double: Member) -> None:
    """Someone else may have taken the name meanwhile."""
    kept, namesake = club.roll.current(double.id), club.roll.named(double.name)
    name = unique_name(double.name, club.roll.named)
    club.roll.put(replace(double, name=name, merged_into=0, confirmed=False))
    if kept:
        _settle(club, double, kept)
    if namesake and namesake != kept:
        club.ask(double, namesake)


def rename(club: Club, person: Member, name: str) -> None:
    """Someone who is no member makes way, since the organiser has no list to find them in."""
    namesake = club.roll.named(name)
    if namesake and namesake.id != person.id and namesake.id not in club.members():
        club.roll.rename(namesake, unique_name(namesake.name, club.roll.named))
    club.roll.rename(person, name)


def undo_rename(club: Club, person: Member, earlier: str) -> None:
    """The name that is given up is not remembered, and goes back to whoever made way."""
    roll, given_up = club.roll, person.name
    roll.rename(person, earlier, keep_old=False)
    for other in roll.once_called(given_up):
        if not roll.named(given_up) and name_key(other.name) == name_key(f"{given_up} (2)"):
            roll.rename(other, given_up, keep_old=False)


def ask_about(club: Club, name: str, known_not_to_be: Collection[Member | None]) -> None:
    """The organiser has entered this name. If it is new and like a member's, that is a question."""
    person = club.roll.named(name)
    if person and club.knows(person):
        return
    alike = (one for one in club.roll.alike(name) if one not in known_not_to_be)
    for other in [one for one in alike if club.knows(one)][:_MOST_ASKED]:
        person = person or club.roll.add(name)
        club.ask(person, other)


def answer(club: Club, question: Question, *, same_person: bool) -> None:
    person, other = club.roll.get(question.member), club.roll.current(question.other)
    if not (question in club.questions and person and other) or other.removed or person.removed:
        raise RefusedError("no_such_member")
    counted = club.roll.current(person.id) == other
    if same_person and counted:
        club.roll.put(replace(person, confirmed=True))
    elif same_person:
        merge(club, club.roll.current(person.id) or person, other)
    elif counted and person.merged_into:
        unmerge(club, person)
    _settle(club, person, other)


def open_questions(club: Club) -> Iterator[QuestionView]:
    """Two who have raced on one evening are not one person, so that is not asked."""
    if not club.questions:
        return
    entered: dict[int, list[int]] = {}  # each one's evenings, as is the next
    raced: dict[int, set[int]] = {}
    for record in club.latest_first():
        for entry in record.evening.entries:
            if entry.place or not record.closed:
                entered.setdefault(entry.member, []).append(record.evening.number)
            if entry.place:
                raced.setdefault(entry.member, set()).add(record.evening.number)
    for question in club.questions:
        person, other = club.roll.get(question.member), club.roll.current(question.other)
        if not (person and other) or person.removed or other.removed or person.confirmed:
            continue
        evenings, counted = entered.get(person.id, []), club.roll.current(person.id) == other
        theirs = (raced.get(one.id, set()) for one in club.roll.with_doubles(other))
        met = not counted and any(raced.get(person.id, set()) & one for one in theirs)
        if evenings and person != other and not met:
            yield QuestionView(
                person.id, person.name, question.other, other.name, counted, tuple(evenings)
            )


def _settle(club: Club, person: Member, other: Member) -> None:
    club.questions = [
        question
        for question in club.questions
        if question.member != person.id or club.roll.current(question.other) != other
    ]
    club.note_change()
