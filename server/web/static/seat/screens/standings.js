// A race's standings: as lanes beside a table, and as a list of results.

import { finishText, ordinal, tr, trn } from "../../common/words.js";
import { PACK } from "../game/cards.js";
import { h } from "../markup.js";
import { named, playerLine } from "./parts.js";
import { describeHandicap, dotted } from "./race_text.js";

/** @import { Session } from "../network/session.js" */
/** @import { Standing } from "../protocol.js" */
/** @typedef {ReturnType<typeof entries>[number]} Entry */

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
  return field.map(({ name, bot, heat, handicap, points, standing }, at) => {
    const ahead = field[at - 1];
    if (ahead?.heat !== heat) heatStart = at;
    if (at === heatStart || byResult(ahead.standing, standing)) place = at - heatStart + 1;
    const [player, up, moves, ms, state] = standing;
    const [isMe, seat] = [player === session.player, seats.get(player)];
    const note = describeHandicap(handicap, race.settings.rules);
    return { player, name, bot, heat, place, up, moves, ms, state, isMe, seat, note, points };
  });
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
  return dotted([ordinal(entry.place), entry.name, cards, stateOf(entry)], ", ");
}

/** As many as there is room for: the leaders, and then the guest with those nearest.
 * @param {Entry[]} everyone @param {number} room */
export function nearest(everyone, room) {
  const own = everyone.findIndex(({ isMe }) => isMe);
  if (own < room) return everyone.slice(0, room);
  const near = room > 3 ? everyone.slice(own - 1, own + 2) : [everyone[own]];
  return [...everyone.slice(0, room - near.length), ...near];
}

/** @param {Entry} entry */
export function lane(entry) {
  return h(
    "span.lane",
    { class: dotted([entry.state, entry.isMe && "own"], " "), "--share": entry.up / PACK.length },
    h("span.unseen", {}, spoken(entry)),
    h(
      "span.lane-text",
      { "aria-hidden": "true" },
      h("span.place", {}, String(entry.place)),
      h("bdi.name", {}, entry.name),
      h("span.figure", {}, stateOf(entry) || String(entry.up)),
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
