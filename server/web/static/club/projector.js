// Deals the page's tables out in columns that fill a big screen, and turns the pages.

import { cell, element, find } from "../common/dom.js";
import { language, tr } from "../common/words.js";

const PAGE_MS = 10000;
// Sizes are in rem, and the last is still read from the back row.
const LAYOUTS = [
  { size: 2.6, across: 1 },
  { size: 2, across: 1 },
  { size: 1.8, across: 2 },
  { size: 1.5, across: 2 },
];
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["PageUp", -1],
  ["ArrowRight", 1],
  ["PageDown", 1],
]);

/** @typedef {{columns: HTMLElement[], size: number, across: number}} Page */

/** @type {Page[]} */
let pages = [];
let shown = 0;
let timer = 0;

/** @param {Page} page */
function put({ columns, size, across }) {
  const stage = find("#stage");
  stage.style.setProperty("--size", `${size}rem`);
  stage.dataset.across = String(across);
  stage.replaceChildren(...columns);
}

/** A copy with no more evenings than there is room for. @param {Element} row @param {number} across */
function shortened(row, across) {
  const cells = [...row.children].slice(0, across === 1 ? 9 : 5);
  const copy = /** @type {HTMLElement} */ (row.cloneNode());
  copy.classList.remove("unsought");
  copy.append(...cells.map((one) => one.cloneNode(true)));
  return copy;
}

/** By measuring, since a long name takes two lines.
 * @param {Element} section @param {number} size @param {number} across @param {number} most */
function columnsOf(section, size, across, most = Infinity) {
  const [head, ...rows] = section.querySelectorAll("tr");
  /** @type {HTMLElement[]} */
  const columns = [];
  let body = null;
  for (const row of rows.map((one) => shortened(one, across))) {
    body?.append(row);
    const last = columns.at(-1);
    if (!body || !last || last.scrollHeight > last.clientHeight || body.children.length > most) {
      body = element("tbody", "", [row]);
      const table = element("table", "", [element("thead", "", [shortened(head, across)]), body]);
      const column = element("section", "", [section.querySelector("h2")?.cloneNode(true), table]);
      columns.push(column);
      put({ columns: [column], size, across });
    }
  }
  return columns;
}

/** In the largest type that needs no more pages than the smallest does.
 * @param {Element[]} sections @returns {Page[]} */
function pagesOf(sections) {
  const options = LAYOUTS.map(({ size, across }) => {
    const columns = sections.flatMap((section) => evenColumnsOf(section, size, across));
    const firsts = [...columns.keys()].filter((at) => at % across === 0);
    return firsts.map((at) => ({ columns: columns.slice(at, at + across), size, across }));
  });
  const fewest = Math.min(...options.map((option) => option.length));
  return options.find((option) => option.length === fewest) ?? [];
}

/** So that the last column is not left with a lonely row.
 * @param {Element} section @param {number} size @param {number} across */
function evenColumnsOf(section, size, across) {
  const full = columnsOf(section, size, across);
  const each = Math.ceil(section.querySelectorAll("tbody tr").length / full.length);
  const even = columnsOf(section, size, across, each);
  return even.length > full.length ? full : even;
}

/** @param {number} step */
function turn(step) {
  clearTimeout(timer);
  if (!pages.length) return;
  shown = (shown + step + pages.length) % pages.length;
  put(pages[shown]);
  const count = pages.length;
  find("#pages").textContent = tr("Page {number} of {count}", { number: shown + 1, count });
  timer = setTimeout(() => turn(1), PAGE_MS);
}

/** From the first page, since news starts with the leaders. */
export function layOut() {
  for (const old of document.querySelectorAll("#stage, #foot")) old.remove();
  const tables = document.querySelector("#standings");
  document.documentElement.classList.toggle("projector", tables !== null);
  [pages, shown] = [[], 0];
  if (tables) {
    const leave = element("a", "", tr("Leave the big screen"));
    leave.setAttribute("href", `?lang=${language}`);
    const foot = element("nav", "", [Object.assign(cell(""), { id: "pages" }), leave]);
    find("#content").append(Object.assign(element("div", ""), { id: "stage" }));
    find("#content").append(Object.assign(foot, { id: "foot" }));
    pages = ["#standings", "#classes section"].flatMap((selector) =>
      pagesOf([...document.querySelectorAll(selector)]),
    );
  }
  turn(0);
}

export function startTurning() {
  layOut();
  addEventListener("resize", layOut);
  addEventListener("keydown", ({ key }) => {
    if (STEPS.has(key)) turn(STEPS.get(key) ?? 0);
  });
}
