// What outlasts a reload: the guest's name and settings, and the way back to a seat.

import { keysAfter, read, write } from "./storage.js";

/** @import { Act } from "./protocol.js" */

/** @typedef {object} Ticket
 * @property {string} token
 * @property {string} name
 * @property {boolean} watcher
 * @property {string} [device] The secret by which the room's club knows this browser.
 * @property {string} [memberKey] From a member's own link.
 * @property {boolean} seated Whether the server has ever answered it.
 * @property {{wrongName: boolean}} [leaving] The guest has left, and the server is yet to hear of it.
 * @property {import("../seat/network/chat_log.js").ChatLog["toKeep"]} [chat]
 * @property {Act[]} acts The latest, of which the server may lack some.
 * @property {number} [at] When it was last stored.
 * @property {string} tab Which page holds the seat. */

const KEPT_MS = 365 * 24 * 3600 * 1000; // a tournament may go on another day

export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const usual = {
  name: "",
  language: "",
  automaticPlay: false,
  oneTap: false,
  largeText: false,
  fourColour: false,
  banners: true,
  sound: true,
  isNew: true, // and so is offered the first steps
};
/** @type {typeof usual} */
export const preferences = { ...usual, ...read("preferences") };

/** @param {Partial<typeof usual>} changes */
export function prefer(changes) {
  write("preferences", Object.assign(preferences, changes));
}

/** Each club has its own, and a room that is no club's has none. @param {string} club
 * @returns {string} */
export function deviceSecret(club) {
  if (!club) return "";
  const kept = read(`device ${club}`) ?? { secret: randomToken() };
  write(`device ${club}`, kept);
  return kept.secret;
}

/** Their codes, the latest first. */
export function roomsWithSeats() {
  return keysAfter("seat ")
    .map((code) => ({ code, ticket: new TicketStore(code).ticket }))
    .filter(({ ticket }) => ticket?.seated && !ticket.leaving)
    .sort((one, other) => (other.ticket?.at ?? 0) - (one.ticket?.at ?? 0))
    .map(({ code }) => code);
}

/** The ticket to one room, which its tabs share. */
export class TicketStore {
  #key;
  #tab = randomToken();

  /** @param {string} code */
  constructor(code) {
    this.#key = `seat ${code}`;
  }

  /** @returns {Ticket | null} */
  get ticket() {
    const kept = read(this.#key);
    return kept?.token && Date.now() - kept.at < KEPT_MS ? kept : null;
  }

  /** Whether the device has been passed on here, so that a name need not be its owner's. */
  get borrowed() {
    return read(`${this.#key} borrowed`) !== null;
  }

  lend() {
    write(`${this.#key} borrowed`, {});
  }

  get takenByAnotherTab() {
    return (this.ticket?.tab ?? this.#tab) !== this.#tab;
  }

  /** @param {Omit<Ticket, "tab">} ticket */
  hold(ticket) {
    write(this.#key, { ...ticket, tab: this.#tab, at: Date.now() });
  }

  forget() {
    write(this.#key, null);
  }
}
