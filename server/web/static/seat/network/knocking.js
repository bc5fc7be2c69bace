// Asks a room who is expected, on a connection that lasts for the one answer.

import { SUBPROTOCOL } from "./connection.js";

/** @import { DoorView, Goodbye } from "../protocol.js" */

const PATIENCE_MS = 3000;

/** Null if there is no answer.
 * @param {string} url @param {string} name That this device last went by.
 * @param {string} typed So far, to find a member who is not on the list.
 * @returns {Promise<DoorView | Goodbye | null>} */
export function knock(url, name, typed) {
  const socket = new WebSocket(url, SUBPROTOCOL);
  return new Promise((resolve) => {
    socket.addEventListener("open", () =>
      socket.send(JSON.stringify({ type: "knock", name, typed })),
    );
    socket.addEventListener("message", ({ data }) => {
      const report = JSON.parse(data);
      if (["door", "goodbye"].includes(report.type)) resolve(report);
    });
    socket.addEventListener("close", () => resolve(null));
    setTimeout(resolve, PATIENCE_MS, null);
  }).finally(() => socket.close());
}
