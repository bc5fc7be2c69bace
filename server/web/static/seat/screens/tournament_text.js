// A tournament in words: what is next for the guest, and where they stand.

import { heatName, roundName } from "../../common/rounds.js";
import { clockText, ordinal, tr } from "../../common/words.js";
import { now } from "../network/connection.js";
import { dotted, timeLeft } from "./race_text.js";

/** @import { Round, Row, Tournament } from "../../common/tournament.js" */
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
  const { next } = tournament;
  const round = dotted([roundName(next, planned), next.turn && heatName(next)]);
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

/** @param {Row} row */
export function classOf({ class_name: name, class_place: place }) {
  return dotted([
    name && tr("Class: {name}", { name }),
    name && place && tr("{place} in class", { place: ordinal(place) }),
  ]);
}

/** Which of its heats the player is in, or -1. @param {Round} round @param {number} player */
export function heatOf({ heats }, player) {
  return heats.findIndex((heat) => heat.some((result) => result.player === player));
}

/** Whether heats are raced in turns, and the one to come is known to be without the guest.
 * @param {Session} session @param {Tournament} tournament */
export function canSpareDevice({ player, room, isHost }, { plan, status, next, later, standings }) {
  const coming = status === "running" && room?.phase !== "dealing" ? later[0] : next;
  const entered = standings.some((row) => row.player === player);
  if (!plan.in_turns || !next || !entered || isHost) return false;
  return coming ? heatOf(coming, player) < 0 : heatOf(next, player) < 0;
}

/** The guest's part in the round that is on, or to come.
 * @param {Session} session @param {Tournament} tournament @param {Round} next */
function partIn({ player, racer, room }, { plan, status, played, later }, next) {
  const isIn = (/** @type {Round} */ round) => heatOf(round, player) >= 0;
  if (isIn(next)) {
    if (room?.phase === "racing" && !racer) return tr("This round started without you");
    if (next.kind === "final") return tr("You are in the final");
    if (plan.in_turns) return status === "running" ? "" : tr("It is your turn");
    const number = heatOf(next, player) + 1;
    return next.heats.length > 1 ? tr("You are in heat {number}", { number }) : "";
  }
  const own = later.find(isIn);
  if (own) return tr("Your turn comes in heat {number}", { number: own.turn });
  const earlier = played.filter(
    (one) => one.turn && one.number === next.number && one.kind === next.kind,
  );
  if (next.turn && earlier.some(isIn)) return tr("You have had your turn in this round");
  if ([...earlier, next].some(({ byes }) => byes.includes(player))) return tr("You have a bye");
  return next.kind === "final" ? tr("You did not reach the final") : tr("You sit this one out");
}

/** The guest's heat and standing. @param {Session} session @param {TournamentView} event */
export function prospects(session, { tournament }) {
  const { next, standings, status, plan } = tournament;
  const row = standings.find((other) => other.player === session.player);
  if (session.seat?.asks_to_enter && next) {
    return row || plan.approval
      ? [tr("You can race once the organiser has said yes.")]
      : [tr("You watch, unless the organiser lets you in")];
  }
  if (!row) return [tr("You are not entered")];
  return [
    status === "check_in" ? tr("You are checked in") : remark(row),
    next && row.state === "in" && partIn(session, tournament, next),
    row.place && tr("Your standing: {place}", { place: ordinal(row.place) }),
  ];
}

/** @param {Session} session @param {TournamentView} event */
export function when(session, { tournament: { status, plan } }) {
  if (session.status === "ended") return tr("The room has closed.");
  if (status === "running")
    return session.room?.phase === "dealing" ? tr("Finding a deal…") : timeLeft(session);
  if (session.nextRoundAt !== null) {
    const seconds = Math.max(Math.ceil((session.nextRoundAt - now()) / 1000), 0);
    return tr("Starts in {time}", { time: clockText(seconds) });
  }
  if (status === "break" && plan.break_seconds)
    return plan.in_turns
      ? tr("Waiting for more players")
      : tr("Waiting a moment for those on their way back");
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
