// A room's chat as the guest has it. It follows client/play/chat_log.py.

/** @import { Said } from "../../common/protocol.js" */

const KEPT = 200;

export class ChatLog {
  /** @type {Said[]} */ lines = [];
  /** @type {string[]} The guest's own, which the server has yet to say to all. */ unconfirmed = [];
  /** Tells a new line from an earlier one with the same words. */ heard = 0;

  /** @param {ChatLog["toKeep"]} kept From before a reload. */
  constructor(kept) {
    Object.assign(this, kept);
  }

  /** What it takes to say the unconfirmed lines just once, if there are any.
   * @returns {{lines: Said[], unconfirmed: string[]} | undefined} */
  get toKeep() {
    const { lines, unconfirmed } = this;
    return unconfirmed.length ? { lines, unconfirmed } : undefined;
  }

  /** @param {Said} said @param {number} player The guest. */
  hear(said, player) {
    this.lines = [...this.lines.slice(1 - KEPT), said];
    this.heard += 1;
    if (said.player === player) this.unconfirmed.shift();
  }

  /** With the server's lines, on a new connection. What is then unconfirmed did not arrive.
   * @param {Said[]} latest @param {number} player */
  catchUp(latest, player) {
    const text = (/** @type {Said[]} */ lines) => JSON.stringify(lines);
    let known = latest.length;
    while (known && text(latest.slice(0, known)) !== text(this.lines.slice(-known))) known -= 1;
    for (const said of latest.slice(known)) this.hear(said, player);
    this.lines = latest;
  }
}
