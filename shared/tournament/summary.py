"""A tournament in words and columns, as the window, the seat and the big screen all show it."""

from itertools import pairwise

from msgspec import Struct

from eightoff.shared.i18n.language import Phrase, nth
from eightoff.shared.race import sharing
from eightoff.shared.race.standings import Count
from eightoff.shared.tournament.formats.format import Column, trimmed
from eightoff.shared.tournament.formats.table import format_of
from eightoff.shared.tournament.naming import heat_name, round_name
from eightoff.shared.tournament.values import Round, StandingsRow, Tournament, raced_in


class RoundNames(Struct, frozen=True):
    """What a round is called."""

    whole: Phrase
    heats: tuple[Phrase | None, ...]
    title: Phrase  # with its heat, if that is a turn


class FinalPlace(Struct, frozen=True, omit_defaults=True):
    """Where someone came in a tournament."""

    place: Count
    name: str
    facts: tuple[Phrase, ...] = ()  # such as the points, and the place in the class


class Summary(Struct, frozen=True):
    """All that is said of a tournament besides its bare facts."""

    headline: Phrase
    rounds: tuple[RoundNames, ...]  # of `played`, `next` and `later`, in that order
    columns: tuple[Column, ...]
    places: tuple[Count | None, ...]  # for each row of the standings, as is the next
    remarks: tuple[Phrase | None, ...]
    finalists: tuple[Count, ...]  # of a final that a series is yet to end in
    finalists_are: Phrase | None  # what they are, for sure or so far
    for_chat: tuple[Phrase, ...] = ()  # the final standings as lines, once there are any


def summary_of(tournament: Tournament) -> Summary:
    kind, coming = format_of(tournament.plan), tournament.next
    finalists, finalists_are = kind.going_to_the_final(tournament), None
    if finalists and coming and coming.kind == "round":
        finalists_are = Phrase("In the final, as it stands")
    elif finalists:
        finalists_are = Phrase("In the final")
    return Summary(
        headline=headline_of(tournament),
        rounds=tuple(names_of(tournament, one) for one in tournament.rounds),
        columns=tuple(column for column in kind.columns(tournament) if column.role != "detail"),
        places=tuple(place_shown(row, tournament) for row in tournament.standings),
        remarks=tuple(_remark_on(row, tournament) for row in tournament.standings),
        finalists=tuple(finalists),
        finalists_are=finalists_are,
        for_chat=_for_chat(tournament),
    )


def _for_chat(tournament: Tournament) -> tuple[Phrase, ...]:
    if tournament.status != "finished" or not tournament.played:
        return ()
    results = [
        sharing.place_line(one.place, one.name, *one.facts) for one in final_places(tournament)
    ]
    title = tournament.plan.title or Phrase("Tournament")
    return sharing.heading(title, Phrase("Final standings")), *sharing.shortened(results)


def final_places(tournament: Tournament) -> list[FinalPlace]:
    """Of those who came. The others' points would look like a result."""

    def facts(row: StandingsRow) -> tuple[Phrase, ...]:
        said = _points(row), in_class(row.class_place, row.class_name), _remark_on(row, tournament)
        return tuple(filter(None, said))

    return [FinalPlace(r.place, r.name, facts(r)) for r in _those_who_raced(tournament) if r.place]


def how_it_was_won(tournament: Tournament) -> list[Phrase]:
    """What it takes to understand the points beside the final places."""
    rows = [row for row in _those_who_raced(tournament) if row.total is not None]
    if not rows:
        return []
    said = [format_of(tournament.plan).summary]
    parted = any(a.total == b.total and a.place != b.place for a, b in pairwise(rows))
    if parted and tournament.played[-1].kind == "round":
        said.append(Phrase("With equal points, the best rounds decide, and then the latest."))
    return said


def _those_who_raced(tournament: Tournament) -> list[StandingsRow]:
    raced = raced_in(tournament.played)
    return [row for row in tournament.standings if row.player in raced]


def in_class(place: int | None, name: str) -> Phrase | None:
    return Phrase("{place} in {name}", {"place": nth(place), "name": name}) if place else None


def _points(row: StandingsRow) -> Phrase | None:
    if row.total is None:
        return None
    return Phrase("{points} pt", {"points": sharing.decimal(trimmed(row.total))})


def names_of(tournament: Tournament, one: Round) -> RoundNames:
    planned = format_of(tournament.plan).rounds_planned(tournament.plan)
    title = whole = round_name(one.kind, one.number, planned)
    if one.turn and (turn := heat_name(one)):
        title = Phrase("{round} · {heat}", {"round": whole, "heat": turn})
    heats = tuple(heat_name(one, index) for index in range(len(one.heats)))
    return RoundNames(whole, heats, title)


def headline_of(tournament: Tournament) -> Phrase:
    if tournament.next:
        title = names_of(tournament, tournament.next).title
        return (
            title if tournament.status == "running" else Phrase("Next: {round}", {"round": title})
        )
    winners = [row.name for row in tournament.standings if row.place == 1]
    if len(winners) == 1:
        return Phrase("{name} won", {"name": winners[0]})
    return Phrase("The tournament is over.")


def place_shown(row: StandingsRow, tournament: Tournament) -> int | None:
    """All who are still in a knockout share the first place, which says nothing."""
    undecided = row.state == "in" and tournament.next and format_of(tournament.plan).eliminates
    return None if undecided else row.place


def _remark_on(row: StandingsRow, tournament: Tournament) -> Phrase | None:
    """In the end all but one have been knocked out, which is then not worth saying."""
    return None if row.state == "out" and tournament.next is None else row.remark
