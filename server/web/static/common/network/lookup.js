// Asks a room who is expected. It takes no websocket, since a phone may allow a site only one.

import { fetchFresh } from "./fetching.js";

/** @import { CheckInList } from "../protocol.js" */
/** @import { Refusal } from "../refusal_text.js" */

const PATIENCE_MS = 8000;

/** Null if there is no answer.
 * @param {string} roomPath @param {string} name That this device last went by.
 * @param {string} typed So far, to find a member who is not on the list.
 * @returns {Promise<CheckInList | ({type: "gone"} & Refusal) | null>} */
export async function lookUp(roomPath, name, typed) {
  const headers = { "Eightoff-Check-In": String(new URLSearchParams({ name, typed })) };
  try {
    const answer = await fetchFresh(`${roomPath}/check-in.json`, PATIENCE_MS, headers);
    if (answer.status === 404) return { type: "gone", code: "no_such_room" };
    return answer.ok ? await answer.json() : null;
  } catch {
    return null;
  }
}
