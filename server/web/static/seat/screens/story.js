// A race at a glance, on its results: the margin, the turning point and a small chart.

import { clockText, decimal, tr, trn } from "../../common/words.js";
import { h } from "../markup.js";
import { colourOf } from "./parts.js";

/** @import { Story } from "../protocol.js" */
/** @import { Entry } from "./standings.js" */

/** @param {Entry[]} everyone @param {Story | undefined} story */
export function storyOf(everyone, story) {
  const [first, second] = everyone;
  if (!second || !first.up) return null;
  const by = margin(first, second);
  return h(
    "div.story",
    {},
    h("p.total", {}, by ? tr("Won by {margin}", { margin: by }) : tr("A dead heat")),
    story && h("p.muted", {}, turningPoint(story, first, second)),
    story && chart(story, everyone),
    everyone.some(({ state }) => state === "out_of_time") &&
      h("p.muted", {}, tr("Cards that could go straight up are counted.")),
  );
}

/** @param {Entry} first @param {Entry} second */
function margin(first, second) {
  const [cards, exact] = [first.up - second.up, second.ms - first.ms];
  // The difference between the times as they are shown, which are cut off at the tenths.
  const ms = exact < 100 ? exact : 100 * (Math.floor(second.ms / 100) - Math.floor(first.ms / 100));
  if (cards) return trn("{count} card", "{count} cards", cards);
  if (ms >= 60_000) return clockText(Math.floor(ms / 1000));
  const seconds = decimal((ms / 1000).toFixed(ms >= 100 ? 1 : 3));
  return ms ? tr("{seconds} seconds", { seconds }) : "";
}

/** @param {Story} story @param {Entry} first @param {Entry} second */
function turningPoint({ turn_ms: turn }, { name, state }, second) {
  if (turn === null) return state !== "finished" && tr("Nobody finished, so the cards up decided.");
  if (!turn) return tr("{name} led all the way.", { name });
  const time = clockText(Math.floor(turn / 1000));
  return tr("{name} passed {other} for good at {time}.", { name, other: second.name, time });
}

/** The sentences above it say what it shows. @param {Story} story @param {Entry[]} everyone */
function chart({ lines, length_ms: length, turn_ms: turn }, everyone) {
  const drawn = lines.map(([player, figures], rank) =>
    h("polyline", {
      class: rank < 2 && "main",
      points: figures
        .map((done, step) => `${(100 * step) / (figures.length - 1)},${100 - done}`)
        .join(" "),
      "--player": colourOf(everyone.find((entry) => entry.player === player)?.colour),
    }),
  );
  const x = (100 * (turn ?? 0)) / length;
  return h(
    "svg",
    { viewBox: "-2 -6 104 112", preserveAspectRatio: "none", "aria-hidden": "true" },
    x > 0 && h("polyline.turn", { points: `${x},0 ${x},100` }),
    ...drawn.reverse(),
  );
}
