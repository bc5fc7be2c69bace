// A race at a glance, on its results: the margin, the turning point and a small chart.

import { h } from "../../common/ui/markup.js";
import { colourOf } from "../../common/ui/parts.js";
import { say, tr } from "../../common/words.js";

/** @import { RaceView, Story } from "../../common/protocol.js" */
/** @import { RacerLine } from "./standings.js" */

/** @param {RacerLine[]} everyone @param {RaceView} race */
export function storyOf(everyone, { recap, story }) {
  if (!recap) return null;
  return h(
    "div.story",
    {},
    h("p.total", {}, say(recap.margin)),
    story && h("p.muted", {}, say(recap.turning_point)),
    story && chart(story, everyone),
    everyone.some(({ state }) => state === "out_of_time") &&
      h("p.muted", {}, tr("Cards that could go straight up are counted.")),
  );
}

/** The sentences above it say what it shows. @param {Story} story @param {RacerLine[]} everyone */
function chart({ lines, length_ms: length, turn_ms: turn }, everyone) {
  const drawn = lines.map(([player, figures], rank) =>
    h("polyline", {
      class: rank < 2 && "main",
      points: figures
        .map((done, step) => `${(100 * step) / (figures.length - 1)},${100 - done}`)
        .join(" "),
      "--player": colourOf(everyone.find((line) => line.player === player)?.colour),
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
