// Looking up what the server calls a tournament's rounds.

/** @import { Round, Summary, Tournament } from "./protocol.js" */

/** @param {{tournament: Tournament, summary: Summary}} told @param {Round} round */
export function namesOf({ tournament: { played, next, later }, summary }, round) {
  return summary.rounds[[...played, next, ...later].indexOf(round)];
}
