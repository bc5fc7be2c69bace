// One guest's check-in: it asks who is expected, and in a tournament keeps that list fresh.

import { now } from "../../common/clock.js";
import { lookUp } from "../../common/network/lookup.js";
import { ExpectedNames } from "./expected.js";

/** @import { Refusal } from "../../common/refusal_text.js" */

const LOOKUP_MS = 4000;
const TYPING_MS = 250;

export class CheckIn {
  expected = new ExpectedNames();
  /** @type {string | null} Null while the field is as it was offered. */ typed = null;
  /** @type {Refusal | null} Why there is no such room. */ gone = null;
  answered = false;

  /** @type {(() => void) | null} */ waiting = null;
  #nextLookupAt = 0;
  #lookingUp = false;
  #lookedUp = ""; // the text that the last answer was about
  #roomPath;
  #changed;

  /** @param {string} roomPath @param {() => void} changed
   * @param {{owner: string, hasList?: boolean, freed?: string}} arrival The name to offer, whether
   * there are known to be names to pick, and the name on a seat that the organiser has freed. */
  constructor(roomPath, changed, { owner, hasList = false, freed = "" }) {
    this.#roomPath = roomPath;
    this.#changed = changed;
    this.owner = owner;
    this.hasList = hasList;
    this.freed = freed;
  }

  /** What the field holds. Beside a list it starts empty, since it is also the search. */
  get text() {
    return this.typed ?? (this.hasList ? "" : this.owner);
  }

  /** Whether there are names to pick from: a list, or members whom the text may mean. */
  get listsNames() {
    const typed = this.text.trim();
    return this.hasList || (!this.expected.listed(typed) && this.expected.found(typed).length > 0);
  }

  /** Whether the club may have a member of that name, and has not been asked. */
  get #isBehind() {
    const typed = this.text.trim();
    return Boolean(this.expected.list.club && typed) && typed !== this.#lookedUp;
  }

  /** @param {string} text */
  type(text) {
    [this.typed, this.waiting] = [text, null];
    this.expected.dropTaken();
    if (this.#isBehind && !this.gone) this.#nextLookupAt = now() + TYPING_MS;
  }

  /** A hello waits for the answer that says who is listed, and whom the name may mean.
   * @param {() => void} action */
  whenAnswered(action) {
    if (this.answered && (!this.#isBehind || this.expected.listed(this.text.trim()))) action();
    else [this.waiting, this.#nextLookupAt] = [action, this.#lookingUp ? this.#nextLookupAt : 0];
  }

  /** @param {Refusal} refusal @param {string} name That the hello had. */
  refused({ code, values }, name) {
    this.#nextLookupAt = 0;
    if (code !== "name_like_listed") return;
    this.typed = name;
    this.expected.noteAlike(name, values?.name ?? "");
  }

  /** To be called often. */
  async tend() {
    if (this.#lookingUp || now() < this.#nextLookupAt || (document.hidden && this.answered)) return;
    [this.#lookingUp, this.#nextLookupAt] = [true, Infinity];
    const typed = this.text.trim();
    const answer = await lookUp(this.#roomPath, this.owner, typed);
    if (answer?.type === "door") {
      this.expected.see(answer, typed || this.owner);
      this.hasList ||= this.expected.list.names.length > 0;
    } else if (answer) {
      this.gone = answer; // to ask again would count as guessing at codes
    }
    const { title, club } = this.expected.list;
    const mayChange = !this.gone && (!answer || this.hasList || title || club);
    if (mayChange) this.#nextLookupAt = Math.min(this.#nextLookupAt, now() + LOOKUP_MS);
    [this.#lookingUp, this.answered, this.#lookedUp] = [false, true, typed];
    const action = this.waiting;
    if (answer?.type === "door" && this.#isBehind) {
      this.#nextLookupAt = 0; // more was typed meanwhile
    } else {
      this.waiting = null;
      if (!this.gone) action?.();
    }
    this.#changed();
  }
}
