// The race that is on.

import { cell, element } from "../common/dom.js";
import { heatName } from "../common/rounds.js";
import { finishText, tr, trn } from "../common/words.js";
import { notice, paginate } from "./layout.js";
import { entrantLine, handicapNote, subhead } from "./lines.js";

/** @import { Group, Page } from "./layout.js" */
/** @import { Runner, Showing } from "./state.js" */

const PACK = 52;

/** By headway; but in the last minute, by what would count.
 * @param {Runner} runner @param {Runner[]} heat */
function placeOf(runner, heat) {
  if (runner.if_stopped) return runner.if_stopped[0];
  if (runner.state === "finished") return runner.place;
  return (
    1 +
    heat.filter(({ headway, home }) => (headway - runner.headway || home - runner.home) > 0).length
  );
}

/** @param {Runner} runner */
function progressOf(runner) {
  const [fill, cards] = [cell("fill"), runner.if_stopped?.[1]];
  fill.style.width = `${cards === undefined ? runner.headway : (100 * cards) / PACK}%`;
  fill.style.setProperty("--player", `var(--player-${runner.colour ?? 0})`);
  const figures = {
    racing:
      cards === undefined
        ? tr("{share}%", { share: runner.headway })
        : trn("{count} up", "{count} up", cards),
    finished: finishText(runner.time_ms ?? 0),
    gave_up: tr("Gave up"),
    out_of_time: tr("Unfinished"),
  };
  return [element("span", "bar", [fill]), cell("figure", figures[runner.state])];
}

/** @param {Showing} showing @param {Runner[]} heat */
function lanes(showing, heat) {
  return heat
    .map((runner) => ({ runner, place: placeOf(runner, heat) }))
    .sort((a, b) => a.place - b.place || a.runner.player - b.runner.player)
    .map(({ runner, place }) =>
      entrantLine(showing, runner.player, {
        className: `runner ${runner.state}`,
        before: () => [cell("place", place)],
        after: () => progressOf(runner),
        notes: [handicapNote(showing.state.handicaps[runner.player])],
      }),
    );
}

/** @param {Showing} showing @returns {Page[]} */
export function livePages(showing) {
  const { tournament, runners } = showing.state;
  const { next, later } = tournament;
  /** @param {number} player */
  const waiting = (player) =>
    entrantLine(showing, player, { className: "faint", before: () => [cell("place")] });
  const heats = [...new Set(runners.map((runner) => runner.heat))].sort((a, b) => a - b);
  /** @type {Group[]} */
  const groups = heats.map((index) => {
    const name = next ? heatName(next, index) : "";
    const heat = runners.filter((runner) => runner.heat === index);
    const title = next?.turn ? tr("Racing now: {heat}", { heat: name }) : name;
    return { head: title ? subhead(title) : null, lines: lanes(showing, heat) };
  });
  for (const turn of later.slice(0, 1)) {
    const head = subhead(tr("Next: {round}", { round: heatName(turn) }));
    groups.push({ head, lines: turn.heats.flat().map(({ player }) => waiting(player)) });
  }
  if (!groups.length) return notice("live");
  if (next?.byes.length) groups.push({ head: subhead(tr("Byes")), lines: next.byes.map(waiting) });
  return paginate(showing, { view: "live", groups, width: 21, ownFirst: runners.length > 8 });
}
