"""A review, as the terminal shows it."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from eightoff.shared.coaching.costly_moves import CostlyMove, Debrief
from eightoff.shared.engine.cards import PACK
from eightoff.shared.engine.rules import STANDARD
from eightoff.shared.i18n.language import language
from eightoff.shared.race.deficit import Deficit, deficit_of, deficit_phrase
from eightoff.shared.race.recording import Attempt, Recording
from eightoff.shared.race.review import (
    Course,
    Findings,
    best_wins_of,
    course_of,
    debrief_for,
    findings_of,
)
from eightoff.shared.race.story import Lead
from eightoff.shared.solver.solving import Shortest
from eightoff.shared.text import format_time, isolated, listed

_CHART_STEPS, _LINE_SHOWN = 10, 8
_ENDINGS = {"racing": "still playing", "gave_up": "gave up", "out_of_time": "unfinished"}


def as_json(recording: Recording) -> str:
    course, best_wins = course_of(recording), best_wins_of(recording)
    by_headway, findings = course_of(recording, "headway"), _findings_of_all(recording)
    players = [
        _player(recording, index, best_wins[index], findings)
        | {"progress": course.progress[index], "headway": by_headway.progress[index]}
        for index in recording.ranking
    ]
    leads = {
        key: [{"time_ms": ms, "name": recording.players[p].name} for ms, p in one.leads]
        for key, one in (("leads", course), ("headway_leads", by_headway))
    }
    game = {"deal": recording.deal, "rules": asdict(recording.rules)}
    alone = players[0] if len(players) == 1 else {}
    return json.dumps({**game, **alone, **leads, "players": players})


def _findings_of_all(recording: Recording) -> dict[int, Findings]:
    opening = recording.opening
    return {index: findings_of(one, opening) for index, one in enumerate(recording.players)}


def _player(
    recording: Recording, index: int, best: Shortest, findings: dict[int, Findings]
) -> dict[str, object]:
    attempt, found = recording.players[index], findings[index]
    debrief, handicap = debrief_for(attempt, recording.opening), attempt.handicap
    deficit = deficit_of(recording, index, findings)
    fatal, as_recorded = found.fatal, ("name", "bot", "barred", "state", "home", "time_ms")
    return {field: getattr(attempt, field) for field in as_recorded} | {
        "place": recording.places.get(index),
        "handicap": {"cells": handicap.rules(recording.rules).cells, "delay": handicap.delay},
        "moves": attempt.moves,
        "par": best.par,
        "solver_moves": len(best.moves) or None,
        "start": found.verdicts[0],
        "end": found.verdicts[-1],
        "fatal_move": fatal.number if fatal else None,
        "played": str(fatal.move) if fatal else None,
        "instead": str(fatal.instead) if fatal else None,
        "dead_ends": len(found.dead_ends),
        "dead_end_ms": found.dead_end_ms,
        "longest_thinks": [{"move": t.move, "ms": t.length_ms} for t in found.thinks],
        "costs": debrief.costs,
        "accuracy": debrief.accuracy.percent if debrief.accuracy else None,
        "costliest": [_costly_move(costly) for costly in debrief.worst],
        "behind": _behind(recording, deficit) if deficit else None,
    }


def _costly_move(costly: CostlyMove) -> dict[str, object]:
    return {
        "move": costly.number,
        "played": str(costly.played),
        "cost": costly.cost,
        "instead": str(costly.better),
        "line": list(map(str, costly.line)),
    }


def _behind(recording: Recording, deficit: Deficit) -> dict[str, object]:
    winner = recording.players[deficit.winner].name
    return deficit._asdict() | {"winner": winner, "total_ms": deficit.total_ms}


def as_text(recording: Recording) -> str:
    opening, best_wins = recording.opening, best_wins_of(recording)
    lines, findings = [_heading(recording)], _findings_of_all(recording)
    if recording.length_ms:
        lines += ["", *_chart(recording, course_of(recording, "headway"))]
    for index in recording.ranking:
        attempt = recording.players[index]
        lines += ["", _result(recording, index)]
        told = list(_findings(attempt, findings[index], best_wins[index]))
        if deficit := deficit_of(recording, index, findings):
            winner = _name(recording.players[deficit.winner])
            told.insert(0, language("en").say(deficit_phrase(deficit, winner)))
        told += _lessons(debrief_for(attempt, opening))
        lines += [f"   {line}" for line in told]
    return "\n".join(lines)


def summary(recording: Recording) -> str:
    """One line, with the owner's result or else the winner's."""
    players = recording.players
    own = min(
        recording.ranking[0] if recording.owner is None else recording.owner, len(players) - 1
    )
    return f"{_heading(recording)}, players: {len(players)}. {_result(recording, own)}"


def _heading(recording: Recording) -> str:
    race = f"Race {recording.race}" if recording.race else ""
    deal = f"Deal {recording.deal}" if recording.deal else "Practice board"
    rules = asdict(recording.rules).items() - asdict(STANDARD).items()
    variant = " ".join(f"--{option} {value}" for option, value in sorted(rules))
    when = language("en").date_and_time(recording.date)
    return listed(filter(None, (when, recording.title, race, deal, variant)))


def _name(attempt: Attempt) -> str:
    name = isolated(attempt.name)
    if attempt.bot:
        name += " (bot)"
    if attempt.ghost:
        name += " (replay)"
    return name


def _chart(recording: Recording, course: Course) -> Iterator[str]:
    """In figures, since not every terminal has characters to draw with."""
    times = [recording.length_ms * step // _CHART_STEPS for step in range(1, _CHART_STEPS + 1)]
    decimals = 1 if recording.length_ms < 1000 * _CHART_STEPS else 0
    yield "".join(f"{format_time(time, decimals):>7}" for time in times) + "  Per cent done"
    for index in recording.ranking:
        points = course.progress[index]
        figures = (next(done for at, done in reversed(points) if at <= time) for time in times)
        yield "".join(f"{done:7}" for done in figures) + f"  {_name(recording.players[index])}"

    def told(lead: Lead) -> str:
        return f"{_name(recording.players[lead.player])} at {format_time(lead.time_ms, decimals)}"

    if course.leads:
        yield ""
        yield f"Lead changes: {len(course.leads) - 1}. Ahead: {', '.join(map(told, course.leads))}."


def _result(recording: Recording, index: int) -> str:
    attempt = recording.players[index]
    if attempt.state == "finished":
        facts = [
            f"finished in {format_time(attempt.time_ms, 1)}" if attempt.time_ms else "finished"
        ]
    else:
        facts = [f"{_ENDINGS[attempt.state]}, with {attempt.home} of {len(PACK)} cards up"]
    if attempt.handicap.cells < recording.rules.cells:
        facts.append(f"{attempt.handicap.cells} cells")
    if attempt.handicap.delay:
        facts.append(f"started {format_time(1000 * attempt.handicap.delay)} late")
    if attempt.helped:
        facts.append("with help")
    has_heats = any(other.heat for other in recording.players)
    heat = f"Heat {attempt.heat + 1}, " if has_heats else ""
    place = attempt.barred.capitalize() if attempt.barred else f"No. {recording.places[index]}"
    return f"{heat}{place}, {_name(attempt)}: {'; '.join(facts)}"


def _findings(attempt: Attempt, found: Findings, best: Shortest) -> Iterator[str]:
    start, end = found.verdicts[0], found.verdicts[-1]
    if fatal := found.fatal:
        yield f"No win was left after move {fatal.number}, {fatal.move}."
    elif start == "lost":
        yield "The game could not be won, even from the start."
    elif end == "lost":
        yield "No win was left at the end, but the solver cannot tell from which move."
    elif end == "unknown":
        yield "The solver cannot tell whether the game could still be won."
    elif attempt.state != "finished":
        yield "The game could still be won."
    yield _moves(attempt, best)
    if found.dead_ends:
        cost = format_time(found.dead_end_ms, 1)
        yield f"Dead ends undone: {len(found.dead_ends)}, costing {cost}."
    if thinks := [think for think in found.thinks if think.length_ms >= 100]:
        told = (f"{format_time(t.length_ms, 1)} at move {t.move}" for t in thinks)
        yield f"Longest thinks: {', '.join(told)}."


def _lessons(debrief: Debrief) -> Iterator[str]:
    say = language("en").say
    yield say(debrief.summary)
    for costly in debrief.worst:
        yield f"{say(costly.heading)}: {costly.played}"
        yield f"   {say(costly.about_played)}"
        yield f"   {say(costly.about_better)}"
        shown = " ".join(map(str, costly.line[:_LINE_SHOWN]))
        more = " ..." if len(costly.line) > _LINE_SHOWN else ""
        yield f"   It wins in {len(costly.line)}: {shown}{more}"
    if debrief.advice:
        yield f"Next time: {say(debrief.advice)}"


def _moves(attempt: Attempt, best: Shortest) -> str:
    made = f"Moves: {attempt.moves}"
    if not best.moves:
        return f"{made}."
    if best.par is None:
        return f"{made}. The computer's best win has {len(best.moves)}; a shorter one may exist."
    if attempt.state == "finished":
        return f"{made}. The shortest win has {best.par} ({attempt.moves - best.par:+})."
    return f"{made}. The shortest win has {best.par}."
