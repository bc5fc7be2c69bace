// Fits lines into columns and pages, in the largest type that the field allows.

import { element } from "../common/dom.js";
import { tr } from "../common/words.js";
import { subhead } from "./lines.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Showing } from "./showing.js" */

/** @typedef {{height: number, build: () => HTMLElement, player?: number}} Line Built on show. */
/** @typedef {{head?: Line | null, lines: Line[]}} Group Kept whole if a column can hold it. */
/** @typedef {[mark: string, meaning: string][]} Key */
/** @typedef {{view: string, key?: Key, build: () => HTMLElement}} Page */
/** @typedef {object} List
 * @property {string} view
 * @property {Group[]} groups
 * @property {number} width The least that a column needs, in em.
 * @property {Line} [head] Of every column.
 * @property {Key} [key]
 * @property {boolean} [ownFirst] On a phone, one's own line is also put at the top. */

const SIZES = [3, 2.6, 2.2, 1.9, 1.7, 1.5]; // rem; the last is still read from the back row
const LINE = 1.5; // em, as are the next three
const LOOSEST_LINE = 2;
const GUTTER = 1.2;
const ELBOW_ROOM = 3; // larger type is not worth names set smaller

/** @param {Line[]} lines */
export const heightOf = (lines) => lines.reduce((sum, { height }) => sum + height, 0);

/** @param {List} list @param {number} height */
function columnsOf({ head, groups }, height) {
  const capacity = height - (head?.height ?? 0);
  /** @type {Line[][]} */
  const columns = [];
  let free = 0;
  for (const group of groups) {
    const heads = group.head ? [group.head] : [];
    const whole = heightOf([...heads, ...group.lines]);
    if (whole > free) free = 0;
    group.lines.forEach((line, index) => {
      const breaks = line.height > free;
      if (breaks) {
        columns.push(head ? [head] : []);
        free = capacity;
      }
      const added = breaks || index === 0 ? [...heads, line] : [line];
      columns[columns.length - 1].push(...added);
      free -= heightOf(added);
    });
  }
  return columns;
}

/** Columns fill in order, which would leave a field of 17 as 16 and a lonely 1.
 * @param {List} list @param {number} most @param {number} across */
function split(list, most, across) {
  const needed = columnsOf(list, most).length;
  const count = needed > across ? Math.ceil(needed / across) * across : needed;
  let height = most;
  while (height > 3 && columnsOf(list, height - 1).length <= count) height -= 1;
  const columns = columnsOf(list, height);
  const pages = [];
  for (let i = 0; i < columns.length; i += across) pages.push(columns.slice(i, i + across));
  return pages;
}

/** The largest type that needs no more pages than the smallest does.
 * @param {List} list @param {NonNullable<Showing["area"]>} area */
function fit(list, area) {
  const options = SIZES.map((size) => {
    const needed = list.width + (size === SIZES.at(-1) ? 0 : ELBOW_ROOM);
    const across = Math.floor((area.width / size + GUTTER) / (needed + GUTTER));
    const height = Math.floor(area.height / size / LINE);
    return { size, across, pages: split(list, height, Math.max(across, 1)) };
  });
  const smallest = options[options.length - 1];
  const { size, pages } =
    options.find((o) => o.across > 0 && o.pages.length <= smallest.pages.length) ?? smallest;
  const longest = Math.max(...pages.flat().map(heightOf));
  return { size, pages, pitch: Math.min(area.height / size / longest, LOOSEST_LINE) };
}

/** @param {List} list @param {Showing["own"]} own */
function stack({ head, groups, ownFirst }, own) {
  const lines = [head, ...groups.flatMap((group) => [group.head, ...group.lines])];
  const all = lines.filter((line) => line != null);
  const mine = ownFirst && own && all.find((line) => line.player === own.player);
  const columns = mine ? [[subhead(tr("You"), "yours"), mine], all] : [all];
  return { size: 1, pages: [columns], pitch: LOOSEST_LINE };
}

/** @param {Showing} showing @param {List} list @returns {Page[]} */
export function paginate({ area, own }, list) {
  const { size, pages, pitch } = area ? fit(list, area) : stack(list, own);
  const across = Math.max(...pages.map((columns) => columns.length));
  return pages.map((columns) => ({
    view: list.view,
    key: list.key,
    build() {
      const built = columns.map((lines) => lines.map((line) => line.build()));
      const boxes = built.map((lines) => element("div", "column", lines));
      const page = element("div", `page ${list.view}`, boxes);
      page.style.setProperty("--size", `${size}rem`);
      page.style.setProperty("--pitch", `${pitch}em`);
      page.style.setProperty("--across", String(Math.max(columns.length, across - 1)));
      return page;
    },
  }));
}

/** @param {string} view @param {Child[]} content @returns {Page[]} */
export function notice(view, ...content) {
  return [{ view, build: () => element("div", "notice", content) }];
}
