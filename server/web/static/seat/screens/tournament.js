// A tournament, for anyone who is not at the table: their own heat first, and then the standings.

import { heatName, roundName } from "../../common/rounds.js";
import { decimal, tr, trn } from "../../common/words.js";
import { h } from "../markup.js";
import { button, named, panel, playerLine } from "./parts.js";
import { describeHandicap, dotted } from "./race_text.js";
import { raceButtons, roomPage } from "./room.js";
import { decimalsFor, liveEntries, resultsList, stateOf } from "./standings.js";
import {
  canSpareDevice,
  classOf,
  headline,
  heatOf,
  prospects,
  remark,
  when,
} from "./tournament_text.js";

/** @import { Result, Round, Row } from "../../common/tournament.js" */
/** @import { Session } from "../network/session.js" */
/** @import { Seat, TournamentView } from "../protocol.js" */
/** @import { Page, Screen } from "./screen.js" */

const points = (/** @type {number} */ figure) => decimal(Math.round(figure * 100) / 100);

/** @param {Page} page @param {Session} session @param {TournamentView} event @returns {Screen} */
export function tournament(page, session, event) {
  const { plan, next, announcement } = event.tournament;
  const asking = Boolean(session.seat?.asks_to_enter && next);
  const title = asking ? tr("Waiting for the organiser") : headline(event);
  const header = {
    above: plan.title || tr("Tournament"),
    title,
    below: dotted(prospects(session, event)),
  };
  const first = [
    announcement && h("p.announcement", { dir: "auto" }, announcement),
    who(page, session, event),
    ...heats(page, session, event),
  ];
  const columns = [first, [standings(page, session, event)]];
  const last = asking ? [h("p", {}, keepOpen())] : footer(page, session, event);
  return { name: "tournament", title, content: roomPage(page, session, header, columns, last) };
}

const keepOpen = () => tr("Keep this page open, and your screen on.");

/** Whose seat this is, since a name is one tap from the next, and a device may go round.
 * @param {Page} page @param {Session} session @param {TournamentView} event */
function who({ visit }, { seat, room, racer, isHost }, { tournament }) {
  const row = tournament.standings.find(({ player }) => player === seat?.player);
  if (!seat || !room || !(row || seat.asks_to_enter)) return null;
  const handicap = tournament.next && describeHandicap(seat.handicap, room.settings.rules);
  const note = dotted([
    row && classOf(row),
    handicap && tr("Your handicap: {text}", { text: handicap }),
  ]);
  const raced = racer || tournament.played.some((round) => heatOf(round, seat.player) >= 0);
  const mayBeWrong = tournament.next && !isHost && (seat.asks_to_enter || !raced);
  return h(
    "div.panel.who",
    {},
    named(seat, note, false),
    mayBeWrong && button(tr("Not you?"), () => visit.backToTheList({ borrowed: false })),
  );
}

/** The one that is on; or those to come that concern the guest, and the last.
 * @param {Page} page @param {Session} session @param {TournamentView} event */
function heats(page, session, event) {
  const { plan, next, later, played, status } = event.tournament;
  const isOwn = (/** @type {Round} */ round) => heatOf(round, session.player) >= 0;
  const show = (/** @type {Round | false | null | undefined} */ round) =>
    round && ownHeat(session, event, round);
  if (next && status === "running" && session.room?.phase !== "dealing") {
    const race = [...raceButtons(page, session), resultsList(liveEntries(session))];
    return [panel(headline(event), ...race), show(later[0])];
  }
  const drawn = next && (plan.in_turns || next.heats.length > 1 || next.kind === "final");
  const ownLast = plan.in_turns && next && played.filter(isOwn).at(-1);
  return [show(drawn && next), show(later.find(isOwn)), show(ownLast || played.at(-1))];
}

/** @param {Page} page @param {Session} session @param {TournamentView} event */
function footer({ visit }, session, event) {
  const { next, status, standings: rows } = event.tournament;
  const waiting = when(session, event);
  const spare = canSpareDevice(session, event.tournament);
  const toRace = rows.some(({ player, state }) => player === session.player && state === "in");
  const advice = spare ? tr("You stay entered, and your results are kept.") : toRace && keepOpen();
  return [
    waiting && h("p", {}, waiting, advice && h("small", {}, h("br"), advice)),
    spare &&
      button(tr("Pass this device on"), () => visit.backToTheList({ borrowed: true }), {
        icon: "people",
        class: "primary",
      }),
    session.isHost &&
      next &&
      status !== "running" &&
      button(tr("Start the round"), () => visit.ask({ type: "start" }), {
        icon: "play",
        class: "primary",
      }),
  ];
}

/** Nothing of one who is here, and may race. @param {Seat | undefined} seat */
function absence(seat) {
  if (!seat || seat.expected) return tr("Not here");
  if (seat.away) return tr("Away");
  return seat.asks_to_enter ? tr("Waiting for the organiser") : "";
}

/** Nothing if the guest was in none of several.
 * @param {Session} session @param {TournamentView} event @param {Round} round */
function ownHeat({ player, room }, { tournament, rounds_planned: planned }, round) {
  const at = round.heats.length > 1 ? heatOf(round, player) : 0;
  const heat = round.heats[at];
  if (!heat || !room) return null;
  const names = new Map(tournament.standings.map((row) => [row.player, row.name]));
  const isPlayed = tournament.played.includes(round);
  const decimals = decimalsFor(
    heat.flatMap(({ standing }) => (standing?.[4] === "finished" ? [{ ms: standing[3] }] : [])),
  );
  const line = (/** @type {Result} */ result) => {
    const { player: entrant, place, standing, advanced, corrected } = result;
    const seat = room.seats.find((one) => one.player === entrant);
    const [, up, , ms, state] = standing ?? [];
    const figure =
      state &&
      dotted([
        state !== "finished" && trn("{count} up", "{count} up", up ?? 0),
        stateOf({ state, ms: ms ?? 0 }, decimals),
      ]);
    const note = dotted([
      advanced && round.kind !== "final" && tr("Goes on"),
      corrected && tr("Corrected"),
      describeHandicap(isPlayed ? result.handicap : seat?.handicap, room.settings.rules),
      !isPlayed && absence(seat),
    ]);
    return playerLine(
      entrant === player,
      isPlayed && (place ?? null),
      named({ name: names.get(entrant) ?? "" }, note, entrant === player),
      h("span.state", {}, figure || (isPlayed && !place && tr("No-show"))),
    );
  };
  const heading = dotted([roundName(round, planned), heatName(round, at)]);
  return panel(heading, h("ul.players", {}, ...heat.map(line)));
}

/** @param {Page} page @param {Session} session @param {TournamentView} event */
function standings({ visit }, session, { tournament, finalists = 0 }) {
  const { standings: rows, played, status, plan, next } = tournament;
  const seats = new Map(session.room?.seats.map((seat) => [seat.player, seat]));
  const line = (/** @type {Row} */ row) => {
    const [seat, isMe] = [seats.get(row.player), row.player === session.player];
    // In turns, most have no device just now.
    const presence = !plan.in_turns && absence(seat);
    const scores = row.points.map((figure, at) =>
      row.discarded.includes(at) ? `(${points(figure)})` : points(figure),
    );
    const settled = status === "finished" && ["in", "out"].includes(row.state);
    const note = dotted([
      scores.length > 1 && scores.join(" + "),
      finalists > 0 && row.reached && tr("In the final"),
      classOf(row),
      !settled && (remark(row) || presence),
    ]);
    return playerLine(
      isMe,
      played.length > 0 && row.place,
      named({ name: row.name, bot: seat?.bot, colour: seat?.colour }, note, isMe),
      row.total !== null && played.length > 0 && h("span.state.total", {}, points(row.total)),
    );
  };
  const here = rows.filter(({ player }) => !absence(seats.get(player))).length;
  const heading = status === "finished" ? tr("Final standings") : tr("Standings");
  return panel(
    played.length ? heading : tr("Entrants"),
    finalists > 0 &&
      next &&
      next.kind !== "final" &&
      h("p.muted", {}, tr("The best {count} reach the final.", { count: finalists })),
    status !== "finished" &&
      !plan.in_turns &&
      h("p.muted", {}, tr("{here} of {count} here", { here, count: rows.length })),
    h("ul.players", {}, ...rows.map(line)),
    session.status !== "ended" &&
      h("a.button", { href: visit.standingsUrl, target: "_blank" }, tr("Open the big screen")),
  );
}
