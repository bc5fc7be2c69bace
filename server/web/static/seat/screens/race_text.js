// Words for what races have.

import { now } from "../../common/clock.js";
import { MOST_CELLS } from "../../common/constants.js";
import { clockText, joined, tr, trn } from "../../common/words.js";

/** @import { Session } from "../network/session.js" */
/** @import { Rules } from "../../common/protocol.js" */

export function tooLateText() {
  return tr(
    "Your last moves came too late: the race had ended when they arrived, so they do not count.",
  );
}

/** How the rules differ from the standard ones; empty if they do not. @param {Rules} rules */
export function describeVariant({ cells, empty, build }) {
  const differences = [
    cells < MOST_CELLS && trn("{count} cell", "{count} cells", cells),
    empty === "any" && tr("any card in an empty column"),
    build === "alternating" && tr("alternating colours"),
  ];
  return joined(differences, ", ");
}

/** @param {Session} session */
export function timeUsed(session) {
  return clockText(Math.max(Math.floor(session.clock(now()) / 1000), 0));
}

/** Nothing if the race has no end yet. @param {Session} session */
export function timeLeft(session) {
  const seconds = Math.ceil(session.left(now()) / 1000);
  if (seconds === Infinity) return "";
  return tr("{time} left", { time: clockText(Math.max(seconds, 0)) });
}
