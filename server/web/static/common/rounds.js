// A tournament's rounds, in words.

import { tr } from "./words.js";

/** @import { Round } from "./tournament.js" */

/** @param {Pick<Round, "kind" | "number">} round @param {number | null} [planned] */
export function roundName({ kind, number }, planned) {
  if (kind === "qualifying") return tr("Qualifying");
  if (kind === "final") return tr("Final");
  if (kind === "race_off") return tr("Round {number}, race-off", { number });
  if (!planned) return tr("Round {number}", { number });
  return tr("Round {number} of {count}", { number, count: Math.max(planned, number) });
}

/** Empty if the round has only the one. @param {Round} round */
export function heatName({ turn, turns, heats }, index = 0) {
  if (turn) return tr("Heat {number} of {count}", { number: turn, count: turns });
  return heats.length > 1 ? tr("Heat {number}", { number: index + 1 }) : "";
}
