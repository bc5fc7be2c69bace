// One question to the server, over a websocket that is closed when it has answered.

import { SUBPROTOCOL } from "../common/constants.js";
import { OPENING_MS, socketUrl } from "../common/network/connection.js";
import { ROOT_PATH } from "./server.js";

/** @import { Report, Request } from "../common/protocol.js" */
/** @import { Refusal } from "../common/refusal_text.js" */

/** @template {Report["type"]} T @param {Request} request @param {T} wanted
 * @returns {Promise<{answer: Extract<Report, {type: T}>} | {refusal: Refusal}>} */
export async function ask(request, wanted) {
  try {
    const report = await answerTo(request, wanted);
    if (report.type === "goodbye") return { refusal: report };
    return { answer: /** @type {Extract<Report, {type: T}>} */ (report) };
  } catch {
    const page = await fetch(`${ROOT_PATH}/healthz`).catch(() => null);
    return { refusal: { code: page?.ok ? "socket_blocked" : "unreachable" } };
  }
}

/** @param {Request} request @param {string} wanted */
function answerTo(request, wanted) {
  const socket = new WebSocket(socketUrl(`${ROOT_PATH}/`), SUBPROTOCOL);
  /** @type {Promise<Report>} */
  const answer = new Promise((resolve, reject) => {
    setTimeout(reject, OPENING_MS);
    socket.onclose = reject;
    socket.onopen = () => socket.send(JSON.stringify(request));
    socket.onmessage = ({ data }) => {
      const report = /** @type {Report} */ (JSON.parse(data));
      if ([wanted, "goodbye"].includes(report.type)) resolve(report);
    };
  });
  return answer.finally(() => socket.close());
}
