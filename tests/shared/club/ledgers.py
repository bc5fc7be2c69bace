"""Ledgers that are written in a few words."""

from msgspec.structs import replace

from eightoff.shared.club.ledger import NAMELESS, Evening, Finish, Ledger, LedgerEntry, Member


def ledger_of(*results, best=0, rounds=1, season="Winter", classes=()):
    """Each evening is its names, best first: `Ann Bo=Cy Di? Ed!`.

    `=` joins those who tie, `?` marks a guest, and `!` one who was disqualified or did not race.
    """
    members, evenings = {}, []
    for number, result in enumerate(results, 1):
        entries = []
        for tied in result.split():
            place = 1 + sum(bool(entry.place) for entry in entries)
            for written in tied.split("="):
                name, guest = written.rstrip("?!").replace("_", " "), "?" in written
                member = 0 if guest else members.setdefault(name, len(members) + 1)
                placed = 0 if "!" in written else place
                entries.append(LedgerEntry(len(entries) + 2, name, placed, guest, "", member))
        race = tuple(Finish(e.player, e.place, 60_000 * e.place) for e in entries if e.place)
        races = (race,) * rounds if len(race) > 1 else ()
        date = f"2026-{1 + (number - 1) // 4 % 12:02}-{1 + (number - 1) % 4 * 7:02}"
        evenings.append(Evening(number, date, "Friday", season, True, tuple(entries), races))
    roll = tuple(Member(n, name, dict(classes).get(name, "")) for name, n in members.items())
    return Ledger(roll, {season: best}, tuple(evenings), {season: 1})


def without(ledger, name):
    """As if that member had asked to be removed."""
    members = (
        replace(one, name=NAMELESS, removed=True) if one.name == name else one
        for one in ledger.members
    )
    return replace(ledger, members=tuple(members))
