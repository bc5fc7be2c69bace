// Whose phone this is: the entrant who was tapped, or else whoever has the seat on it.

import { preferences, TicketStore } from "../seat/network/persistence.js";

/** @import { StandingsRow, BigScreen } from "../common/protocol.js" */

const KEY = "eightoff own row";

/** @type {{code?: string, player?: number, name?: string}} */
let tapped = {};
try {
  tapped = JSON.parse(localStorage.getItem(KEY) ?? "") ?? {};
} catch {} // there is none yet, or storage is blocked

/** @param {BigScreen} state */
export function ownRow({ code, tournament: { standings } }) {
  if (tapped.code === code) return standings.find((row) => row.player === tapped.player);
  const named = (/** @type {unknown} */ name) =>
    standings.find(
      (row) =>
        row.name.toLowerCase() ===
        String(name ?? "")
          .trim()
          .toLowerCase(),
    );
  return named(new TicketStore(code).ticket?.name) ?? named(tapped.name) ?? named(preferences.name);
}

/** A second tap takes the first back; one on the seat's row leaves no row marked.
 * @param {BigScreen} state @param {StandingsRow | undefined} row */
export function tapRow(state, row) {
  const { code } = state;
  if (row !== ownRow(state)) tapped = { code, player: row?.player, name: row?.name };
  else tapped = tapped.code === code ? {} : { code };
  try {
    localStorage.setItem(KEY, JSON.stringify(tapped));
  } catch {} // then it lasts until the page is left
}
