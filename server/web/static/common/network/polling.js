// Asks the server again and again: less often while it is gone, and not at all once it says that
// there is no such page. A wrong code counts against the whole hall's address.

import { fetchFresh } from "./fetching.js";

/** @typedef {"open" | "lost" | "closed"} Contact */

/** @typedef {object} Poll
 * @property {string} url
 * @property {number} everyMs
 * @property {number} timeoutMs
 * @property {() => number} slowestMs The longest pause while the server is gone.
 * @property {(answer: Response) => Promise<void>} read If it throws, the try has failed.
 * @property {(answer: Response) => Promise<void>} [readLast] The one that says it has gone.
 * @property {() => void} tried Called after every try.
 * @property {boolean} [hasContent] Whether the page has something to show before any answer.
 * @property {boolean} [onlyInView] Whether to pause while the page is hidden. */

const SLOWING = 1.5;

export class Poller {
  /** @type {Contact} */
  contact = "open";
  #poll;
  #hasContent;
  #failures = 0;
  #timer = 0;
  #asking = false;

  /** @param {Poll} poll */
  constructor(poll) {
    this.#poll = poll;
    this.#hasContent = poll.hasContent ?? false;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.contact !== "closed") this.ask();
    });
  }

  async ask() {
    if (this.#asking) return;
    clearTimeout(this.#timer);
    this.#asking = true;
    await this.#try();
    this.#asking = false;
    if (this.contact !== "closed") this.askLater();
    this.#poll.tried();
  }

  askLater() {
    this.#timer = setTimeout(() => {
      if (!(this.#poll.onlyInView && document.hidden)) this.ask();
    }, this.#pause());
  }

  async #try() {
    try {
      const answer = await fetchFresh(this.#poll.url, this.#poll.timeoutMs);
      if (answer.status === 404) {
        this.contact = "closed";
        await this.#poll.readLast?.(answer);
      }
      if (!answer.ok) throw new Error(answer.statusText);
      await this.#poll.read(answer);
      this.contact = "open";
      this.#failures = 0;
      this.#hasContent = true;
    } catch {
      this.#failures += 1;
      const worthANotice = this.#failures > 1 || !this.#hasContent;
      if (worthANotice && this.contact === "open") this.contact = "lost";
    }
  }

  /** Spread out, so that a server that comes back is not met by every page at once. */
  #pause() {
    const { everyMs, slowestMs } = this.#poll;
    if (!this.#failures) return everyMs;
    return Math.min(everyMs * SLOWING ** this.#failures, slowestMs()) * (1 - Math.random() / 2);
  }
}
