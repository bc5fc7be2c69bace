// Whose phone this is: the entrant who was tapped, or else whoever has the seat on it.

import { preferences, TicketStore } from "../common/persistence.js";
import { nameKey } from "../common/spelling.js";
import { read, write } from "../common/storage.js";

/** @import { StandingsRow, BigScreen } from "../common/protocol.js" */

const KEY = "own row";

/** @type {{code?: string, player?: number, name?: string}} */
let tapped = read(KEY) ?? {};

/** @param {BigScreen} state */
export function ownRow({ code, tournament: { standings } }) {
  if (tapped.code === code) return standings.find((row) => row.player === tapped.player);
  const named = (name = "") => standings.find((row) => nameKey(row.name) === nameKey(name));
  return named(new TicketStore(code).ticket?.name) ?? named(tapped.name) ?? named(preferences.name);
}

/** A second tap takes the first back; one on the seat's row leaves no row marked.
 * @param {BigScreen} state @param {StandingsRow | undefined} row */
export function tapRow(state, row) {
  const { code } = state;
  if (row !== ownRow(state)) tapped = { code, player: row?.player, name: row?.name };
  else tapped = tapped.code === code ? {} : { code };
  write(KEY, tapped);
}
