// Fits lines into columns and pages, in the largest type that the field allows.

import { element } from "../common/dom.js";

/** @typedef {() => HTMLElement} Line A function, so that only the page on show is built. */
/** @typedef {{head?: Line | null, lines: Line[]}} Group Kept whole if a column can hold it. */
/** @typedef {{head?: Line, groups: Group[]}} Section Starts a column. */
/** @typedef {{width: number, height: number} | null} Room The stage in rem; null on a phone. */
/** @typedef {{view: string, build: Line}} Page */

const SIZES = [3, 2.6, 2.2, 1.9, 1.7, 1.5]; // rem; the last is still read from the back row
const LINE = 1.5; // em, as are the next three
const LOOSEST_LINE = 2;
const GUTTER = 1.2;
const ELBOW_ROOM = 3; // larger type is not worth names cut short

/** @param {Section} section @param {number} height */
function columnsOf({ head, groups }, height) {
  const capacity = Math.max(height - (head ? 1 : 0), 2);
  /** @type {Line[][]} */
  const columns = [];
  let free = 0;
  for (const group of groups) {
    const extra = group.head ? 1 : 0;
    const parts = Math.ceil(group.lines.length / (capacity - extra));
    const each = Math.ceil(group.lines.length / parts);
    for (let start = 0; start < group.lines.length; start += each) {
      const lines = group.lines.slice(start, start + each);
      if (lines.length + extra > free) {
        columns.push(head ? [head] : []);
        free = capacity;
      }
      columns[columns.length - 1].push(...(group.head ? [group.head] : []), ...lines);
      free -= lines.length + extra;
    }
  }
  return columns;
}

/** Columns fill in order, which would leave a field of 17 as 16 and a lonely 1.
 * @param {Section} section @param {number} most @param {number} count */
function evenColumnsOf(section, most, count) {
  let height = most;
  while (height > 3 && columnsOf(section, height - 1).length <= count) height -= 1;
  return columnsOf(section, height);
}

/** The last section's pages come first: in a bracket it is the one that people look for.
 * @param {Section[]} sections @param {number} height @param {number} across */
function split(sections, height, across) {
  const pages = [];
  let shared = null;
  for (const section of [...sections].reverse()) {
    const columns = columnsOf(section, height);
    if (columns.length > across) {
      const count = Math.ceil(columns.length / across) * across;
      const even = evenColumnsOf(section, height, count);
      for (let i = 0; i < even.length; i += across) pages.push(even.slice(i, i + across));
      shared = null;
    } else if (shared && shared.length + columns.length <= across) {
      shared.unshift(...columns);
    } else if (columns.length) {
      shared = columns;
      pages.push(shared);
    }
  }
  return pages;
}

/** The largest type that needs no more pages than the smallest does.
 * @param {Section[]} sections @param {number} width @param {NonNullable<Room>} room */
function fit(sections, width, room) {
  const options = SIZES.map((size) => {
    const needed = width + (size === SIZES.at(-1) ? 0 : ELBOW_ROOM);
    const across = Math.floor((room.width / size + GUTTER) / (needed + GUTTER));
    const height = Math.floor(room.height / size / LINE);
    return { size, across, pages: split(sections, height, Math.max(across, 1)) };
  });
  const smallest = options[options.length - 1];
  const { size, pages } =
    options.find((o) => o.across > 0 && o.pages.length <= smallest.pages.length) ?? smallest;
  const longest = Math.max(...pages.flat().map((lines) => lines.length));
  return { size, pages, line: Math.min(room.height / size / longest, LOOSEST_LINE) };
}

/** @param {Section[]} sections */
function stack(sections) {
  const columns = [...sections]
    .reverse()
    .map(({ head, groups }) => [head, ...groups.flatMap((group) => [group.head, ...group.lines])])
    .map((lines) => lines.filter((line) => line != null));
  return { size: 1, pages: [columns], line: LOOSEST_LINE };
}

/** `width` is the least that a column needs, in em.
 * @param {string} view @param {Section[]} sections @param {number} width @param {Room} room
 * @returns {Page[]} */
export function paginate(view, sections, width, room) {
  const { size, pages, line } = room ? fit(sections, width, room) : stack(sections);
  const across = Math.max(...pages.map((columns) => columns.length));
  return pages.map((columns) => ({
    view,
    build() {
      const built = columns.map((lines) =>
        element(
          "div",
          "column",
          lines.map((make) => make()),
        ),
      );
      const page = element("div", `page ${view}`, built);
      page.style.setProperty("--size", `${size}rem`);
      page.style.setProperty("--pitch", `${line}em`);
      page.style.setProperty("--across", String(Math.max(columns.length, across - 1)));
      return page;
    },
  }));
}

/** A long name is set smaller before it is cut short. All are measured first, for one reflow.
 * @param {HTMLElement[]} boxes */
export function shrinkToFit(boxes) {
  const measured = boxes.map((box) => ({ box, share: box.clientWidth / box.scrollWidth }));
  for (const { box, share } of measured) {
    if (share < 1) box.style.fontSize = `${Math.max(share - 0.02, 0.7)}em`;
  }
}
