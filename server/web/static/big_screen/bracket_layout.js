// Chooses the rounds that a bracket shows, the width of each, and the size of its type.

import { slotLines } from "./heats.js";
import { heightOf } from "./layout.js";
import { partsOf } from "./tree.js";

/** @import { Line } from "./layout.js" */
/** @import { Heat, Stage } from "../common/protocol.js" */
/** @import { Showing } from "./showing.js" */

/** @typedef {"names" | "places" | "number"} Detail What the heats of a round say. */
/** @typedef {{stage: Stage, detail: Detail, left: number, width: number}} Column In em. */
/** @typedef {object} HeatBox
 * @property {Column} column
 * @property {Heat} heat
 * @property {Line[]} lines
 * @property {number} height
 * @property {HeatBox | null} parent Where its winner goes.
 * @property {HeatBox[]} children
 * @property {Link[]} links To wherever any of it goes. */
/** @typedef {{to: HeatBox, slot: number, player?: number, place: number}} Link */
/** @typedef {NonNullable<ReturnType<typeof layOut>>} Layout */

const SIZES = [2.4, 2.1, 1.8, 1.6, 1.4, 1.25]; // rem
const PHONE = { size: 0.9, pitch: 1.9, capacity: 42 };
const PITCH = 1.4; // em, as are the next four
const WIDTHS = { names: 11.5, places: 8.5, number: 2.8 };
const WIDEST_NAMES = 18;
const GUTTER = 1.7;
const ELBOW_ROOM = 2; // larger type is not worth names set smaller
export const TITLE_HEIGHT = 1.3; // lines, as is the next
const NUMBER_HEIGHT = 1.5;

/** @param {Stage} stage */
const hasNames = ({ heats }) => heats.some(({ slots }) => slots.some(({ player }) => player));

/** Far rounds shrink to their heats' numbers, and then go, before the names would suffer.
 * @param {Stage[]} stages @param {number} width @param {number} elbowRoom */
function columnsOf(stages, width, elbowRoom) {
  const named = stages.filter(hasNames).length;
  /** @param {Detail[]} details */
  const spareWith = (details) =>
    details.reduce((left, detail) => left - WIDTHS[detail] - GUTTER, width + GUTTER);
  /** @type {Detail[]} */
  const details = stages.map((_, index) => (index < named ? "names" : "places"));
  const fits = () => spareWith(details) >= elbowRoom * named;
  if (!fits()) details.fill("number", named + 1);
  if (!fits()) details.fill("number", Math.max(named, 1));
  while (!fits() && !elbowRoom && details.length > named + 1) details.pop();
  if (!fits()) return null;

  const spare = Number.isFinite(width) ? spareWith(details) : 0;
  const widened = (/** @type {Detail} */ detail) => detail === (named ? "names" : "places");
  const count = details.filter(widened).length;
  const extra = Math.min(spare / count, WIDEST_NAMES - WIDTHS.names);
  const gutter = GUTTER + Math.min((spare - extra * count) / details.length, 2 * GUTTER);
  let left = 0;
  return details.map((detail, index) => {
    const column = { stage: stages[index], detail, left, width: WIDTHS[detail] };
    if (widened(detail)) column.width += extra;
    left += column.width + gutter;
    return column;
  });
}

/** @param {Column[]} columns @param {Map<Heat, Line[]>} linesOf */
function boxesOf(columns, linesOf) {
  /** @type {HeatBox[][]} */
  const boxes = columns.map((column) =>
    column.stage.heats.map((heat) => {
      const lines = column.detail === "number" ? [] : (linesOf.get(heat) ?? []);
      const height = heightOf(lines) || NUMBER_HEIGHT;
      return { column, heat, lines, height, parent: null, children: [], links: [] };
    }),
  );
  for (const [index, round] of boxes.slice(1).entries()) {
    for (const to of round) {
      for (const [slot, { source, player, source_place: place }] of to.heat.slots.entries()) {
        const from = boxes[index][source ?? -1];
        const rank = from?.heat.slots.findIndex((other) => other.player === player);
        from?.links.push({ to, slot, player, place: place ?? rank + 1 });
      }
    }
  }
  // Those with a bye in the first round begin in the second, as on any wall chart.
  const all = boxes
    .flat()
    .filter((box) => !(box.column === columns[0] && box.heat.state === "bye" && box.links.length));
  for (const box of all) {
    box.parent = box.links.sort((a, b) => a.place - b.place)[0]?.to ?? null;
    box.parent?.children.push(box);
  }
  return all;
}

/** Null if it cannot be done at this size.
 * @param {Stage[]} stages @param {Map<Heat, Line[]>} linesOf @param {Showing["area"]} area
 * @param {number} size */
function layOut(stages, linesOf, area, size) {
  const tight = !area || size === SIZES.at(-1);
  const columns = columnsOf(stages, area ? area.width / size : Infinity, tight ? 0 : ELBOW_ROOM);
  if (!columns) return null;
  const boxes = boxesOf(columns, linesOf);
  const capacity = area ? area.height / size / PITCH - TITLE_HEIGHT : PHONE.capacity;
  if (area && boxes.some((box) => box.height + 1 > capacity)) return null;
  const roots = boxes.filter((box) => !box.parent).sort((a, b) => b.column.left - a.column.left);
  const pitch = area ? PITCH : PHONE.pitch;
  return { size, pitch, columns, boxes, roots, parts: partsOf(roots, capacity) };
}

/** As many of the earlier rounds as fit on one page; and if none do, the last one on several.
 * @param {Showing} showing @param {Stage[]} stages @param {number} current Which of them. */
export function bracketLayout(showing, stages, current) {
  const { area } = showing;
  const linesOf = new Map(
    stages.flatMap((stage) => stage.heats.map((heat) => [heat, slotLines(showing, stage, heat)])),
  );
  for (let first = 0; ; first++) {
    const options = (area ? SIZES : [PHONE.size]).flatMap(
      (size) => layOut(stages.slice(first), linesOf, area, size) ?? [],
    );
    const fewest = Math.min(...options.map(({ parts }) => parts.length));
    if (fewest === 1 || first >= current - 1) {
      const best = options.filter(({ parts }) => parts.length === fewest);
      return best.find(({ columns }) => columns.at(-1)?.detail !== "number") ?? best.at(0);
    }
  }
}
