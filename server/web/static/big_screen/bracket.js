// The bracket: heats in boxes, and lines from those who go on to where they go.

import { cell, element } from "../common/dom.js";
import { say, tr } from "../common/words.js";
import { bracketLayout, TITLE_HEIGHT } from "./bracket_layout.js";
import { heatKey, stagePages, wayPages, winnerOf } from "./heats.js";
import { heightOf } from "./layout.js";
import { arrange } from "./tree.js";

/** @import { Column, HeatBox, Layout, Link } from "./bracket_layout.js" */
/** @import { Page } from "./layout.js" */
/** @import { Showing } from "./showing.js" */
/** @import { Box } from "./tree.js" */

const LOOSEST_PITCH = 1.9; // em

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** @param {HTMLElement} made @param {Record<string, number>} ems */
function placed(made, ems) {
  for (const [name, value] of Object.entries(ems)) made.style.setProperty(name, `${value}em`);
  return made;
}

/** @param {Column} column @param {boolean} current */
function titleOf({ stage, detail, left, width }, current) {
  const brief = detail === "number" && stage.kind !== "final";
  const text = brief ? tr("R{number}", { number: stage.number }) : say(stage.name);
  const who = element("div", "who", [cell("label", text)]);
  return placed(element("div", `line title ${current ? "coming" : ""}`, [who]), { left, width });
}

/** @param {HeatBox} box */
function boxOf({ heat, lines, column }) {
  const number = element("div", "number", [
    cell("", tr("Heat")),
    element("b", "", `${heat.number}`),
  ]);
  const slots = lines.map((line) => line.build());
  return element("div", `heat ${heat.state} ${column.detail}`, [
    heat.number > 0 && number,
    slots.length > 0 && element("div", "slots", slots),
  ]);
}

/** How far below a box's middle one of its lines is; no way at all, if it has no such line.
 * @param {HeatBox} box @param {number} index */
function offsetOf({ lines, height }, index) {
  if (!lines[index]) return 0;
  return heightOf(lines.slice(0, index)) + lines[index].height / 2 - height / 2;
}

/** Heats that stay together are joined by elbows. Where a round's heats are dealt out anew, elbows
 * would run into one another, so each entrant has a curve to their own line.
 * @param {Showing} showing @param {HeatBox[]} round
 * @param {(box: HeatBox, offset: number) => number | undefined} yOf */
function linksOf(showing, round, yOf) {
  const followed = new Map([
    [showing.own?.player, "own"],
    [winnerOf(showing)?.player, "gold"],
  ]);
  const dealtOut = round.some(({ links, parent }) => links.some(({ to }) => to !== parent));
  /** @param {HeatBox} from @param {Link} link */
  const drawn = (from, { to, player, slot }) => {
    const exit = from.lines.findIndex((line) => player && line.player === player);
    const [x, y] = [from.column.left + from.column.width, yOf(from, offsetOf(from, exit)) ?? 0];
    const [endX, endY] = [to.column.left, yOf(to, dealtOut ? offsetOf(to, slot) : 0)];
    if (endY === undefined) {
      const label = shape("text", { x: x + 0.1, y: y + 0.2 });
      label.textContent = `›${to.heat.number}`; // which is on another page
      return player ? label : [];
    }
    const middle = (x + endX) / 2;
    const course = dealtOut
      ? `C${middle} ${y} ${middle} ${endY} ${endX} ${endY}`
      : `H${middle}V${endY}H${endX}`;
    const kind = player ? (followed.get(player) ?? "taken") : "open";
    return shape("path", { d: `M${x} ${y}${course}`, class: kind });
  };
  return round.flatMap((from) => from.links.flatMap((link) => drawn(from, link)));
}

/** @param {Showing} showing @param {Layout} layout @param {Set<Box>} part @param {number} current */
function partOf(showing, { size, pitch: tightest, columns, boxes, roots }, part, current) {
  const { area, state } = showing;
  const { middles, height: lines } = arrange(roots, part);
  const roomiest = area ? area.height / size / (lines + TITLE_HEIGHT) : tightest;
  const pitch = Math.min(roomiest, LOOSEST_PITCH);
  /** @param {Box} box @param {number} offset In lines from its middle. */
  const yOf = (box, offset) => {
    const middle = middles.get(box);
    return middle === undefined ? middle : pitch * (TITLE_HEIGHT + middle + offset);
  };
  const last = columns[columns.length - 1];
  const [width, height] = [last.left + last.width, pitch * (TITLE_HEIGHT + lines)];
  /** @param {Column} column */
  const roundIn = (column) => boxes.filter((box) => part.has(box) && box.column === column);
  const links = shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
  links.append(...columns.flatMap((column) => linksOf(showing, roundIn(column), yOf)));
  links.append(...links.querySelectorAll(".own, .gold")); // on top of those that they join
  const rounds = columns.flatMap((column) => [
    titleOf(column, column.stage.number === state.tournament.next?.number),
    ...roundIn(column).map((box) => {
      const [top, tall] = [yOf(box, -box.height / 2) ?? 0, pitch * box.height];
      return placed(boxOf(box), { left: column.left, width: column.width, top, height: tall });
    }),
  ]);
  const chart = placed(element("div", "chart", [links, ...rounds]), { width, height });
  const page = element("div", "bracket", [chart]);
  page.style.setProperty("--size", `${size}rem`);
  page.style.setProperty("--pitch", `${pitch}em`);
  // A phone shows two rounds at a time, and opens on the latest two.
  const opensOn = columns.find(({ stage }) => stage.number >= current - 1) ?? last;
  page.dataset.scroll = String(opensOn.left / width);
  return page;
}

/** @param {Showing} showing @returns {Page[]} */
export function bracketPages(showing) {
  const { state, own } = showing;
  const qualifying = state.stages.filter(({ kind }) => kind === "qualifying");
  const stages = state.stages.slice(qualifying.length);
  const number = state.tournament.next?.number ?? stages.at(-1)?.number ?? 0;
  const current = stages.findIndex((stage) => stage.number === number);
  const seeding = number <= 1 ? qualifying.flatMap((stage) => stagePages(showing, stage)) : [];
  const yours = own ? wayPages(showing, own.player, tr("Your heats")) : [];
  if (!stages.length) return seeding;
  const layout = bracketLayout(showing, stages, current);
  if (!layout) {
    const latest = stages.slice(Math.max(current - 1, 0), current + 1).reverse();
    return [...latest.flatMap((stage) => stagePages(showing, stage)), ...seeding];
  }
  const winner = winnerOf(showing);
  const first = (own ?? winner)?.player;
  /** @param {Set<Box>} part */
  const interest = (part) =>
    layout.boxes.filter(
      (box) => part.has(box) && box.lines.some((l) => first && l.player === first),
    ).length;
  const key = heatKey(showing);
  if (!showing.area && layout.columns.length > 2)
    key.push(["sideways", tr("Swipe for more rounds")]);
  const parts = [...layout.parts]
    .sort((a, b) => interest(b) - interest(a))
    .map((part) => ({
      view: "bracket",
      key,
      build: () => partOf(showing, layout, part, number),
    }));
  const wholeWay = layout.columns[0].stage === stages[0] || winner === own;
  const way = winner && !wholeWay ? wayPages(showing, winner.player, tr("The winner's way")) : [];
  return [...yours, ...(number ? [...parts, ...seeding] : [...seeding, ...parts]), ...way];
}
