// A websocket to a room or a club, which comes back by itself from whatever a phone does to it.

import { now } from "../clock.js";
import { SUBPROTOCOL } from "../constants.js";

/** @import { Report, Request } from "../protocol.js" */
/** @import { Refusal } from "../refusal_text.js" */

/** @typedef {object} Party Whoever talks over it.
 * @property {"connecting" | "online" | "reconnecting" | "ended"} status
 * @property {boolean} awaitsAnswer
 * @property {boolean} keepsTrying Otherwise it is ended after a few attempts.
 * @property {(send: (request: Request) => void) => void} opened
 * @property {(report: Report, now: number) => void} received
 * @property {() => void} closed
 * @property {() => void} [closedByServer]
 * @property {(why: Refusal) => void} end */

const BEAT_MS = 6500; // the server sends something at least this often
const ANSWER_MS = 5000;
export const OPENING_MS = 15_000; // Safari's Private Relay can take a third of this
const LONGEST_PAUSE_MS = 2000;
const FIRST_ATTEMPTS = 3;
const LONG_GONE_MS = 15_000;
const NORMAL_CLOSURE = 1000;

/** @param {string} path */
export function socketUrl(path) {
  return location.origin.replace("http", "ws") + path;
}

export function isOnTheServersComputer() {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

export class Connection {
  /** Whether the server has been upgraded since this page came from it. */
  outdated = false;

  /** @type {WebSocket | null} */ #socket = null;
  #attempt = new AbortController();
  #heardAt = 0;
  #askedAt = Infinity; // the first time since anything was heard
  #openBy = Infinity; // while a socket is being opened
  #offlineSince = now();
  #failures = 0;
  #blocked = 0; // sockets in a row that did not open, though the server had just answered
  #retry = 0;
  #url;
  #session;
  #changed;

  /** @param {string} url @param {Party} session @param {() => void} changed */
  constructor(url, session, changed) {
    this.#url = url;
    this.#session = session;
    this.#changed = changed;
    this.#dial(false);
  }

  get isCutOff() {
    return this.#failures > 0;
  }

  /** Once it has lasted for a while: why there is no connection.
   * @returns {"" | "unreachable" | "socket_blocked"} */
  get trouble() {
    if (!this.isCutOff || now() < this.#offlineSince + LONG_GONE_MS) return "";
    return this.#blocked ? "socket_blocked" : "unreachable";
  }

  /** To be called often. A socket that a network has let go of says nothing for minutes. */
  tend() {
    const unanswered = this.#session.awaitsAnswer && now() > this.#askedAt + ANSWER_MS;
    const silent = now() > this.#heardAt + 2 * BEAT_MS;
    const dead = this.#openBy === Infinity ? unanswered || silent : now() > this.#openBy;
    if (this.#session.status === "ended") this.#hangUp();
    else if (!this.#retry && dead) this.lost();
  }

  /** The page is in view again, or the network is back. */
  wake() {
    const opening = this.#openBy !== Infinity && now() < this.#openBy;
    const sound = this.#socket && (opening || now() < this.#heardAt + BEAT_MS);
    if (!sound && this.#session.status !== "ended") this.#dial(true);
  }

  lost() {
    // The first socket is opened without asking, so nothing is known yet of the server.
    if (this.#failures && this.#openBy !== Infinity) this.#blocked += 1;
    this.#hangUp();
    this.#failures += 1;
    if (!this.#session.keepsTrying && this.#failures >= FIRST_ATTEMPTS) {
      this.#session.end({ code: this.#blocked ? "socket_blocked" : "unreachable" });
    }
    // Spread out, so that a whole club does not connect at the same moment.
    const pause = Math.min(100 * 2 ** this.#failures, LONGEST_PAUSE_MS) * (1 - Math.random() / 2);
    if (this.#session.status !== "ended") this.#retry = setTimeout(() => this.#dial(true), pause);
    this.#changed();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#attempt.abort();
    this.#socket?.close();
    [this.#socket, this.#retry, this.#openBy] = [null, 0, Infinity];
    this.#offlineSince = Math.min(this.#offlineSince, now());
    this.#session.closed();
  }

  /** @param {boolean} again */
  async #dial(again) {
    this.#hangUp();
    this.#attempt = new AbortController();
    this.#heardAt = this.#askedAt = now();
    const { signal } = this.#attempt;
    // A request first, since browsers punish a failed websocket with ever longer delays.
    const up = !again || (await this.#serverIsUp(signal));
    if (signal.aborted || this.#session.status === "ended") return;
    if (!up) return this.lost();
    // A newcomer who has waited this long for one socket is told why, and not kept for another.
    if (!this.#session.keepsTrying && this.trouble) {
      this.#session.end({ code: "socket_blocked" });
      return this.#changed();
    }
    this.#openBy = now() + OPENING_MS;
    try {
      this.#listen(new WebSocket(this.#url, SUBPROTOCOL), signal);
    } catch {
      this.lost(); // the browser forbids it
    }
  }

  /** @param {WebSocket} socket @param {AbortSignal} signal */
  #listen(socket, signal) {
    this.#socket = socket;
    socket.addEventListener("open", () => this.#opened(socket), { signal });
    socket.addEventListener("message", ({ data }) => this.#received(data), { signal });
    socket.addEventListener("close", ({ code }) => this.#closed(code), { signal });
  }

  /** @param {AbortSignal} signal */
  async #serverIsUp(signal) {
    try {
      const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal });
      this.outdated = answer.ok && answer.headers.get("Cache-Control") === "no-store";
      if (answer.status < 500) return true;
    } catch {}
    this.#blocked = 0;
    return false;
  }

  /** @param {WebSocket} socket */
  #opened(socket) {
    if (this.#session.status === "ended") return;
    this.#heardAt = this.#askedAt = now();
    [this.#openBy, this.#blocked] = [Infinity, 0];
    this.#session.opened((request) => {
      this.#askedAt = Math.min(this.#askedAt, now());
      socket.send(JSON.stringify(request));
    });
  }

  /** @param {string} frame */
  #received(frame) {
    if (this.#session.status === "ended") return;
    [this.#heardAt, this.#askedAt] = [now(), Infinity];
    this.#session.received(JSON.parse(frame), this.#heardAt);
    if (this.#session.status === "online") [this.#failures, this.#offlineSince] = [0, Infinity];
    this.#changed();
  }

  /** @param {number} code */
  #closed(code) {
    if (code === NORMAL_CLOSURE) this.#session.closedByServer?.();
    this.lost();
  }
}
