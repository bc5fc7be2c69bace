// Chooses the pages for the server's state. Results are shown as given, never worked out.

import { cell, element } from "../common/dom.js";
import { namesOf } from "../common/rounds.js";
import { isolated, language, say, tr, trc, trn } from "../common/words.js";
import { bracketPages } from "./bracket.js";
import { drawPages } from "./heats.js";
import { notice, paginate } from "./layout.js";
import { entrantLine, handicapNote, hasLeft, presenceKey, presenceOf } from "./lines.js";
import { livePages, runnersOf } from "./live.js";
import { standingsPages } from "./standings.js";

/** @import { Page } from "./layout.js" */
/** @import { LiveRace, StandingsRow, BigScreen } from "../common/protocol.js" */
/** @import { Showing } from "./showing.js" */

/** @typedef {{says: string[], alert?: string, pages: Page[]}} Scene The pages take turns. */

/** @param {BigScreen} state */
function comingName(state) {
  const { next } = state.tournament;
  return next ? say(namesOf(state, next).title) : "";
}

/** @param {Showing} showing @param {StandingsRow[]} expected */
function checkInPages(showing, expected) {
  const lines = [...expected]
    .sort((a, b) => a.name.localeCompare(b.name, language))
    .map(({ player, guest }) => {
      const { isHere, sign, note } = presenceOf(showing, player);
      return entrantLine(showing, player, {
        className: isHere ? "here" : "faint",
        before: () => [sign()],
        notes: [note, guest && tr("Guest"), handicapNote(showing.state.handicaps[player])],
      });
    });
  if (!lines.length) return notice("check_in", cell("", tr("Waiting for the first player")));
  return paginate(showing, {
    view: "check_in",
    groups: [{ lines }],
    width: 10.5,
    key: presenceKey(),
  });
}

/** @param {Showing} showing @returns {Scene} */
function checkIn(showing) {
  const { tournament } = showing.state;
  const expected = tournament.standings.filter((row) => !hasLeft(row));
  const [here, all] = [
    expected.filter((r) => presenceOf(showing, r.player).isHere).length,
    expected.length,
  ];
  const count = trn("{count} of {all} checked in", "{count} of {all} checked in", here, { all });
  const turns = tournament.next?.turn ? drawPages(showing) : [];
  const draw = all > 1 ? [...turns, ...bracketPages(showing)] : [];
  // With heats in turns, only the first heat has devices to check in on.
  const gathered = draw.length > 0 && (here === all || turns.length > 0);
  if (gathered) return { says: [count, tr("The first draw")], pages: draw };
  return { says: [count], pages: [...checkInPages(showing, expected), ...draw] };
}

/** @param {Showing} showing @param {LiveRace} live @returns {Scene} */
function race(showing, live) {
  const runners = runnersOf(live).filter(({ barred }) => !barred);
  const [done, all] = [runners.filter(({ finished }) => finished).length, runners.length];
  const finished = trn("{count} of {all} finished", "{count} of {all} finished", done, { all });
  const closing = live.ranking.by_cards ? tr("If it ended now") : "";
  return { says: [comingName(showing.state), finished, closing], pages: livePages(showing, live) };
}

/** @param {Showing} showing @returns {Scene} */
function pause(showing) {
  const { status, next, plan } = showing.state.tournament;
  const [bracket, round] = [bracketPages(showing), comingName(showing.state)];
  const called = plan.in_turns || (next?.kind !== "round" && !bracket.length);
  const standings = bracket.length && showing.area ? [] : standingsPages(showing);
  const paused = status === "paused" ? tr("Paused") : "";
  return {
    says: [
      bracket.length || called ? "" : tr("Standings"),
      round && tr("Next: {round}", { round }),
    ],
    alert: status === "too_few" ? tr("Paused: too few players") : paused,
    pages: [...(called ? drawPages(showing) : []), ...bracket, ...standings],
  };
}

/** @param {Showing} showing @returns {Scene} */
function end(showing) {
  const first = showing.state.tournament.standings.filter((row) => row.place === 1);
  const winners = trn("Winner: {names}", "Winners: {names}", first.length, {
    names: first.map((row) => isolated(row.name)).join(", "),
  });
  const [standings, bracket] = [standingsPages(showing), bracketPages(showing)];
  const says = [tr("Final standings"), first.length ? winners : ""];
  const farOff = showing.area && standings.length > 1; // a hall should not wait minutes for it
  return { says, pages: farOff ? [...bracket, ...standings] : [...standings, ...bracket] };
}

/** `clock` is null unless a round runs.
 * @param {Showing} showing @param {number | null} clock @param {boolean} closed @returns {Scene} */
export function scene(showing, clock, closed) {
  const { status } = showing.state.tournament;
  if (status === "finished") return end(showing);
  if (closed)
    return {
      says: [tr("Standings")],
      alert: tr("The tournament is over."),
      pages: standingsPages(showing),
    };
  if (clock === null || !showing.state.race)
    return status === "check_in" ? checkIn(showing) : pause(showing);
  if (clock >= 0) return race(showing, showing.state.race);
  const words = cell("", trc("to everyone", "Get ready"));
  const pages = notice("countdown", words, element("b", "count", ""));
  return { says: [comingName(showing.state)], pages };
}
