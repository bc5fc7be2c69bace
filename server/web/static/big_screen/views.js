// Chooses the pages for the server's state. Results are shown as given, never worked out.

import { cell, element } from "../common/dom.js";
import { heatName, roundName } from "../common/rounds.js";
import { isolated, language, tr, trc, trn } from "../common/words.js";
import { bracketPages } from "./bracket.js";
import { drawPages } from "./heats.js";
import { notice, paginate } from "./layout.js";
import { entrantLine, handicapNote, hasLeft, sign } from "./lines.js";
import { livePages } from "./live.js";
import { standingsPages } from "./standings.js";

/** @import { Key, Page } from "./layout.js" */
/** @import { Row, Showing, State } from "./state.js" */

/** @typedef {{says: string[], alert?: string, pages: Page[]}} Scene The pages take turns. */

/** @param {State} state */
function comingName({ tournament: { next }, stages, rounds_planned: planned }) {
  if (!next) return "";
  const final = stages.find(({ kind }) => kind === "final");
  const round = roundName(next, planned ?? final?.number);
  return next.turn ? `${round} · ${heatName(next)}` : round;
}

/** @param {Showing} showing @param {Row[]} expected */
function checkInPages(showing, expected) {
  const { checked_in: checkedIn, handicaps } = showing.state;
  const [present, absent] = [tr("Checked in"), tr("Not here")];
  const lines = [...expected]
    .sort((a, b) => a.name.localeCompare(b.name, language))
    .map(({ player, guest }) => {
      const here = checkedIn.includes(player);
      return entrantLine(showing, player, {
        className: here ? "here" : "faint",
        before: () => [here ? sign("tick", present) : sign("ring", absent)],
        notes: [guest && tr("Guest"), handicapNote(handicaps[player])],
      });
    });
  if (!lines.length) return notice("check_in", cell("", tr("Waiting for the first player")));
  /** @type {Key} */
  const key = [
    ["tick", present],
    ["ring", absent],
  ];
  return paginate(showing, { view: "check_in", groups: [{ lines }], width: 10.5, key });
}

/** @param {Showing} showing @returns {Scene} */
function checkIn(showing) {
  const { tournament, checked_in: checkedIn } = showing.state;
  const expected = tournament.standings.filter((row) => !hasLeft(row));
  const [here, all] = [
    expected.filter((r) => checkedIn.includes(r.player)).length,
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

/** @param {Showing} showing @returns {Scene} */
function race(showing) {
  const { runners } = showing.state;
  const [done, all] = [runners.filter(({ state }) => state === "finished").length, runners.length];
  const finished = trn("{count} of {all} finished", "{count} of {all} finished", done, { all });
  const closing = runners.some((runner) => runner.if_stopped) ? tr("If it ended now") : "";
  return { says: [comingName(showing.state), finished, closing], pages: livePages(showing) };
}

/** @param {Showing} showing @returns {Scene} */
function pause(showing) {
  const { status, next } = showing.state.tournament;
  const [bracket, round] = [bracketPages(showing), comingName(showing.state)];
  const called = next?.turn || (next?.kind === "final" && !bracket.length);
  const standings = bracket.length && showing.room ? [] : standingsPages(showing);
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
  const farOff = showing.room && standings.length > 1; // a hall should not wait minutes for it
  return { says, pages: farOff ? [...bracket, ...standings] : [...standings, ...bracket] };
}

/** `clock` is null unless a round runs.
 * @param {Showing} showing @param {number | null} clock @param {boolean} closed @returns {Scene} */
export function scene(showing, clock, closed) {
  const { status } = showing.state.tournament;
  if (status === "finished") return end(showing);
  if (closed) return { says: [tr("Standings")], pages: standingsPages(showing) };
  if (clock === null) return status === "check_in" ? checkIn(showing) : pause(showing);
  if (clock >= 0) return race(showing);
  const words = cell("", trc("to everyone", "Get ready"));
  const pages = notice("countdown", words, element("b", "count", ""));
  return { says: [comingName(showing.state)], pages };
}
