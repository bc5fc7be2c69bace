// What every view is drawn from.

import type { BigScreen, StandingsRow } from "../common/protocol.js";

export interface Showing {
  state: BigScreen;
  rows: Map<number, StandingsRow>;
  /** The stage in rem; null on a phone, which scrolls. */
  area: { width: number; height: number } | null;
  /** The entrant whose phone this is. */
  own: StandingsRow | undefined;
}
