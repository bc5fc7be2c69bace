// Why something was refused, in words.

import sentences from "./refusals.js";
import { tr } from "./words.js";

/** @typedef {{code: string, message?: string, values?: Record<string, string>}} Refusal
 * The server's, or the page's own. */

/** @param {Refusal} refusal */
export function explain({ code, message = "", values }) {
  if (code === "unreachable" && location.protocol === "https:") {
    return tr("The server does not answer. Check your connection, and try again.");
  }
  if (code === "unreachable") {
    return tr(
      "The host's computer does not answer. Check that you are on the same network, and try again.",
    );
  }
  if (code === "socket_blocked") {
    return tr(
      "The host's computer answers, but this browser cannot open a live connection to it. Try again, turn off iCloud Private Relay or any VPN, or use another browser.",
    );
  }
  return Object.hasOwn(sentences, code) ? tr(sentences[code], values) : message;
}
