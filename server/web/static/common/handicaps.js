// What a stronger player gives away, in words.

import { MOST_CELLS } from "./constants.js";
import { clockText, tr, trn } from "./words.js";

/** Empty if it gives nothing away under these rules.
 * @param {import("./protocol.js").Handicap | undefined} handicap */
export function describeHandicap(
  { cells = MOST_CELLS, delay = 0 } = {},
  rules = { cells: MOST_CELLS },
) {
  const parts = [
    cells < rules.cells && trn("{count} cell", "{count} cells", cells),
    delay && tr("starts {time} late", { time: clockText(delay) }),
  ];
  return parts.filter(Boolean).join(", ");
}
