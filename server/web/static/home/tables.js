// A day's standings and a month's table.

import { h } from "../common/ui/markup.js";
import { button, icon, named, playerLine } from "../common/ui/parts.js";
import { dateText, decimal, joined, say, tr, trn } from "../common/words.js";
import { memberPage } from "./member_screen.js";

/** @import { DayView, MonthView } from "../common/protocol.js" */
/** @import { Child, Value } from "../common/ui/markup.js" */
/** @import { HomePage } from "./page.js" */
/** @typedef {{member: number, name: string, place: number, note: string, figure: Child}} Row */

const SHOWN_AT_FIRST = 10;
/** @type {Set<string>} The days and months whose every line has been asked for. */
const inFull = new Set();

/** The first places and the visitor's own, until all are asked for.
 * @param {HomePage} page @param {string} key @param {Row[]} rows */
function ranking(page, key, rows) {
  const own = page.visit.own?.member;
  const shown = rows.filter(
    (row, at) => inFull.has(key) || at < SHOWN_AT_FIRST || row.member === own,
  );
  const showAll = () => {
    inFull.add(key);
    page.draw();
  };
  const line = (/** @type {Row} */ { member, name, place, note, figure }) => {
    const who = named({ name }, note, member === own);
    const onclick = () => page.goTo(memberPage(page, member, name));
    const isMember = page.visit.home?.members.some(([number]) => number === member);
    const person = isMember ? h("button.person", { type: "button", onclick }, who) : who;
    return playerLine(member === own, place || null, person, figure);
  };
  return [
    rows.length > 0 && h("ol.players", {}, ...shown.map(line)),
    shown.length < rows.length &&
      button(tr("Show all {count}", { count: rows.length }), showAll, { class: "quiet" }),
  ];
}

/** @param {HomePage} page @param {DayView} day */
export function dayTable(page, { date, results, note }) {
  const rows = results.map((line) => {
    const result = say(line.result);
    return line.state === "finished"
      ? { ...line, note: "", figure: h("span.state.total.good", {}, result) }
      : { ...line, note: result, figure: null };
  });
  return [...ranking(page, date, rows), note && h("p.muted", {}, say(note))];
}

/** @param {HomePage} page @param {MonthView} month */
export function monthTable(page, { month, table }) {
  const rows = table.map((line) => {
    const note = joined([
      trn("{count} day", "{count} days", line.days),
      line.wins && trn("{count} win", "{count} wins", line.wins),
      line.streak > 1 && tr("{count} in a row", { count: line.streak }),
    ]);
    const points = tr("{points} pt", { points: decimal(Math.round(line.points * 10) / 10) });
    return { ...line, note, figure: h("span.state.total", {}, points) };
  });
  return ranking(page, month, rows);
}

/** A panel that is closed until it is tapped.
 * @param {string} title @param {Record<string, Value>} props @param {Child[]} content */
export function folded(title, props, ...content) {
  const summary = h("summary", {}, h("span", {}, title), icon("next"));
  return h("details.panel.minor", props, summary, ...content);
}

/** @param {HomePage} page */
export function earlierMonths(page) {
  const { visit } = page;
  const months = visit.history?.months;
  const podiums = months?.flatMap((month) => [
    h("h3", {}, dateText(month.month)),
    ...monthTable(page, month),
  ]);
  const none = months
    ? tr("The first winner is named when this month is over.")
    : tr("Connecting…");
  return folded(
    tr("Earlier months"),
    {
      ontoggle: ({ target }) =>
        visit.wantHistory(/** @type {HTMLDetailsElement} */ (target).open ? 0 : null),
    },
    ...(podiums?.length ? podiums : [h("p.muted", {}, none)]),
  );
}
