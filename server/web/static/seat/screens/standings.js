// A race's standings: as lanes beside a table, and as a list of results.

import { finishText, ordinal, tr, trn } from "../../common/words.js";
import { PACK } from "../game/cards.js";
import { h } from "../markup.js";
import { now } from "../network/connection.js";
import { colourOf, fittedName, named, playerLine } from "./parts.js";
import { describeHandicap, dotted } from "./race_text.js";

/** @import { Session } from "../network/session.js" */
/** @import { Standing } from "../protocol.js" */
/** @typedef {ReturnType<typeof entries>[number]} Entry */

const LAST_MINUTE_MS = 60_000;

/** By cards up, then by who got there first. @param {Standing} one @param {Standing} other */
const byResult = (one, other) => other[1] - one[1] || one[3] - other[3];

/** Those in the guest's heat, or in all of them; best first. @param {Session} session */
export function entries(session, everyHeat = false) {
  const { race, racer: own } = session;
  if (!race) return [];
  const seats = new Map(session.room?.seats.map((seat) => [seat.player, seat]));
  const field = race.racers
    .map(({ heat = 0, ...racer }) => ({
      ...racer,
      heat,
      standing: session.standings.get(racer.standing[0]) ?? racer.standing,
    }))
    .filter(({ heat }) => everyHeat || !own || heat === (own.heat ?? 0))
    .sort((one, other) => one.heat - other.heat || byResult(one.standing, other.standing));
  let [heatStart, place] = [0, 0];
  return field.map(({ name, bot, heat, handicap, colour, standing }, at) => {
    const ahead = field[at - 1];
    if (ahead?.heat !== heat) heatStart = at;
    if (at === heatStart || byResult(ahead.standing, standing)) place = at - heatStart + 1;
    const [player, up, moves, ms, state] = standing;
    const [isMe, seat] = [player === session.player, seats.get(player)];
    const note = describeHandicap(handicap, race.settings.rules);
    const headway = /** @type {number | null} While the end is not near. */ (null);
    return {
      player,
      name,
      bot,
      colour,
      heat,
      place,
      up,
      moves,
      ms,
      state,
      isMe,
      seat,
      note,
      headway,
    };
  });
}

/** By headway; but near the deadline, and once it is over, in the order that counts.
 * @param {Session} session @returns {Entry[]} */
export function liveEntries(session, everyHeat = false) {
  if (!["countdown", "racing"].includes(session.room?.phase ?? ""))
    return entries(session, everyHeat);
  const closing = isLastMinute(session);
  const field = entries(session, everyHeat).map((entry) => {
    const { headway = 0, if_stopped: counted } = session.outlooks.get(entry.player) ?? {};
    if (!closing) return { ...entry, headway };
    return counted ? { ...entry, up: counted[1], ms: counted[3] } : entry;
  });
  const time = (/** @type {Entry} */ one) => (closing || one.state === "finished" ? one.ms : 0);
  const order = (/** @type {Entry} */ one, /** @type {Entry} */ other) =>
    shareOf(other) - shareOf(one) || other.up - one.up || time(one) - time(other);
  field.sort(
    (one, other) => one.heat - other.heat || order(one, other) || one.player - other.player,
  );
  field.forEach((entry, at) => {
    const ahead = field[at - 1];
    const level = ahead?.heat === entry.heat && !order(ahead, entry);
    entry.place = level ? ahead.place : at + 1 - field.findIndex(({ heat }) => heat === entry.heat);
  });
  return field;
}

/** @param {Session} session */
export function isLastMinute(session) {
  return session.left(now()) <= LAST_MINUTE_MS;
}

/** @param {Entry} entry */
function shareOf({ headway, up }) {
  return headway === null ? up / PACK.length : headway / 100;
}

/** @param {Entry} entry */
function figureOf({ headway, up }) {
  return headway === null
    ? trn("{count} up", "{count} up", up)
    : tr("{share}%", { share: headway });
}

/** The two who are nearest each other, of those still racing; people before bots.
 * @param {Entry[]} everyone */
export function closestFight(everyone) {
  const racing = everyone.filter(({ state }) => state === "racing");
  const dullness = (/** @type {Entry[]} */ [one, other]) =>
    shareOf(one) - shareOf(other) + (one.bot && other.bot ? 2 : 0);
  const pairs = racing
    .slice(1)
    .map((other, at) => [racing[at], other])
    .filter(([one, other]) => one.heat === other.heat);
  return pairs.sort((one, other) => dullness(one) - dullness(other))[0] ?? racing.slice(0, 1);
}

/** Tenths, or as many more digits as it takes for different times to look different.
 * @param {{ms: number}[]} results */
export function decimalsFor(results) {
  const distinct = (/** @type {number} */ decimals) =>
    new Set(results.map(({ ms }) => finishText(ms, decimals))).size;
  return [1, 2].find((decimals) => distinct(decimals) === distinct(3)) ?? 3;
}

/** The time of a finish, or a word for one who has stopped.
 * @param {Pick<Entry, "state" | "ms"> & {seat?: Entry["seat"]}} entry */
export function stateOf({ state, ms, seat }, decimals = 1) {
  if (state === "racing") return seat?.away ? tr("Away") : "";
  if (state === "finished") return finishText(ms, decimals);
  return state === "gave_up" ? tr("Gave up") : tr("Unfinished");
}

/** @param {Entry} entry */
export function spoken(entry) {
  const cards = trn("{count} card up", "{count} cards up", entry.up);
  const far = entry.headway === null ? cards : figureOf(entry);
  return dotted([ordinal(entry.place), entry.name, far, stateOf(entry)], ", ");
}

/** The leader, the guest and those on either side; then more of the leaders.
 * @param {Entry[]} everyone @param {number} room */
export function nearest(everyone, room) {
  const own = Math.max(
    everyone.findIndex(({ isMe }) => isMe),
    0,
  );
  const wanted = [...new Set([own, 0, own - 1, own + 1, ...everyone.keys()])];
  const shown = wanted.filter((at) => at in everyone).slice(0, room);
  return everyone.filter((_, at) => shown.includes(at));
}

/** @param {Entry} entry @param {Entry[]} everyone */
export function lane(entry, everyone) {
  return h(
    "span.lane",
    {
      class: dotted([entry.state, entry.isMe && "own"], " "),
      "--share": shareOf(entry),
      "--player": colourOf(entry.colour),
    },
    h("span.unseen", {}, spoken(entry)),
    h(
      "span.lane-text",
      { "aria-hidden": "true" },
      h("span.place", {}, String(entry.place)),
      fittedName(entry.name, everyone),
      h("span.figure", {}, stateOf(entry) || figureOf(entry)),
    ),
  );
}

/** The sentence that sums a race up. @param {Entry[]} everyone */
export function outcome(everyone) {
  const own = everyone.find(({ isMe }) => isMe);
  const [winner, ...tied] = everyone.filter(({ place }) => place === 1);
  if (!winner?.up || (everyone.length === 1 && winner.up < PACK.length))
    return tr("The race is over");
  if (tied.length) return tr("A tie for first place");
  if (own === winner) return tr("You won!");
  const { name } = winner;
  return own
    ? tr("{name} won. You came {place}.", { name, place: ordinal(own.place) })
    : tr("{name} won", { name });
}

/** @param {Entry[]} everyone */
export function resultsList(everyone) {
  const decimals = decimalsFor(everyone.filter(({ state }) => state === "finished"));
  const line = (/** @type {Entry} */ entry) => {
    const { up, moves, isMe, state } = entry;
    const note = dotted([
      entry.headway !== null && state === "racing" && figureOf(entry),
      trn("{count} card up", "{count} cards up", up),
      trn("{count} move", "{count} moves", moves),
      entry.note,
    ]);
    const result = h(
      "span.state",
      { class: state === "finished" ? "total good" : "muted" },
      stateOf(entry, decimals),
    );
    return playerLine(isMe, entry.place, named(entry, note, isMe), result);
  };
  const heats = [...new Set(everyone.map(({ heat }) => heat))];
  const list = (/** @type {number} */ number) => [
    heats.length > 1 && h("h3", {}, tr("Heat {number}", { number: number + 1 })),
    h("ol.players", {}, ...everyone.filter(({ heat }) => heat === number).map(line)),
  ];
  return h("div", {}, ...heats.flatMap(list));
}
