"""A tournament that the command line asked for, with no organiser's window."""

import logging
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path

from eightoff.server.club.merging import open_questions
from eightoff.server.core.seats import hash_token
from eightoff.server.events.tournament.command_line import EndEarly, SetUp
from eightoff.server.events.tournament.tournament import TournamentEvent
from eightoff.server.runtime.options import TournamentOptions
from eightoff.server.runtime.service import Service
from eightoff.shared.club.tally import tally_of
from eightoff.shared.errors import InputError
from eightoff.shared.formats import exports
from eightoff.shared.formats.club.standings import table_with
from eightoff.shared.formats.racefiles import SUFFIX
from eightoff.shared.protocol.club_messages import QuestionView
from eightoff.shared.protocol.codes import new_code
from eightoff.shared.protocol.links import node_prefix
from eightoff.shared.system.files import write_file
from eightoff.shared.tournament.values import Tournament

log = logging.getLogger(__name__)

# So that the big screen learns that it is over, and how it ended, before the server goes.
_LINGER_SECONDS = 3


class Headless:
    """Sets a tournament up, exports it, and under `--auto` ends it."""

    def __init__(self, service: Service, options: TournamentOptions) -> None:
        """Carries on the tournament that is in the data, or else opens one."""
        self._service, self._options = service, options
        self._exported: Tournament | None = None
        self._over_at: float | None = None
        self._asked_at = service.now()
        self._too_few_for = 0.0
        self.key = "-".join(new_code(secrets.randbelow) for _ in range(3))
        if (club := service.hub.clubs.get(options.club)) is None:
            raise InputError("That club is damaged. Restore it from a backup.")
        self._club = club
        service.hub.clubs.hold(club)
        rooms = (room for room in service.hub.rooms.values() if room.event.club is club)
        if kept := next((room for room in rooms if room.state.from_command_line), None):
            self.room = kept
            if options.afresh or (options.season and self._tournament.status == "finished"):
                self._close()
        self.carried_on = kept is not None and not kept.closed
        if not self.carried_on:
            self.room = service.hub.open_room(TournamentEvent, self._club, service.now())
        service.change(self.room, self._set_up)

    @property
    def _tournament(self) -> Tournament:
        view = self.room.event.public_view(self._service.now())
        assert view is not None  # the command line opens nothing but tournaments
        return view.tournament

    @property
    def season_link(self) -> str:
        link = node_prefix(self._service.options.node) + self._club.links.seasons
        return link if self._club.season_of(self.room.state.id) else ""

    @property
    def questions(self) -> list[QuestionView]:
        """Those that the desk will ask, and that a script can only be told of."""
        return list(open_questions(self._club))

    def _set_up(self, now: float) -> None:
        club, state, options = self._club, self.room.state, self._options
        state.key_hash = hash_token(self.key.replace("-", ""))  # the old one is not known
        club.links.make()
        club.begin(state.id, state.code)
        if options.season:
            club.count(club.evenings[state.id], options.season)
        if options.best is not None and (season := club.season_named(options.season)):
            club.rename_season(season, season, options.best)
        if club.behind and options.plan.by_rating:  # a timer may make the draw within seconds
            club.take_tally(club.packed(), tally_of(club.ledger()))
        wish = SetUp(
            plan=options.plan,
            settings=options.settings,
            entrants=tuple(options.entrants),
            start_with=options.start_with,
            carried_on=self.carried_on,
        )
        self.room.tell_event(wish, now)

    def done(self, now: float) -> bool:
        """Exports final standings whenever they change. True when it is time to exit."""
        options, room = self._options, self.room
        passed, self._asked_at = min(now - self._asked_at, 1), now  # more than that was sleep
        too_few = self._tournament.status == "too_few"
        self._too_few_for = self._too_few_for + passed if too_few else 0
        if options.start_with and self._too_few_for > room.state.limits.away_seconds:
            self._service.change(room, partial(room.tell_event, EndEarly()))
        finished = (tournament := self._tournament).status == "finished"
        if finished and tournament != self._exported:
            self._exported, self._over_at = tournament, None
            self._export(tournament)
        if not (room.closed or (finished and options.start_with)):
            self._over_at = None
        elif self._over_at is None:
            self._over_at = self._service.now()  # since the export may have taken a while
        elif now > self._over_at + _LINGER_SECONDS:
            self._close()
            return True
        return False

    def _export(self, tournament: Tournament) -> None:
        options = self._options
        files = self.room.archive.to_be_named() if options.exports else []
        races = exports.as_race_files({file.race: file.run() for file in files}, options.language)
        for name in races:
            if name.endswith(exports.DAMAGED_ENDING):
                log.warning("A race file is damaged. The export has %s in its place.", name)
        evening = self._club.evenings.get(self.room.state.id)
        table = table_with(self._club.ledger(), evening.evening.number) if evening else None
        for path in options.exports:
            try:
                written = exports.as_files(path.name, tournament, options.language, table)
                for name, content in written.items():
                    write_file(path.with_name(name), content)
                _write_races(path.with_name(f"{path.stem}-races"), races)
                log.info("The standings are in %s", path)
            except InputError as error:
                if options.start_with:
                    flags = "another --export"
                    if options.season:
                        flags += ", and no --season"
                    raise InputError(
                        "{problem} Nothing is lost: run the command again with {flags}.",
                        problem=error,
                        flags=flags,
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
