// A lasting connection to a club: a member's to its home, or the organiser's.

import { Connection, socketUrl } from "../common/network/connection.js";
import { notify } from "../common/ui/announcing.js";
import { tr } from "../common/words.js";
import { ROOT_PATH } from "./address.js";

/** @import { Report, Request } from "../common/protocol.js" */
/** @import { Refusal } from "../common/refusal_text.js" */
/** @import { Party } from "../common/network/connection.js" */

/** @typedef {object} Listener
 * @property {() => Request} greeting Which begins each connection.
 * @property {(report: Report) => void} take
 * @property {(why: Refusal) => void} ended By the server, for good.
 * @property {() => void} changed */

export class ClubSession {
  /** @type {Party["status"]} */ status = "connecting";
  keepsTrying = true;
  /** @type {((request: Request) => void) | null} */ #send = null;
  #asked = false;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.connection = new Connection(socketUrl(`${ROOT_PATH}/`), this, listener.changed);
  }

  get awaitsAnswer() {
    return this.status !== "online" || this.#asked;
  }

  /** Says whether there was a connection to send it on. @param {Request} request */
  request(request) {
    if (this.status !== "online") return false;
    this.#asked = true;
    this.#send?.(request);
    return true;
  }

  /** For what the visitor has asked for, who is told if it cannot be sent. @param {Request} request */
  ask(request) {
    const sent = this.request(request);
    if (!sent) notify(tr("No connection just now. Try again in a moment."));
    return sent;
  }

  /** @param {(request: Request) => void} send */
  opened(send) {
    this.#send = send;
    send(this.#listener.greeting());
  }

  /** @param {Report} report */
  received(report) {
    this.#asked = false;
    if (report.type === "goodbye") {
      if (!report.retry) this.end(report);
    } else if (report.type !== "beat") {
      this.status = "online";
      this.#listener.take(report);
    }
  }

  closed() {
    this.#send = null;
    if (this.status === "online") this.status = "reconnecting";
  }

  /** @param {Refusal | null} why None if it is no longer wanted. */
  end(why) {
    this.status = "ended";
    this.connection.tend();
    if (why) this.#listener.ended(why);
  }
}
