// The standings: everyone's, and each class's.

import { cell, element } from "../common/dom.js";
import { placeInClass } from "../common/racers.js";
import { decimal, language, say, tr } from "../common/words.js";
import { notice, paginate } from "./layout.js";
import { entrantLine, handicapNote, hasLeft, line, sign, subhead, whyGone } from "./lines.js";

/** @import { Key, Page } from "./layout.js" */
/** @import { Column, StandingsRow } from "../common/protocol.js" */
/** @import { Showing } from "./showing.js" */

const MOST_ROUNDS = 12; // of points across a big screen; the printable page has them all
/** @type {Record<string, number>} */
const WIDTHS = { name: 12, points: 2.1, total: 3.5, stage: 5 }; // em

/** @param {Showing} showing */
function tableOf(showing) {
  const { tournament, summary, handicaps } = showing.state;
  const { columns } = summary;
  const everyRound = columns.filter(({ role }) => role === "points");
  const rounds = everyRound.slice(showing.area ? -MOST_ROUNDS : 0);
  const results = columns.filter(({ role }) => role !== "points");
  const finalists = { players: summary.finalists, meaning: say(summary.finalists_are) };
  const merges = tournament.corrections.filter(
    ({ kind, into, undone }) => kind === "withdraw" && into && !undone,
  );

  /** @param {(column: Column) => HTMLElement} make @param {HTMLElement} mark */
  const figures = (make, mark) => [
    rounds.length > 0 && element("span", "points", rounds.map(make)),
    ...results.map(make),
    finalists.players.length > 0 && mark,
  ];
  /** @param {Column} column @param {StandingsRow} row */
  const figure = (column, row) => {
    const [value, struck, label, changed] = column.cells[tournament.standings.indexOf(row)];
    const text = label ? say(label) : decimal(value ?? "");
    if (column.role !== "points") return cell(column.role, text);
    const made = element(struck ? "s" : "span", changed ? "corrected" : "", text);
    made.dataset.round = say(column.brief); // a phone has no room for a line of headings
    return made;
  };
  /** @param {Column} column */
  const heading = (column) => cell(column.role === "points" ? "" : column.role, say(column.brief));
  /** @param {StandingsRow} row @param {number | null} place @param {Record<string, string>} [data] */
  const entry = (row, place, data) =>
    entrantLine(showing, row.player, {
      className: hasLeft(row) ? "faint" : place === 1 ? "leader" : "",
      data,
      before: () => [cell("place", place ?? "–")],
      after: () => {
        const through = finalists.players.includes(row.player);
        const mark = through ? sign("tick", finalists.meaning) : cell("no-tick");
        return figures((column) => figure(column, row), mark);
      },
      notes: [
        whyGone(showing, row.player),
        row.guest && tr("Guest"),
        tournament.next ? handicapNote(handicaps[row.player]) : "",
        merges.some(({ into }) => into === row.player) && tr("Two entries merged"),
        row === showing.own && data && place !== null && placeInClass(row),
      ],
    });

  /** @type {Key} */
  const key = [];
  if (finalists.players.length) key.push(["tick", finalists.meaning]);
  if (rounds.some(({ cells }) => cells.some(([, , , corrected]) => corrected)))
    key.push(["corrected", tr("Corrected")]);
  const head = line("head", () => [
    cell("place"),
    element("div", "who", [cell("label", tr("Name"))]),
    ...figures(heading, cell("no-tick")),
  ]);
  const width = [...rounds, ...results].reduce((sum, { role }) => sum + WIDTHS[role], WIDTHS.name);
  return { entry, list: { head, key, width: width + Math.sign(finalists.players.length) } };
}

/** @param {Showing} showing @returns {Page[]} */
export function standingsPages(showing) {
  const { standings } = showing.state.tournament;
  const { places } = showing.state.summary;
  if (!standings.length) return notice("standings", cell("", tr("Waiting for the first player")));
  const { entry, list } = tableOf(showing);
  const lines = standings.map((row, index) =>
    entry(row, places[index], { player: String(row.player), place: String(row.place ?? "") }),
  );
  const classes = [...new Set(standings.flatMap((row) => row.class_name || []))];
  const groups = classes
    .sort((a, b) => a.localeCompare(b, language))
    .map((name) => ({
      head: subhead(tr("Class: {name}", { name }), "title"),
      lines: standings
        .filter((r) => r.class_name === name)
        .map((r) => entry(r, places[standings.indexOf(r)] && r.class_place)),
    }));
  return [
    ...paginate(showing, { ...list, view: "standings", groups: [{ lines }], ownFirst: true }),
    ...(groups.length ? paginate(showing, { ...list, view: "classes", groups }) : []),
  ];
}
