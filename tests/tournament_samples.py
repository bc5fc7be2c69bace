"""Made-up tournaments, for the tests of what shows them."""

import random

from msgspec.structs import replace

from eightoff.server.web.tournament_pages import BigScreen, Runner
from eightoff.shared.race.standings import Standing
from eightoff.shared.tournament.values import (
    Plan,
    Result,
    Round,
    Row,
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
TITLE = "Friday night Eight Off"


def name(player):
    return f"{_FIRST[(player - 1) % len(_FIRST)]} {_LAST[(player - 1) % len(_LAST)]}"


def _heat(players, advancing=0):
    return tuple(
        Result(p, n, Standing(p, 52, 80 + n, 90_000 + 1370 * n, "finished"), n <= advancing)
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
        rows.append(Row(player, name(player), None, "in", points, worst, total))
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
    return Tournament(plan, status, tuple(rows), played, None if finished else coming)


def knockout(count, rounds=1):
    """Heats of four, two advancing, after so many rounds; an odd field gives a bye."""
    left, played, coming, out = list(range(1, count + 1)), [], None, []
    while left and not coming:
        number, final = len(played) + 1, len(left) <= 4
        byes = () if final else tuple(left[: len(left) % 2])
        racing = left[len(byes) :]
        across = -(-len(racing) // 4)
        heats = [racing[index::across] for index in range(across)]
        kind = "final" if final else "round"
        if number > rounds:
            coming = Round(number, kind, tuple(tuple(map(Result, h)) for h in heats), byes)
            out = [(player, "in", number) for player in left] + out
            break
        advancing = 0 if final else 2
        results = tuple(_heat(heat, advancing) for heat in heats)
        played.append(Round(number, kind, results, byes, number, 616 + number))
        out = [(player, "out", number) for heat in heats for player in heat[advancing:]] + out
        left = [*byes, *(player for heat in heats for player in heat[:advancing])]
    rows = tuple(
        Row(player, name(player), place, "in" if place == 1 else state, reached=reached)
        for place, (player, state, reached) in enumerate(out, 1)
    )
    status = "break" if coming else "finished"
    return Tournament(Plan(TITLE, "knockout"), status, rows, tuple(played), coming)


def with_row(tournament, index, **changes):
    rows = list(tournament.standings)
    rows[index] = replace(rows[index], **changes)
    return replace(tournament, standings=tuple(rows))


def screen(tournament, **more):
    here = tuple(row.player for row in tournament.standings if row.player % 4)
    return replace(
        BigScreen.of("KMQRW", "192.168.1.20:8808/KMQRW", tournament, here), link=LINK, **more
    )


def racing(tournament, clock_ms=127_000):
    runners, closing = [], clock_ms >= 540_000
    for index, heat in enumerate(tournament.next.heats):
        for place, result in enumerate(heat, 1):
            home = min(52, 64 - 58 * place // len(heat)) if place > 1 else 52
            state = "finished" if home == 52 else "gave_up" if place % 5 == 0 else "racing"
            time = 91_000 + 1370 * place if home == 52 else None
            looks = result.player % 8, min(100, 2 * home), (place, home) if closing else None
            runners.append(Runner(result.player, index, place, home, state, time, *looks))
    running = replace(tournament, status="running")
    return screen(running, clock_ms=clock_ms, ends_at_ms=600_000, runners=tuple(runners))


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
