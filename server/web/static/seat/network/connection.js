// A websocket to a room, which comes back by itself from whatever a phone does to it.

/** @import { Session } from "./session.js" */

export const SUBPROTOCOL = "eightoff.json";
const BEAT_MS = 6500; // the server sends something at least this often
const ANSWER_MS = 5000;
const LONGEST_PAUSE_MS = 2000;
const FIRST_ATTEMPTS = 3;
const MANY_ATTEMPTS = 12;

let slept = 0;
let wallAhead = Date.now() - performance.now();

/** In ms. The page's steady clock may stop while the phone sleeps, so that is added. */
export function now() {
  const ahead = Date.now() - performance.now();
  if (ahead > wallAhead + 1000) slept += ahead - wallAhead;
  wallAhead = ahead;
  return performance.now() + slept;
}

export class Connection {
  /** Whether the server has been upgraded since this page came from it. */
  outdated = false;

  /** @type {WebSocket | null} */ #socket = null;
  #attempt = new AbortController();
  #heardAt = 0;
  #askedAt = Infinity; // the first time since anything was heard
  #failures = 0;
  #retry = 0;
  #url;
  #session;
  #changed;

  /** @param {string} url @param {Session} session @param {() => void} changed */
  constructor(url, session, changed) {
    this.#url = url;
    this.#session = session;
    this.#changed = changed;
    this.#dial(false);
  }

  get seemsGone() {
    return this.#failures >= MANY_ATTEMPTS;
  }

  /** To be called often. A socket that a network has let go of says nothing for minutes. */
  tend() {
    const unanswered = this.#session.awaitsAnswer && now() > this.#askedAt + ANSWER_MS;
    const silent = now() > this.#heardAt + 2 * BEAT_MS;
    if (this.#session.status === "ended") this.#hangUp();
    else if (!this.#retry && (unanswered || silent)) this.lost();
  }

  /** The page is in view again, or the network is back. */
  wake() {
    const sound = this.#socket && now() < this.#heardAt + BEAT_MS;
    if (!sound && this.#session.status !== "ended") this.#dial(true);
  }

  lost() {
    this.#hangUp();
    this.#failures += 1;
    if (!this.#session.ticket.seated && this.#failures >= FIRST_ATTEMPTS) {
      this.#session.end({ code: "unreachable" });
    }
    // Spread out, so that a whole club does not knock at the same moment.
    const pause = Math.min(100 * 2 ** this.#failures, LONGEST_PAUSE_MS) * (1 - Math.random() / 2);
    if (this.#session.status !== "ended") this.#retry = setTimeout(() => this.#dial(true), pause);
    this.#changed();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#attempt.abort();
    this.#socket?.close();
    [this.#socket, this.#retry] = [null, 0];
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
    const socket = new WebSocket(this.#url, SUBPROTOCOL);
    this.#socket = socket;
    socket.addEventListener("open", () => this.#opened(socket), { signal });
    socket.addEventListener("message", ({ data }) => this.#received(data), { signal });
    socket.addEventListener("close", () => this.lost(), { signal });
  }

  /** @param {AbortSignal} signal */
  async #serverIsUp(signal) {
    try {
      const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal });
      this.outdated = answer.ok && answer.headers.get("Cache-Control") === "no-store";
      return answer.status < 500;
    } catch {
      return false;
    }
  }

  /** @param {WebSocket} socket */
  #opened(socket) {
    if (this.#session.status === "ended") return;
    this.#askedAt = now();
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
    if (this.#session.status === "online") this.#failures = 0;
    this.#changed();
  }
}
