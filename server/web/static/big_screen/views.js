// Each view turns the server's state into pages. Results are shown as given, never worked out.

import { cell, element } from "../common/dom.js";
import { roundName } from "../common/rounds.js";
import { decimal, finishText, isolated, language, say, tr, trc, trn } from "../common/words.js";
import { paginate } from "./layout.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Group, Page, Room } from "./layout.js" */
/** @import { Column, Result, Round, Row, Runner, State } from "./state.js" */

const PACK = 52;
const MOST_ROUNDS = 12; // of points across a big screen; the printable page has them all

/** @param {string} className @param {Child[]} cells */
const line = (className, ...cells) => element("div", `line ${className}`, cells);
/** @param {string} text */
const subhead = (text) => () => line("subhead", cell("name", text));
/** @param {Row | undefined} row */
const hasLeft = (row) => row?.state === "withdrawn" || row?.state === "disqualified";
/** @param {Row | undefined} row */
const whyGone = (row) => (row?.state === "withdrawn" ? tr("Withdrawn") : tr("Disqualified"));
/** @param {State} state */
const byPlayer = (state) => new Map(state.tournament.standings.map((row) => [row.player, row]));
/** @param {number} index */
const heatHead = (index) => subhead(tr("Heat {number}", { number: index + 1 }));

/** In its own direction, so that it is its end that is cut short. @param {Row | undefined} row */
function playerName(row) {
  return Object.assign(cell("name", row?.name ?? "?"), { dir: "auto" });
}

/** @param {string} view @param {Child[]} content @returns {Page[]} */
function notice(view, ...content) {
  return [{ view, build: () => element("div", "notice", content) }];
}

/** @param {State} state @param {Room} room */
function checkInPages({ tournament, checked_in }, room) {
  const lines = tournament.standings
    .filter((row) => !hasLeft(row))
    .sort((a, b) => a.name.localeCompare(b.name, language))
    .map((row) => () => {
      const here = checked_in.includes(row.player);
      return line(here ? "here" : "faint", cell(here ? "tick" : "ring"), playerName(row));
    });
  if (!lines.length) return notice("check_in", cell("", tr("Waiting for the first player")));
  return paginate("check_in", [{ groups: [{ lines }] }], 10.5, room);
}

function countdownPages() {
  const words = trc("to everyone", "Get ready");
  return notice("countdown", cell("", words), element("b", "count", ""));
}

/** @param {Column} column @param {number} index @param {string} className */
function figure(column, index, className) {
  const [value, struck, label] = column.cells[index];
  return element(struck ? "s" : "span", className, label ? say(label) : decimal(value ?? ""));
}

/** @param {State} state @param {Room} room */
function standingsPages({ tournament, columns }, room) {
  const rounds = columns.filter(({ role }) => role === "points").slice(room ? -MOST_ROUNDS : 0);
  const results = columns.filter(({ role }) => role !== "points");
  /** @param {(column: Column, className: string) => HTMLElement} make */
  const figures = (make) => {
    const points = rounds.map((column) => make(column, ""));
    const rest = results.map((column) => make(column, column.role));
    return [points.length > 0 && element("span", "points", points), ...rest];
  };
  const headings = () => figures((column, className) => cell(className, say(column.brief)));
  const head = () => line("head", cell("place"), cell("name", tr("Name")), ...headings());
  const lines = tournament.standings.map((row, index) => () => {
    const made = line(
      hasLeft(row) ? "faint" : row.place === 1 ? "leader" : "",
      cell("place", row.place ?? "–"),
      playerName(row),
      hasLeft(row) && cell("tag", whyGone(row)),
      ...figures((column, className) => figure(column, index, className)),
    );
    made.dataset.player = String(row.player);
    made.dataset.place = String(row.place ?? "");
    return made;
  });
  if (!lines.length) return notice("standings", cell("", tr("Waiting for the first player")));
  const ems = { points: 2.1, total: 3.5, stage: 7 };
  const width = [...rounds, ...results].reduce((sum, { role }) => sum + ems[role], 12);
  return paginate("standings", [{ head, groups: [{ lines }] }], width, room);
}

/** @param {State} state @param {Room} room */
function bracketPages(state, room) {
  const { played, next } = state.tournament;
  const rows = byPlayer(state);
  const sections = (next ? [...played, next] : played).map((round) => {
    const coming = round === next;
    /** @param {Result} result @param {boolean} bye */
    const entry = (result, bye) => () => {
      const { player, place, advanced } = result;
      const row = rows.get(player);
      const open = coming || bye;
      const won = round.kind === "final" && place === 1;
      const absent = !open && place == null;
      return line(
        `entry ${won ? "leader" : advanced ? "here" : open ? "" : "faint"}`,
        !coming && cell("place", bye ? "" : (place ?? "–")),
        playerName(row),
        hasLeft(row) ? cell("tag", whyGone(row)) : absent && cell("tag", tr("No-show")),
        advanced && cell("tick"),
      );
    };
    /** @type {Group[]} */
    const groups = round.heats.map((heat, index) => ({
      head: round.heats.length > 1 ? heatHead(index) : null,
      lines: heat.map((result) => entry(result, false)),
    }));
    const byes = round.byes.map((player) => entry({ player, advanced: !coming }, true));
    if (byes.length) groups.push({ head: subhead(tr("Byes")), lines: byes });
    const title = coming ? "title coming" : "title";
    return {
      head: () => line(title, cell("name", roundName(round, state.rounds_planned))),
      groups,
    };
  });
  return paginate("bracket", sections, 10.5, room);
}

/** @param {State} state @param {Room} room */
function livePages(state, room) {
  const { tournament, runners } = state;
  const rows = byPlayer(state);
  /** @param {number} player */
  const name = (player) => playerName(rows.get(player));
  /** By headway; but in the last minute, by what would count. @param {Runner} runner */
  const placeOf = (runner) => {
    if (runner.if_stopped || runner.state === "finished")
      return runner.if_stopped?.[0] ?? runner.place;
    return (
      1 +
      runners.filter(({ heat, headway }) => heat === runner.heat && headway > runner.headway).length
    );
  };
  /** @param {Runner & {shownPlace: number}} runner */
  const entry = (runner) => () => {
    const [fill, cards] = [cell("fill"), runner.if_stopped?.[1]];
    fill.style.width = `${cards === undefined ? runner.headway : (100 * cards) / PACK}%`;
    fill.style.setProperty("--player", `var(--player-${runner.colour ?? 0})`);
    const figures = {
      racing:
        cards === undefined
          ? tr("{share}%", { share: runner.headway })
          : trn("{count} up", "{count} up", cards),
      finished: finishText(runner.time_ms ?? 0),
      gave_up: tr("Gave up"),
      out_of_time: tr("Unfinished"),
    };
    return line(
      `runner ${runner.state}`,
      cell("place", runner.shownPlace),
      name(runner.player),
      element("span", "bar", [fill]),
      cell("figure", figures[runner.state]),
    );
  };
  const heats = [...new Set(runners.map((runner) => runner.heat))].sort((a, b) => a - b);
  /** @type {Group[]} */
  const groups = heats.map((heat) => ({
    head: heats.length > 1 ? heatHead(heat) : null,
    lines: runners
      .filter((runner) => runner.heat === heat)
      .map((runner) => ({ ...runner, shownPlace: placeOf(runner) }))
      .sort((a, b) => a.shownPlace - b.shownPlace || a.player - b.player)
      .map(entry),
  }));
  if (!groups.length) return notice("live");
  const byes = (tournament.next?.byes ?? []).map(
    (player) => () => line("faint", cell("place"), name(player)),
  );
  if (byes.length) groups.push({ head: subhead(tr("Byes")), lines: byes });
  return paginate("live", [{ groups }], 21, room);
}

/** What to show: a subtitle, and pages that take turns. `clock` is null unless a round runs.
 * @param {State} state @param {number | null} clock @param {Room} room
 * @returns {{says: string[], alert?: string, pages: Page[]}} */
export function scene(state, clock, room) {
  const { status, standings, next } = state.tournament;
  const round = next ? roundName(next, state.rounds_planned) : "";
  if (clock !== null && clock < 0) return { says: [round], pages: countdownPages() };
  if (clock !== null) {
    const done = state.runners.filter((runner) => runner.state === "finished").length;
    const all = state.runners.length;
    const finished = trn("{count} of {all} finished", "{count} of {all} finished", done, { all });
    const closing = state.runners.some((runner) => runner.if_stopped) ? tr("If it ended now") : "";
    return { says: [round, finished, closing], pages: livePages(state, room) };
  }
  if (status === "check_in") {
    const expected = standings.filter((row) => !hasLeft(row));
    const here = expected.filter((row) => state.checked_in.includes(row.player)).length;
    const all = expected.length;
    const says = [trn("{count} of {all} checked in", "{count} of {all} checked in", here, { all })];
    return { says, pages: checkInPages(state, room) };
  }
  const bracket = state.bracket ? bracketPages(state, room) : [];
  if (status === "finished") {
    const first = standings.filter((row) => row.place === 1).map((row) => row.name);
    const winners = trn("Winner: {names}", "Winners: {names}", first.length, {
      names: first.map(isolated).join(", "),
    });
    const says = [tr("Final standings"), first.length ? winners : ""];
    return { says, pages: [...standingsPages(state, room), ...bracket] };
  }
  const paused = status === "paused" ? tr("Paused") : "";
  return {
    says: [bracket.length ? "" : tr("Standings"), round && tr("Next: {round}", { round })],
    alert: status === "too_few" ? tr("Paused: too few players") : paused,
    pages: bracket.length ? bracket : standingsPages(state, room),
  };
}
