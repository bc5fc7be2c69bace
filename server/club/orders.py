"""What an organiser can ask of the club's members and seasons."""

from collections.abc import Iterable

from msgspec.structs import replace

from eightoff.server.club import merging
from eightoff.server.club.club import Club
from eightoff.server.core.limits import Limits
from eightoff.server.core.records import Question
from eightoff.server.core.texts import valid_name, valid_text
from eightoff.shared.club.ledger import LONGEST_SEASON, Member
from eightoff.shared.protocol import club_messages as messages
from eightoff.shared.protocol.home_messages import LONGEST_CLUB_NAME
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import name_key
from eightoff.shared.tournament.values import LONGEST_CLASS


def carry_out(club: Club, order: messages.ClubOrder, limits: Limits) -> None:
    """Or raise `RefusedError`, having changed nothing."""
    match order:
        case messages.AddMembers(names):
            _add_members(club, [valid_name(name, limits) for name in names])
        case messages.EditMember(member, name, class_name):
            _edit_member(club, member_numbered(club, member), valid_name(name, limits), class_name)
        case messages.MergeMembers(member, into) if member != into:
            merging.merge(club, member_numbered(club, member), member_numbered(club, into))
        case messages.UnmergeMember(member):
            double = club.roll.get(member)
            if double is None or double.removed or not double.merged_into:
                raise RefusedError("no_such_member")
            merging.unmerge(club, double)
        case messages.Answer(member, other, same_person):
            merging.answer(club, Question(member, other), same_person=same_person)
        case messages.SetSeason(season, name, best):
            _set_season(club, season, name, best)
        case messages.CountEvening(number, season):
            season = club.season_named(season) or valid_text(season, LONGEST_SEASON)
            club.count(club.evening(number), season)
        case messages.RenewLink(organiser=True):
            club.links.renew_organisers()
        case messages.RenewLink():
            club.links.renew_members()
        case messages.SetClub(name, time_zone):
            name = valid_club_name(name) if name else club.name
            if time_zone:
                club.calendar.move_to(time_zone)
            club.name = name
    club.note_change()


def valid_club_name(wish: str) -> str:
    if not name_key(name := valid_text(wish, LONGEST_CLUB_NAME)):
        raise RefusedError("bad_name", limit=LONGEST_CLUB_NAME)
    return name


def member_numbered(club: Club, number: int) -> Member:
    member = club.roll.get(number)
    if member is None or member.removed or number not in club.members():
        raise RefusedError("no_such_member")
    return member


def _edit_member(club: Club, member: Member, name: str, class_name: str) -> None:
    old_class = club.members()[member.id].class_name
    class_name = valid_text(class_name, LONGEST_CLASS, stored=old_class)
    merging.rename(club, member, name)
    if class_name != old_class:
        club.roll.set_class(member_numbered(club, member.id), class_name)


def _add_members(club: Club, names: Iterable[str]) -> None:
    called = ((name, club.roll.called(name)) for name in names)
    wanted = {name_key(name): (name, one and club.roll.current(one.id)) for name, one in called}
    members = club.members()
    new = sum(known is None or known.id not in members for _, known in wanted.values())
    club.check_room_for(new)
    for name, known in wanted.values():
        if known:
            club.roll.put(replace(known, listed=True))
        else:
            club.roll.add(name, listed=True)


def _set_season(club: Club, season: str, name: str, best: int) -> None:
    if (old := club.season_named(season)) is None:
        raise RefusedError("no_such_season", name=season)
    name = valid_text(name, LONGEST_SEASON, stored=old)
    if club.season_named(name) not in (None, old):
        raise RefusedError("season_in_use", name=name)
    club.rename_season(old, name if name_key(name) else old, best)
