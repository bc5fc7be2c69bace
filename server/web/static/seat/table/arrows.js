// Moves drawn over the cards, each as an arrow from the card to where it goes.

import { element } from "../../common/dom.js";
import { h } from "../../common/ui/markup.js";
import { isColumn, suitOf, UP } from "../game/cards.js";

/** @import { Move } from "../game/cards.js" */
/** @import { Position } from "../game/rules.js" */
/** @import { Box, Layout } from "./layout.js" */

/** @typedef {object} MarkedMove
 * @property {"played" | "better"} kind
 * @property {Move} move
 * @property {Position} position In which it is made: the one shown, or a few cards up later.
 * @property {boolean} [thin] For a card that only has to go up before the move that matters. */

const SEGMENTS = 16;
const BOW = 0.14; // of its length, so that two moves of one card part at once
const LOW_ON_THE_CARD = 0.62; // which keeps an arrow's ends off the rank and the suit
const THIN = 0.45; // of the pen
const BARB = 0.5; // in radians from the shaft

/** The card that it is laid on; or else the spot. @param {MarkedMove} marked */
export function landingOf({ move: { card, to }, position }) {
  const onto = isColumn(to) ? position.piles[to].at(-1) : undefined;
  return { onto, spot: to === UP ? UP + suitOf(card) : to };
}

/** @param {Box} box */
function pointOn({ x, y, w, h: height }) {
  return [x + w / 2, y + height * LOW_ON_THE_CARD];
}

/** @param {MarkedMove} marked @param {Layout} layout */
function arrow(marked, layout) {
  const { onto, spot } = landingOf(marked);
  const from = layout.cards.get(marked.move.card);
  const to = onto === undefined ? layout.slots.get(spot) : layout.cards.get(onto);
  if (!from || !to) return [];
  const [[x, y], [tipX, tipY]] = [pointOn(from), pointOn(to)];
  const [dx, dy] = [tipX - x, tipY - y];
  const bow = marked.kind === "played" ? -BOW : BOW;
  // An arrow along the table's edge must not bow out of it.
  const edge = Math.max(...[...layout.slots.values()].map((slot) => slot.x + slot.w));
  const shaft = Array.from({ length: SEGMENTS + 1 }, (_, step) => {
    const along = step / SEGMENTS;
    const aside = 4 * along * (1 - along) * bow;
    const across = Math.min(Math.max(x + along * dx - aside * dy, layout.width / 8), edge);
    return [across, Math.max(y + along * dy + aside * dx, layout.width / 8)];
  });
  const [lastX, lastY] = shaft[SEGMENTS - 1];
  const back = Math.atan2(lastY - tipY, lastX - tipX);
  const weight = marked.thin ? THIN : 1;
  const length = Math.max(0.3 * layout.width * weight, 9);
  const [left, right] = [back - BARB, back + BARB].map((angle) => [
    tipX + length * Math.cos(angle),
    tipY + length * Math.sin(angle),
  ]);
  const pen = `${weight * Math.min(layout.width / 13, 5)}px`;
  const parts = { shaft, head: [left, [tipX, tipY], right] };
  return ["casing", marked.kind].flatMap((ink) =>
    Object.entries(parts).map(([part, points]) =>
      h(`polyline.${ink}.${part}`, { points: points.join(" "), "--pen": pen }),
    ),
  );
}

/** What they are drawn in, over a board. */
export function arrowsLayer() {
  const layer = element("div", "arrows");
  layer.setAttribute("aria-hidden", "true");
  return layer;
}

/** @param {MarkedMove[]} moves @param {Layout} layout */
export function arrows(moves, layout) {
  return h("svg", {}, ...moves.flatMap((marked) => arrow(marked, layout)));
}
