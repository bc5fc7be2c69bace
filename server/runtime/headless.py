"""A tournament that the command line asked for, with no organiser's window."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from eightoff.server.club.merging import open_questions
from eightoff.server.core.seats import hash_token
from eightoff.server.events import listing
from eightoff.server.events.tournament import TournamentEvent
from eightoff.server.runtime.dispatcher import log
from eightoff.server.runtime.options import TournamentOptions
from eightoff.server.runtime.service import Service
from eightoff.shared.club.tally import tally_of
from eightoff.shared.errors import InputError
from eightoff.shared.formats import exports
from eightoff.shared.formats.racefiles import SUFFIX
from eightoff.shared.protocol.club_messages import QuestionView
from eightoff.shared.protocol.codes import new_code
from eightoff.shared.system.files import write_file
from eightoff.shared.tournament.book import Book
from eightoff.shared.tournament.values import Correction, Tournament

# So that the players and the big screen get the final standings before the server goes.
_LINGER_SECONDS = 2


class Headless:
    """Sets a tournament up, exports it, and under `--auto` ends it."""

    def __init__(self, service: Service, options: TournamentOptions) -> None:
        """Carries on the tournament that is in the data, or else opens one."""
        self._service, self._options = service, options
        self._exported: Tournament | None = None
        self._finished_at: float | None = None
        self._asked_at = service.now()
        self._too_few_for = 0.0
        self.key = "-".join(new_code(secrets.randbelow) for _ in range(3))
        kept = next(
            (room for room in service.hub.rooms.values() if room.event.from_command_line), None
        )
        finished = kept and (shown := kept.event.tournament(0)) and shown.status == "finished"
        if kept and (options.afresh or (options.season and finished)):
            self.room = kept
            self._close()
            kept = None
        self.carried_on = kept is not None
        self.room = kept or service.hub.open_room(TournamentEvent, service.now())
        self._event = cast(TournamentEvent, self.room.event)
        self._register = self._event.register
        service.change(self.room, self._set_up)

    @property
    def season_link(self) -> str:
        club = self._register.club
        return club.link if club.season_of(self.room.state.id) else ""

    @property
    def questions(self) -> list[QuestionView]:
        """Those that the desk will ask, and that a script can only be told of."""
        return list(open_questions(self._register.club))

    def _set_up(self, now: float) -> None:
        register, options = self._register, self._options
        register.key_hash = hash_token(self.key.replace("-", ""))  # the old one is not known
        register.start_with, club = options.start_with, register.club
        club.make_link()
        club.begin(register.state.id, register.state.code)
        if options.season:
            club.count(club.evenings[register.state.id], options.season)
        if options.best is not None and (season := club.season_named(options.season)):
            club.rename_season(season, season, options.best)
        if club.behind and options.plan.by_rating:  # a timer may make the draw within seconds
            club.take_tally(club.packed(), tally_of(club.ledger()))
        if not self.carried_on:
            register.state.settings = options.settings
            register.write(Book(options.plan))
            listing.expect(register, options.entrants, now)
        elif options.start_with and not register.book.plan.break_seconds:
            plan = replace(register.book.plan, break_seconds=options.plan.break_seconds)
            register.write(replace(register.book, plan=plan))
        register.paused &= not options.start_with

    def _end_early(self, now: float) -> None:
        self._register.write(self._register.correct(Correction("finish")))

    def done(self, now: float) -> bool:
        """Exports final standings whenever they change. True when it is time to exit."""
        options, register, state = self._options, self._register, self.room.state
        passed, self._asked_at = min(now - self._asked_at, 1), now  # more than that was sleep
        self._too_few_for = self._too_few_for + passed if register.status == "too_few" else 0
        if options.start_with and self._too_few_for > state.limits.away_seconds:
            self._service.change(self.room, self._end_early)  # there is no organiser to do it
        if register.outcome.next or not state.between_races:
            self._finished_at = None
            return self.room.closed
        if (tournament := self._event.tournament(now)) != self._exported:
            self._exported, self._finished_at = tournament, now
            self._export(tournament)
        if options.start_with and now > (self._finished_at or now) + _LINGER_SECONDS:
            self._close()
        return self.room.closed

    def _export(self, tournament: Tournament) -> None:
        options = self._options
        files = self.room.archive.to_be_named() if options.exports else []
        races = exports.as_race_files({file.race: file.run() for file in files}, options.language)
        for name in races:
            if name.endswith(exports.DAMAGED_ENDING):
                log.warning("A race file is damaged. The export has %s in its place.", name)
        for path in options.exports:
            try:
                write_file(path, exports.as_file(path.name, tournament, options.language))
                _write_races(path.with_name(f"{path.stem}-races"), races)
                log.info("The standings are in %s", path)
            except InputError as error:
                if options.start_with:
                    raise InputError(
                        "{problem} Nothing is lost: run the command again with {flags}.",
                        problem=error,
                        flags="another --export" + ", and no --season" * bool(options.season),
                    ) from None
                # Perhaps it is open in Excel, which is no reason to send the players away.
                log.warning("%s The big screen's page links to the same results.", error)

    def _close(self) -> None:
        self._service.change(self.room, self.room.close)


def _write_races(folder: Path, races: dict[str, bytes]) -> None:
    """In place of those of an earlier export, or two tournaments would be mixed."""
    for name, content in races.items():
        write_file(folder / name, content)
    for earlier in folder.glob(f"race-[0-9][0-9]{SUFFIX}*"):
        if earlier.name not in races and earlier.name.endswith((SUFFIX, exports.DAMAGED_ENDING)):
            with suppress(OSError):
                earlier.unlink()
