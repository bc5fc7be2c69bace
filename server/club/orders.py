"""What an organiser can ask of the club's members and seasons."""

from collections.abc import Iterable

from msgspec.structs import replace

from eightoff.server.club.club import Club
from eightoff.server.club.nameless import nameless
from eightoff.server.club.roll import MOST_MEMBERS
from eightoff.server.core.limits import Limits
from eightoff.server.core.seats import valid_name
from eightoff.shared.club.ledger import NAMELESS, Entry, Member
from eightoff.shared.protocol import club_messages as messages
from eightoff.shared.protocol.refusals import RefusedError
from eightoff.shared.text import clean, name_key


def carry_out(club: Club, order: messages.ClubOrder, limits: Limits) -> None:
    """Or raise `RefusedError`, having changed nothing."""
    match order:
        case messages.AddMembers(names):
            _add_members(club, [valid_name(name, limits) for name in names])
        case messages.EditMember(member, name, class_name):
            edited = replace(_member(club, member), class_name=clean(class_name))
            club.roll.respell(edited, valid_name(name, limits))
        case messages.MergeMembers(member, into) if member != into:
            _merge(club, _member(club, member), _member(club, into))
        case messages.SetSeason(season, name, best):
            _set_season(club, season, clean(name), best)
        case messages.CountEvening(number, season):
            club.count(club.numbered(number), season)
        case messages.RenewLink():
            club.renew_link()
    club.changed = True


def _add_members(club: Club, names: Iterable[str]) -> None:
    wanted = {name_key(name): (name, club.roll.named(name)) for name in names}
    if len(club.roll) + sum(not known for _, known in wanted.values()) > MOST_MEMBERS:
        raise RefusedError("club_full", limit=MOST_MEMBERS)
    for name, known in wanted.values():
        if known:
            club.roll.put(replace(known, listed=True))
        else:
            club.roll.add(name, listed=True)


def appearances(club: Club, number: int) -> dict[int, set[int]]:
    """A member's numbers as a player, by room; also as a guest of the same name."""
    member = _member(club, number)

    def is_theirs(entry: Entry) -> bool:
        return entry.member == number or not (entry.member or club.roll.named(entry.name) != member)

    return {
        room: players
        for room, record in club.evenings.items()
        if (players := {entry.player for entry in record.evening.entries if is_theirs(entry)})
    }


def remove_member(club: Club, number: int) -> None:
    """From the ledger. The books and the race files still have the name."""
    member = _member(club, number)
    for room, players in appearances(club, number).items():
        record = club.evenings[room]
        entries = tuple(
            replace(e, name=nameless(e.player)) if e.player in players else e
            for e in record.evening.entries
        )
        club.put(replace(record, evening=replace(record.evening, entries=entries)))
    for device in [d for d, name in club.devices.items() if club.roll.like(name) == member]:
        club.remember(device, None)
    club.roll.put(Member(number, NAMELESS, member.class_name, removed=True))
    club.changed = True


def _member(club: Club, number: int) -> Member:
    if (member := club.roll.get(number)) is None or member.removed:
        raise RefusedError("no_such_member")
    return member


def _merge(club: Club, double: Member, kept: Member) -> None:
    changed = []
    for record in club.evenings.values():
        evening = record.evening
        theirs = [entry for entry in evening.entries if entry.member in (double.id, kept.id)]
        if sum(bool(entry.place) for entry in theirs) > 1:
            raise RefusedError("played_together", date=evening.date)
        if theirs:
            raced = max(theirs, key=lambda entry: entry.place)
            entries = tuple(
                replace(entry, member=kept.id * (entry is raced)) if entry in theirs else entry
                for entry in evening.entries
            )
            changed.append(replace(record, evening=replace(evening, entries=entries)))
    for record in changed:
        club.put(record)
    club.roll.drop(double.id)
    both = replace(
        kept, listed=kept.listed or double.listed, class_name=kept.class_name or double.class_name
    )
    club.roll.respell(both, kept.name, *double.spellings, double.name)


def _set_season(club: Club, season: str, name: str, best: int) -> None:
    if (old := club.season_named(season)) is None:
        raise RefusedError("no_such_season", name=season)
    if club.season_named(name) not in (None, old):
        raise RefusedError("season_in_use", name=name)
    club.rename_season(old, name if name_key(name) else old, best)
