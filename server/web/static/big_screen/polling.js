// Asks the server for the state: each second, less often while it is gone, and not at all once it
// says that there is no such room. A wrong code counts against the whole hall's address.

/** @import { BigScreen } from "../common/protocol.js" */

/** @typedef {"open" | "lost" | "closed"} Contact */

const POLL_MS = 1000;
const TIMEOUT_MS = 4000;
const SLOWEST_MS = { unfinished: 10_000, finished: 60_000 };
const SLOWING = 1.5;

export class Poller {
  /** @type {Contact} */
  contact = "open";
  #url;
  #heard;
  #failures = 0;
  /** @type {keyof typeof SLOWEST_MS | null} */
  #lastSeen = null;
  #timer = 0;
  #asking = false;

  /** @param {string} url @param {(state: BigScreen | null) => void} heard Called after every try. */
  constructor(url, heard) {
    this.#url = url;
    this.#heard = heard;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.contact !== "closed") this.ask();
    });
  }

  async ask() {
    if (this.#asking) return;
    clearTimeout(this.#timer);
    this.#asking = true;
    const state = await this.#fetch();
    this.#asking = false;
    if (this.contact !== "closed") this.#timer = setTimeout(() => this.ask(), this.#wait());
    this.#heard(state);
  }

  /** @returns {Promise<BigScreen | null>} */
  async #fetch() {
    const request = new AbortController();
    const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
    try {
      const answer = await fetch(this.#url, { cache: "no-store", signal: request.signal });
      if (answer.status === 404) this.contact = "closed";
      if (!answer.ok) throw new Error(answer.statusText);
      const state = await answer.json();
      this.#lastSeen = state.tournament.status === "finished" ? "finished" : "unfinished";
      [this.contact, this.#failures] = ["open", 0];
      return state;
    } catch {
      this.#failures += 1;
      const worthANotice = this.#failures > 1 || !this.#lastSeen;
      if (worthANotice && this.contact === "open") this.contact = "lost";
      return null;
    } finally {
      clearTimeout(timeout);
    }
  }

  /** Spread out, so that a server that comes back is not met by every page at once. */
  #wait() {
    if (!this.#failures) return POLL_MS;
    const slowest = SLOWEST_MS[this.#lastSeen ?? "unfinished"];
    return Math.min(POLL_MS * SLOWING ** this.#failures, slowest) * (1 - Math.random() / 2);
  }
}
