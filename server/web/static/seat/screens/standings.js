// A race's standings: as lanes beside a table, and as a list of results.

import { describeHandicap } from "../../common/handicaps.js";
import { asRanked, decimalsFor } from "../../common/racers.js";
import { h } from "../../common/ui/markup.js";
import { colourOf, fittedName, icon, named, playerLine } from "../../common/ui/parts.js";
import { finishText, joined, ordinal, say, tr, trn } from "../../common/words.js";

/** @import { Session } from "../network/session.js" */
/** @import { EndPreview, Missing, Standing } from "../../common/protocol.js" */
/** @typedef {ReturnType<typeof liveLines>[number]} RacerLine */

/** @param {Session} session @param {(player: number) => Standing | null | undefined} countedOf */
function racersOf(session, countedOf) {
  const { race } = session;
  if (!race) return [];
  const seats = new Map(session.room?.seats.map((seat) => [seat.player, seat]));
  return race.racers.map(({ name, bot, ghost, heat = 0, handicap, colour, standing }) => {
    const [player, up, moves, ms, state] = session.standings.get(standing[0]) ?? standing;
    return {
      player,
      name,
      bot,
      ghost,
      colour,
      heat,
      up: countedOf(player)?.[1] ?? up,
      moves,
      ms,
      state,
      headway: session.outlooks.get(player)?.headway ?? 0,
      isMe: player === session.player,
      seat: seats.get(player),
      note: describeHandicap(handicap, race.settings.rules),
    };
  });
}

/** Whether a heat is to be listed: the guest's own, or any if they are in none.
 * @param {Session} session @param {number} heat */
function concerns({ racer }, heat) {
  return !racer || heat === (racer.heat ?? 0);
}

/** @param {Session} session */
export function liveLines(session, everyHeat = false) {
  const racers = racersOf(session, (player) => session.outlooks.get(player)?.if_stopped);
  const listed = racers.filter(({ heat }) => everyHeat || concerns(session, heat));
  return asRanked(listed, session.ranking);
}

/** @param {Session} session @param {EndPreview} preview */
export function previewedLines(session, { ranking, standings }) {
  const counted = new Map(standings.map((standing) => [standing[0], standing]));
  return asRanked(
    racersOf(session, (player) => counted.get(player)),
    ranking,
  );
}

/** The two whom the server says are worth watching. @param {Session} session */
export function closestFight(session) {
  return liveLines(session, true).filter(({ player }) => session.ranking.fight?.includes(player));
}

/** The time of a finish, or a word for one who has stopped. @param {RacerLine} line */
function stateOf({ finished, ms, remark }, decimals = 1) {
  return finished ? finishText(ms, decimals) : remark;
}

/** @param {RacerLine} line */
export function spoken(line) {
  const { place, ghost, figure, cardsUp, up } = line;
  const name = ghost ? tr("{name} (replay)", { name: line.name }) : line.name;
  const cards = trn("{count} card up", "{count} cards up", up);
  return joined(
    [place && ordinal(place), name, figure !== cardsUp && figure, cards, stateOf(line)],
    ", ",
  );
}

/** The leader, the guest and those on either side; then more of the leaders.
 * @param {RacerLine[]} everyone @param {number} room */
export function nearest(everyone, room) {
  const own = Math.max(
    everyone.findIndex(({ isMe }) => isMe),
    0,
  );
  const wanted = [...new Set([own, 0, own - 1, own + 1, ...everyone.keys()])];
  const shown = wanted.filter((at) => at in everyone).slice(0, room);
  return everyone.filter((_, at) => shown.includes(at));
}

/** @param {RacerLine} line @param {RacerLine[]} everyone */
export function lane(line, everyone) {
  const figure = stateOf(line) || line.figure;
  const stopped = line.state !== "racing" && !line.finished;
  return h(
    "span.lane",
    {
      class: joined([line.finished && "finished", stopped && "stopped", line.isMe && "own"], " "),
      "--share": line.share,
      "--player": colourOf(line.colour),
    },
    h("span.unseen", {}, spoken(line)),
    h(
      "span.lane-text",
      { "aria-hidden": "true" },
      line.place !== null && h("span.place", {}, String(line.place)),
      line.ghost && icon("ghost"),
      fittedName(line.name, everyone),
      h("span.figure", {}, figure),
    ),
  );
}

/** With those who were drawn for the race, and are not in it. @param {Session} session */
export function liveResults(session) {
  const missing = (session.ranking.missing ?? []).filter(([, heat]) => concerns(session, heat));
  const names = new Map(session.room?.seats.map(({ player, name }) => [player, name]));
  const line = (/** @type {Missing} */ [player, heat, why]) => {
    const isMe = player === session.player;
    const who = named({ name: names.get(player) ?? "" }, "", isMe);
    return { heat, item: playerLine(isMe, null, who, h("span.state.muted", {}, say(why))) };
  };
  return byHeat([...resultItems(liveLines(session)), ...missing.map(line)]);
}

/** @param {RacerLine[]} everyone */
export function resultsList(everyone) {
  return byHeat(resultItems(everyone));
}

/** @param {RacerLine[]} everyone */
function resultItems(everyone) {
  const decimals = decimalsFor(everyone.filter(({ finished }) => finished).map(({ ms }) => ms));
  return everyone.map((line) => {
    const { up, moves, isMe, state, heat } = line;
    const note = joined([
      state === "racing" && line.figure !== line.cardsUp && line.figure,
      trn("{count} card up", "{count} cards up", up),
      trn("{count} move", "{count} moves", moves),
      line.note,
    ]);
    const result = h(
      "span.state",
      { class: line.finished ? "total good" : "muted" },
      stateOf(line, decimals),
    );
    return { heat, item: playerLine(isMe, line.place, named(line, note, isMe), result) };
  });
}

/** @param {ReturnType<typeof resultItems>} items */
function byHeat(items) {
  const heats = [...new Set(items.map(({ heat }) => heat))].sort((one, other) => one - other);
  const list = (/** @type {number} */ number) => [
    heats.length > 1 && h("h3", {}, tr("Heat {number}", { number: number + 1 })),
    h("ol.players", {}, ...items.filter(({ heat }) => heat === number).map(({ item }) => item)),
  ];
  return h("div", {}, ...heats.flatMap(list));
}
