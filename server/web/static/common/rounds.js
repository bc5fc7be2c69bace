// A tournament's rounds, in words.

import { tr } from "./words.js";

/** @param {import("./tournament.js").Round} round @param {number | null} [planned] */
export function roundName({ kind, number }, planned) {
  if (kind === "qualifying") return tr("Qualifying");
  if (kind === "final") return tr("Final");
  if (kind === "race_off") return tr("Round {number}, race-off", { number });
  if (!planned) return tr("Round {number}", { number });
  return tr("Round {number} of {count}", { number, count: Math.max(planned, number) });
}
