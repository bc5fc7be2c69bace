// A tournament in words: what is next for the guest, and where they stand.

import { roundName } from "../../common/rounds.js";
import { clockText, ordinal, tr } from "../../common/words.js";
import { now } from "../network/connection.js";
import { timeLeft } from "./race_text.js";

/** @import { Row } from "../../common/tournament.js" */
/** @import { Session } from "../network/session.js" */
/** @import { TournamentView } from "../protocol.js" */

/** @param {TournamentView} event */
export function headline({ tournament, rounds_planned: planned }) {
  if (!tournament.next) {
    const winners = tournament.standings.filter(({ place }) => place === 1);
    return winners.length === 1
      ? tr("{name} won", { name: winners[0].name })
      : tr("The tournament is over.");
  }
  const round = roundName(tournament.next, planned);
  return tournament.status === "running" ? round : tr("Next: {round}", { round });
}

/** @param {Row} row */
export function remark({ state }) {
  return {
    in: "",
    out: tr("Knocked out"),
    withdrawn: tr("Withdrawn"),
    disqualified: tr("Disqualified"),
  }[state];
}

/** The guest's heat and standing. @param {Session} session @param {TournamentView} event */
export function prospects({ player, seat, racer, room }, { tournament }) {
  const { next, standings, status } = tournament;
  const row = standings.find((other) => other.player === player);
  if (seat?.asks_to_enter && next) return [tr("You watch, unless the organiser lets you in")];
  if (!row) return [tr("You are not entered")];
  const facts = [status === "check_in" ? tr("You are checked in") : remark(row)];
  const heat =
    next?.heats.findIndex((results) => results.some((result) => result.player === player)) ?? -1;
  if (heat >= 0 && room?.phase === "racing" && !racer)
    facts.push(tr("This round started without you"));
  else if (next && heat >= 0 && next.heats.length > 1)
    facts.push(tr("You are in heat {number}", { number: heat + 1 }));
  if (next && heat < 0 && row.state === "in") {
    facts.push(next.byes.includes(player) ? tr("You have a bye") : tr("You sit this one out"));
  }
  return [...facts, row.place ? tr("Your standing: {place}", { place: ordinal(row.place) }) : ""];
}

/** @param {Session} session @param {TournamentView} event */
export function when(session, { tournament: { status, plan } }) {
  if (status === "running")
    return session.room?.phase === "dealing" ? tr("Finding a deal…") : timeLeft(session);
  if (session.nextRoundAt !== null) {
    const seconds = Math.max(Math.ceil((session.nextRoundAt - now()) / 1000), 0);
    return tr("Starts in {time}", { time: clockText(seconds) });
  }
  if (status === "break" && plan.break_seconds)
    return tr("Waiting a moment for those on their way back");
  const byHand = session.room?.host
    ? tr("The organiser starts it")
    : tr("Waiting for more players");
  const words = {
    check_in: byHand,
    break: byHand,
    paused: tr("Paused"),
    too_few: tr("Paused: fewer than two players"),
  };
  return status === "finished" ? "" : words[status];
}
