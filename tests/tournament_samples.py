"""Made-up tournaments, for the tests of what shows them."""

import random
from types import SimpleNamespace

from msgspec.structs import replace

from eightoff.server.web.tournament_pages import BigScreen, LiveRace, Runner
from eightoff.shared.race.ranking import by_headway, ranking_of
from eightoff.shared.race.standings import Standing
from eightoff.shared.tournament.book import Book, Played
from eightoff.shared.tournament.formats.table import format_of, outcome_of
from eightoff.shared.tournament.summary import summary_of
from eightoff.shared.tournament.turns import turn_of
from eightoff.shared.tournament.values import (
    Correction,
    Plan,
    Result,
    Round,
    StandingsRow,
    Tournament,
)

LINK = "http://192.168.1.20:8808/KMQRW/play"
_FIRST = [
    "Ann",
    "Bo",
    "Søren",
    "Åse",
    "Mohammed",
    "Freja",
    "Li",
    "Katarzyna",
    "Emil",
    "Ida",
    "Noah",
]
_LAST = ["Holm", "Østergaard", "Berg", "Nguyen", "Kjær", "Madsen", "Ali", "Lund", "Dahl", "Vang"]
_LAST += ["Bach", "Friis", "Juhl", "Krogh", "Munk", "Riis", "Skov", "Toft", "Winther"]
TITLE, DATE = "Friday night Eight Off", "2026-12-25"


def name(player):
    return f"{_FIRST[(player - 1) % len(_FIRST)]} {_LAST[(player - 1) % len(_LAST)]}"


def _heat(players):
    return tuple(
        Result(p, n, Standing(p, 52, 80 + n, 90_000 + 1370 * n, "finished"))
        for n, p in enumerate(players, 1)
    )


def series(count, rounds=3, status="break"):
    """With the worst round discarded, from the third on."""
    players, rng = range(1, count + 1), random.Random(count)
    orders = [rng.sample(players, count) for _ in range(rounds)]
    rows = []
    for player in players:
        points = tuple(order.index(player) + 1.0 for order in orders)
        worst = (points.index(max(points)),) if rounds > 2 else ()
        total = sum(points) - sum(points[index] for index in worst) if rounds else None
        rows.append(StandingsRow(player, name(player), None, "in", points, worst, total))
    if rounds:
        rows.sort(key=lambda row: row.total)
        rows = [replace(row, place=place) for place, row in enumerate(rows, 1)]
    played = tuple(
        Round(n, "round", (_heat(order),), race=n, deal=616 + n)
        for n, order in enumerate(orders, 1)
    )
    coming = Round(rounds + 1, "round", (tuple(map(Result, players)),))
    finished = status == "finished"
    plan = Plan(TITLE, rounds=rounds if finished else max(rounds + 1, 5), discards=1)
    return Tournament(plan, status, tuple(rows), played, None if finished else coming, date=DATE)


def begin(count, **plan):
    return Book(Plan(TITLE, **plan), tuple((p, name(p)) for p in range(1, count + 1)))


def heats_of(one):
    return tuple(tuple(result.player for result in heat) for heat in one.heats)


def play(book, time_of=lambda player: 90_000 + 1370 * player):
    """The next race. Unless told otherwise, the lower number wins; `None` is a no-show."""
    outcome, race = outcome_of(book), len(book.played) + 1
    coming = outcome.next
    times = {player: time_of(player) for player in coming.players}
    played = Played(
        race=race,
        deal=616 + race,
        number=coming.number,
        kind=coming.kind,
        heats=heats_of(coming),
        byes=coming.byes,
        standings=tuple(Standing(p, 52, 80, time, "finished") for p, time in times.items() if time),
        turn=turn_of(outcome, race),
    )
    return replace(book, played=(*book.played, played))


def after(book, races, **how):
    """So many more races, or as many as are left."""
    for _ in range(races):
        book = play(book, **how) if outcome_of(book).next else book
    return book


def correct(book, kind, player=0, **more):
    correction = Correction(kind, player, after=len(book.played), **more)
    return replace(book, corrections=(*book.corrections, correction))


def shown(book):
    standings, played, coming, later, _ = outcome_of(book)
    status = "finished" if not coming else "break" if played else "check_in"
    return Tournament(
        book.plan, status, standings, played, coming, book.corrections, later=later, date=DATE
    )


def knockout(count, races=1, **plan):
    """In heats of four with two going on, unless the plan says otherwise."""
    return shown(after(begin(count, format="knockout", **plan), races))


def with_row(tournament, index, **changes):
    rows = list(tournament.standings)
    rows[index] = replace(rows[index], **changes)
    return replace(tournament, standings=tuple(rows))


def screen(tournament, **more):
    presence = {r.player: "here" if r.player % 4 else "not_here" for r in tournament.standings}
    stages = format_of(tournament.plan).stages(tournament)
    whole = BigScreen("KMQRW", LINK, tournament, summary_of(tournament), stages, presence)
    return replace(whole, **more)


def racing(tournament, clock_ms=127_000):
    field = []
    for index, heat in enumerate(tournament.next.heats):
        for place, result in enumerate(heat, 1):
            home = min(52, 64 - 58 * place // len(heat)) if place > 1 else 52
            state = "finished" if home == 52 else "gave_up" if place % 5 == 0 else "racing"
            standing = Standing(result.player, home, 80, 91_000 + 1370 * place, state)
            field.append(SimpleNamespace(heat=index, standing=standing, headway=min(100, 2 * home)))
    runners = tuple(
        Runner(
            player=one.standing.player,
            heat=one.heat,
            home=one.standing.home,
            state=one.standing.state,
            time_ms=one.standing.time_ms,
            colour=one.standing.player % 8,
            headway=one.headway,
        )
        for one in field
    )
    counted = {one.standing.player: one.standing for one in field} if clock_ms >= 540_000 else None
    race = LiveRace(clock_ms, 600_000, ranking_of(by_headway(field), counted), runners)
    return screen(replace(tournament, status="running"), race=race)


def every_view(count):
    """By a name that starts with the view that the page opens on."""
    waiting = replace(series(count), starts_in_ms=95_000, announcement="Pizza is here!")
    return {
        "check_in": screen(series(count, 0, "check_in")),
        "countdown": racing(series(count), -9000),
        "live": racing(series(count)),
        "live-last-minute": racing(series(count), 550_000),
        "live-heats": racing(knockout(count, 0)),
        "standings": screen(with_row(waiting, -1, state="withdrawn")),
        "standings-final": screen(knockout(count, 99)),
        "bracket": screen(replace(knockout(count), status="paused")),
    }
