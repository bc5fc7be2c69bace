// The lines that every view is made of.

import { cell, element } from "../common/dom.js";
import { describeHandicap } from "../common/handicaps.js";
import { absenceText } from "../common/racers.js";
import { say, tr } from "../common/words.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Key, Line } from "./layout.js" */
/** @import { StandingsRow } from "../common/protocol.js" */
/** @import { Showing } from "./showing.js" */

const NOTE_HEIGHT = 0.5; // of a line

/** @param {StandingsRow | undefined} row */
export const hasLeft = (row) => row?.state === "withdrawn" || row?.state === "disqualified";

/** @param {Showing} showing @param {number} player */
export function whyGone({ state: { tournament, summary }, rows }, player) {
  const row = rows.get(player);
  return row && hasLeft(row) ? say(summary.remarks[tournament.standings.indexOf(row)]) : "";
}

/** @param {Showing["state"]["handicaps"][number] | undefined} handicap */
export function handicapNote(handicap) {
  const text = describeHandicap(handicap);
  return text && tr("Handicap: {text}", { text });
}

/** @param {string} className @param {() => Child[]} cells @returns {Line} */
export function line(className, cells) {
  return { height: 1, build: () => element("div", `line ${className}`, cells()) };
}

/** @param {string} text */
export function subhead(text, className = "") {
  return line(`subhead ${className}`, () => [element("div", "who", [cell("label", text)])]);
}

/** @typedef {object} Trimmings
 * @property {string} [className]
 * @property {() => Child[]} [before]
 * @property {() => Child[]} [after]
 * @property {(string | false | undefined)[]} [notes] Under the name, so as not to squeeze it.
 * @property {Record<string, string>} [data] */

/** @param {Showing} showing @param {number} player @param {Trimmings} trimmings @returns {Line} */
export function entrantLine({ rows, area, own }, player, trimmings) {
  const { className = "", before, after, data } = trimmings;
  const notes = (trimmings.notes ?? []).flatMap((note) => note || []);
  const height = 1 + NOTE_HEIGHT * notes.length;
  const build = () => {
    const name = Object.assign(cell("name", rows.get(player)?.name ?? "?"), { dir: "auto" });
    const who = element("div", "who", [name, ...notes.map((note) => cell("note", note))]);
    const cells = [...(before?.() ?? []), who, ...(after?.() ?? [])];
    const made = element("div", `line ${className}`, cells);
    made.style.setProperty("--tall", String(height));
    Object.assign(made.dataset, data);
    if (!area) {
      made.dataset.entrant = String(player);
      made.tabIndex = 0;
      made.setAttribute("role", "button");
      made.setAttribute("aria-pressed", String(player === own?.player));
    }
    return made;
  };
  return { height, build, player };
}

/** A tick or a ring, which a screen reader says too. @param {string} mark @param {string} meaning */
export function sign(mark, meaning) {
  const made = Object.assign(cell(mark), { title: meaning });
  made.setAttribute("role", "img");
  return made;
}

/** A tick for one who is here, and else a ring. One who was here, or waits, also gets a note.
 * @param {Showing} showing @param {number} player */
export function presenceOf({ state }, player) {
  const presence = state.presence[player] ?? "not_here";
  const isHere = presence === "here";
  return {
    isHere,
    sign: () => (isHere ? sign("tick", tr("Checked in")) : sign("ring", absenceText(presence))),
    note: presence !== "not_here" && absenceText(presence),
  };
}

/** @returns {Key} */
export function presenceKey() {
  return [
    ["tick", tr("Checked in")],
    ["ring", tr("Not checked in")],
  ];
}
