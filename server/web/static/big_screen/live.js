// The race that is on.

import { cell, element } from "../common/dom.js";
import { asRanked } from "../common/racers.js";
import { namesOf } from "../common/rounds.js";
import { finishText, say, tr } from "../common/words.js";
import { notice, paginate } from "./layout.js";
import { entrantLine, handicapNote, subhead } from "./lines.js";

/** @import { LiveRace } from "../common/protocol.js" */
/** @import { Group, Page } from "./layout.js" */
/** @import { Showing } from "./showing.js" */

/** @param {LiveRace} race */
export function runnersOf({ runners, ranking }) {
  const racers = runners.map((runner) => ({ ...runner, up: runner.home, ms: runner.time_ms }));
  return asRanked(racers, ranking);
}

/** @param {ReturnType<typeof runnersOf>[number]} runner */
function progressOf({ share, colour, finished, ms, remark, cardsUp, barred }) {
  if (barred) return [cell("figure why", remark)];
  const fill = cell("fill");
  fill.style.width = `${100 * share}%`;
  fill.style.setProperty("--player", `var(--player-${colour})`);
  return [
    element("span", "bar", [fill]),
    cell("figure", finished ? finishText(ms) : remark || cardsUp),
  ];
}

/** @param {Showing} showing @param {LiveRace} race @returns {Page[]} */
export function livePages(showing, race) {
  const { state } = showing;
  const { next, later } = state.tournament;
  const [runners, missing] = [runnersOf(race), race.ranking.missing ?? []];
  /** @param {number} player */
  const waiting = (player, why = "") =>
    entrantLine(showing, player, {
      className: "faint",
      before: () => [cell("place")],
      after: () => [why !== "" && cell("figure why", why)],
    });
  /** @param {ReturnType<typeof runnersOf>[number]} runner */
  const lane = (runner) =>
    entrantLine(showing, runner.player, {
      className: `runner ${runner.finished ? "finished" : runner.state === "racing" ? "racing" : "stopped"}`,
      before: () => [cell("place", runner.place)],
      after: () => progressOf(runner),
      notes: [handicapNote(state.handicaps[runner.player])],
    });
  if (!next || !runners.length) return notice("live");
  /** @type {Group[]} */
  const groups = namesOf(state, next).heats.map((name, index) => {
    const title = next.turn ? tr("Racing now: {heat}", { heat: say(name) }) : say(name);
    const lines = [
      ...runners.filter(({ heat }) => heat === index).map(lane),
      ...missing
        .filter(([, heat]) => heat === index)
        .map(([player, , why]) => waiting(player, say(why))),
    ];
    return { head: title ? subhead(title) : null, lines };
  });
  for (const turn of later.slice(0, 1)) {
    const head = subhead(tr("Next: {round}", { round: say(namesOf(state, turn).heats[0]) }));
    groups.push({ head, lines: turn.heats.flat().map(({ player }) => waiting(player)) });
  }
  if (next.byes.length)
    groups.push({
      head: subhead(tr("Go on without racing")),
      lines: next.byes.map((player) => waiting(player)),
    });
  return paginate(showing, { view: "live", groups, width: 22, ownFirst: runners.length > 8 });
}
