"""Rooms as large as a server allows, put straight into its data."""

from contextlib import closing
from datetime import date, timedelta

from msgspec.structs import replace

from eightoff.server.core.records import ActionRecord
from eightoff.server.runtime.storage.store import Store
from eightoff.shared.protocol.messages import Direct, Enter
from eightoff.shared.race.standings import Standing
from eightoff.shared.tournament.book import Played
from eightoff.shared.tournament.values import Correction, Plan
from tests.scenarios.world import World


def token_of(name):
    return f"{name:-<20}"


def large_tournament(world, entrants=250, rounds=29, corrections=0):
    """A series with one round to go. Its organiser is Olga, and its entrants are P0 and on."""
    olga = world.join("Olga", tournament=True, token=token_of("Olga"))
    olga.ask(Enter(tuple(f"P{number}" for number in range(entrants))))
    room, players = world.hub.rooms[olga.code], tuple(range(2, entrants + 2))
    register, rng = room.event.register, world.rng

    def played(race):
        standings = (Standing(p, 52, 90, rng.randrange(10**6), "finished") for p in players)
        return Played(race, race, race, "round", (players,), (), tuple(standings))

    placings = (
        Correction("place", rng.choice(players), rng.randint(1, rounds), rng.randint(1, entrants))
        for _ in range(corrections)
    )
    book = replace(
        register.book,
        plan=Plan(rounds=rounds + 1),
        played=tuple(map(played, range(1, rounds + 1))),
        corrections=tuple(placings),
    )
    world.perform(world.hub.change(room, lambda _: register.write(book), world.now))
    return olga.code


def long_season(world, names, evenings, rounds=5):
    """A club's evenings, a week apart. The earlier in the list, the stronger."""
    for week in range(evenings):
        world.today = str(date(2026, 1, 2) + timedelta(weeks=week))
        organiser = world.set_up(*names, season="Winter", rounds=rounds)
        fill_in_results(world, world.hub.rooms[organiser.code])
        organiser.ask(Direct("close"))


def fill_in_results(world, room, rounds=None):
    register = room.event.register
    players = tuple(register.book.names())

    def played(race):
        times = ((p, round(1000 * world.rng.gauss(400 + 2 * p, 60))) for p in players)
        standings = tuple(Standing(p, 52, 90, ms, "finished") for p, ms in times)
        return Played(race, race, race, "round", (players,), (), standings)

    races = tuple(map(played, range(1, (rounds or register.book.plan.rounds) + 1)))
    book = replace(register.book, played=races)
    world.perform(world.hub.change(room, lambda _: register.write(book), world.now))


def long_race(world, racers=45, actions=5000):
    """Its host is R0. The actions are on disk only, so the server must be restarted."""
    host = world.join("R0", token=token_of("R0"))
    for number in range(1, racers):
        world.join(f"R{number}", host.code, token=token_of(f"R{number}"))
    host.send_raw(type="configure", deal=1)
    world.start(host)
    room = world.hub.rooms[host.code].state.id
    for player in range(1, racers + 1):
        time_ms = 0
        for seq in range(1, actions + 1):
            time_ms += world.rng.randrange(1000)
            world.store.add(
                ActionRecord(room, 1, player, seq, time_ms, "3D-e" if seq % 2 else "undo")
            )
    world.store.commit()
    world.now += actions
    return host.code


def in_data(folder, *builders):
    """Returns the codes."""
    world = World(store=Store(folder))
    with closing(world.store):
        codes = [build(world) for build in builders]
        world.store.commit(clock=world.now)
    return codes
